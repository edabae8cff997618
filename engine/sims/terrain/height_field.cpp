#include "engine/sims/terrain/height_field.hpp"

#include <glm/trigonometric.hpp>

namespace kernelarium::terrain {

HeightField::HeightField(Device& on, const Parameters& parameters, uint32_t seed)
    : device(on), params(parameters), seed_(seed), spectrum_(on.allocate<Spectrum>(1)),
      sample_heights_(on, parameters, "heights.cl", "sample_heights", 8) {
    reshape();
}

void HeightField::reshape() {
    device.write(spectrum_, {{Spectrum::of(params, seed_)}});
}

void HeightField::sample(std::span<const Grid> grids, const Shape& shape, const Buffer<float>& heights,
                         FrameTarget surface, int first) {
    const Edits& used = surface == FrameTarget::generated ? Edits() : edits;
    sample_heights_(grids, shape, params, spectrum_, used.layout(), used.ground, used.unedited,
                    surface == FrameTarget::water ? used.water : Buffer<float>(), heights, first);
}

std::vector<float> HeightField::heights(std::span<const Grid> grids, glm::ivec2 size) {
    const Shape shape(size, grids.size());
    device.reserve(scratch_, shape.values());
    sample(grids, shape, scratch_);
    std::vector<float> values = device.read(scratch_, 0, shape.values());
    const size_t rows = grids.size() * size.y;
    for (size_t row = 1; row < rows && shape.pitch != size.x; ++row) {
        const float* padded = &values[row * shape.pitch];
        std::copy(padded, padded + size.x, &values[row * size.x]);
    }
    values.resize(rows * size.x);
    return values;
}

Region HeightField::chosen_region() const {
    Region region = Region::chosen_in(params);
    if (edits.is_opened) {
        const double rows = 1 + std::round(edits.region.extent().y / region.spacing);
        region.size.y = static_cast<int>(std::clamp(rows, 2.0, params.describe("export_size").limits.high));
    }
    return region;
}

float HeightField::steepest_up() const {
    return std::cos(glm::radians(params.real("rock_slope")));
}

} // namespace kernelarium::terrain
