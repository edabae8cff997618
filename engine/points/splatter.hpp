#pragma once

#include "engine/points/state.hpp"

namespace kernelarium::points {

/// Adds up the light of any number of particles in a picture, with kernels alone.
class Splatter {
public:
    Splatter(Device& device, const Parameters& params);

    /// A white particle `target_distance` from the camera adds `exposure` to its pixel of `light`.
    void operator()(const State& state, const Camera& camera, float target_distance, float exposure,
                    const Buffer<SharedLightTexture::Element>& light);

private:
    Device& device_;
    uint32_t planes_;
    Program program_;
    Kernel splat_;
    Kernel develop_ = program_.kernel("develop_splats");
    Buffer<uint64_t> words_;
    Buffer<uint32_t> carries_;
    Buffer<uint32_t> marks_;
};

} // namespace kernelarium::points
