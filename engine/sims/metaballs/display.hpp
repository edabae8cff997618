#pragma once

#include "engine/rendering/backdrop.hpp"
#include "engine/sims/metaballs/source.hpp"

namespace kernelarium::metaballs {

/// One way to show a source's field, for grids of one sample type.
class Display {
public:
    virtual ~Display() = default;

    /// Runs the kernels that the picture needs. `changed` is whether the field or a parameter has, since the last call.
    virtual void prepare(AcquireScope& scope, Source& source, const Camera& camera, bool changed) = 0;
    virtual void draw(const Camera& camera, const Floor& floor) = 0;
    virtual Look look() const { return {}; }
    /// Nothing for a display that makes no mesh.
    virtual std::optional<MeshSize> mesh_size() const { return std::nullopt; }
};

std::unique_ptr<Display> make_mesh_display(const SimulationContext& context, SampleType type);
std::unique_ptr<Display> make_point_display(const SimulationContext& context, SampleType type);
std::unique_ptr<Display> make_ray_display(const SimulationContext& context, SampleType type);

} // namespace kernelarium::metaballs
