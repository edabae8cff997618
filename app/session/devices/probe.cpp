#include "app/session/devices/probe.hpp"

#include "engine/platform/process.hpp"

#include <csignal>
#include <cstring>

namespace kernelarium {

std::optional<std::string> Probe::run_apart() const {
    constexpr int first_signal_status = 128;
    std::vector<std::string> words{"/proc/self/exe", "probe"};
    if (!drivers.empty()) {
        words.insert(words.end(), {"--drivers", drivers});
    }
    if (device) {
        words.insert(words.end(), {"--index", std::to_string(*device), "--findings", findings});
    }
    if (in_window) {
        words.emplace_back("--window");
    }
    Process child(words);
    const int status = child.wait("Trying the OpenCL drivers");
    if (status == 0) {
        return std::nullopt;
    }
    if (status == first_signal_status + SIGALRM) {
        return "stopped answering";
    }
    return status > first_signal_status ? fmt::format("crashed ({})", strsignal(status - first_signal_status))
                                        : fmt::format("ended the program (status {})", status);
}

} // namespace kernelarium
