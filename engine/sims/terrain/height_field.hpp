#pragma once

#include "engine/sims/terrain/edits.hpp"
#include "engine/sims/terrain/spectrum.hpp"

namespace kernelarium::terrain {

/// The height of the ground everywhere.
class HeightField {
public:
    enum class FrameTarget { generated, ground, water };

    HeightField(Device& on, const Parameters& parameters, uint32_t seed);

    /// Call this when a parameter of the land has changed.
    void reshape();

    /// Fills `heights`, from element `first` on.
    void sample(std::span<const Grid> grids, const Shape& shape, const Buffer<float>& heights,
                FrameTarget surface = FrameTarget::ground, int first = 0);
    /// The ground on each grid in turn, row by row with no padding.
    std::vector<float> heights(std::span<const Grid> grids, glm::ivec2 size);
    std::vector<float> heights(const Region& region) { return heights({{region.grid()}}, region.size); }

    /// What is exported: a square, or as many rows as an opened heightmap's proportions need.
    Region chosen_region() const;
    /// Where the edits are, or where they would begin.
    Region edited_region() const { return edits.exist() ? edits.region : chosen_region(); }

    const Buffer<Spectrum>& spectrum() const { return spectrum_; }
    /// The cosine of the steepest slope that soil lies on.
    float steepest_up() const;

    Device& device;
    const Parameters& params;
    Edits edits;

private:
    uint32_t seed_;
    Buffer<Spectrum> spectrum_;
    BlockKernel sample_heights_;
    Buffer<float> scratch_;
};

} // namespace kernelarium::terrain
