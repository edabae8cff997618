#pragma once

#include "engine/primitives/scan.hpp"
#include "engine/rendering/camera.hpp"

namespace kernelarium::points {

/// Lists the spheres that others do not hide. See kernels/particles/spheres.cl.
class SphereCuller {
public:
    explicit SphereCuller(Device& device) : device_(device) {}

    /// Returns how many it listed. `usual_pixels` is the radius that most of them have in the picture.
    uint32_t operator()(const Buffer<glm::vec4>& spheres, const Camera& camera, float usual_pixels,
                        const Buffer<uint32_t>& list);

private:
    Device& device_;
    Program program_{device_, "particles/spheres.cl"};
    Kernel cover_cells_ = program_.kernel("cover_cells");
    Kernel find_seen_ = program_.kernel("find_seen");
    Kernel list_seen_ = program_.kernel("list_seen");
    Scan scan_{device_};
    Buffer<float> distances_;
    Buffer<uint32_t> starts_;
};

} // namespace kernelarium::points
