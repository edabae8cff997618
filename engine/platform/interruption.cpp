#include "engine/core/clock.hpp"
#include "engine/platform/process.hpp"

#include <atomic>
#include <csignal>

namespace kernelarium {

namespace {

/// `timeout` and a closing terminal each send their signal twice.
constexpr double seconds_for_one_request = 0.5;

std::atomic<double> interrupted_at = 0;

void interrupt(int signal) {
    if (interrupted_at == 0) {
        interrupted_at = now();
    } else if (now() - interrupted_at > seconds_for_one_request) {
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
}

} // namespace

void catch_interruptions() {
    std::signal(SIGINT, interrupt);
    std::signal(SIGTERM, interrupt);
    if (std::signal(SIGHUP, interrupt) == SIG_IGN) { // Under nohup.
        std::signal(SIGHUP, SIG_IGN);
    }
    std::signal(SIGXFSZ, SIG_IGN); // The write then fails, as on a full disk.
}

bool is_interrupted() {
    return interrupted_at != 0;
}

} // namespace kernelarium
