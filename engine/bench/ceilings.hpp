#pragma once

#include "engine/scene/bench.hpp"

namespace kernelarium {

struct Share {
    std::string ceiling; ///< "memory", "float" or "logic"
    double fraction;
};

/// The device's measured limits. Each is measured when it is first needed.
class Ceilings {
public:
    explicit Ceilings(Device& device) : device_(device) {}

    /// How near a trial came to the limit that binds it. Nothing if it does not say what it must move or compute.
    std::optional<Share> share_of(const Trial& trial);

private:
    Device& device_;
    std::map<std::string, double> rates_;
};

/// The first two ceilings, in a fraction of a second.
DeviceSpeed measure_speed(Device& device);

/// "ceiling/memory" in bytes, "ceiling/float" in operations (a multiply-add is two), and "ceiling/logic" in
/// three-input functions of 32-bit words.
void run_ceiling_benchmarks(Bench& bench);

} // namespace kernelarium
