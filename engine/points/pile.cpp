#include "engine/points/pile.hpp"

#include "engine/gpu/compute/kernel.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace kernelarium::points {

using isosurface::as_float3;
using isosurface::as_int3;
using isosurface::Grid;

Pile::Pile(Interop& interop, const Box& box, float radius, Tier tier)
    : device_(interop.device()),
      grid_{.size = glm::ivec3(box.extent() / double{radius}) + 2,
            .to_world = glm::scale(glm::translate(glm::dmat4(1), box.low), glm::dvec3(radius))},
      inside_(device_.allocate<uint32_t>(grid_.padded_count() / Grid::word + 1)), // Lighting reads two words at a time.
      mark_solid_(Program(device_, "particles/pile.cl").kernel("mark_solid")), lighting_(device_, tier),
      basin_(box, false) {
    shadow_.resize(interop, glm::ivec2(lighting_.floor_side()));
}

void Pile::shade(AcquireScope& scope, const Buffer<glm::vec4>& spheres, const Buffer<uint32_t>& chosen, uint32_t count,
                 const Buffer<Rgba>& light) {
    const Buffer<uint32_t> shadow = scope.acquire(shadow_);
    device_.fill(inside_, 0);
    mark_solid_(work_items_for(device_, spheres.size()), spheres, static_cast<uint32_t>(spheres.size()),
                as_float3(glm::vec3(grid_.to_world[3])), static_cast<float>(1 / grid_.to_world[0].x),
                as_int3(grid_.size), inside_);
    lighting_.measure(grid_, inside_, {});
    lighting_.light_balls(spheres, chosen, count, light);
    lighting_.light_floor(shadow);
}

void Pile::draw_basin(const Viewpoint& view) const {
    shadow_.bind(0);
    basin_.draw(view, lighting_.shadow_frame());
}

} // namespace kernelarium::points
