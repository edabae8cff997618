#pragma once

#include "engine/platform/files.hpp"

#include <optional>

namespace kernelarium {

/// What a child process is to try, so that a driver's crash or hang ends only that.
struct Probe {
    Path drivers;              ///< A folder of .icd files to load instead of the system's.
    std::optional<int> device; ///< Without one, it only lists the devices.
    Path findings;             ///< The device's Findings, which it adds to.
    bool in_window = false;

    /// Runs it in a child. How that ended, as in "crashed (Segmentation fault)"; nothing if it ended well.
    std::optional<std::string> run_apart() const;
};

} // namespace kernelarium
