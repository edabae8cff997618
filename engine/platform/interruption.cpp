#include "engine/platform/process.hpp"

#include <atomic>
#include <csignal>

namespace kernelarium {

namespace {

std::atomic<bool> interrupted = false;

void interrupt(int signal) {
    interrupted = true;
    std::signal(signal, SIG_DFL);
}

} // namespace

void catch_interruptions() {
    std::signal(SIGINT, interrupt);
    std::signal(SIGTERM, interrupt);
}

bool is_interrupted() {
    return interrupted;
}

} // namespace kernelarium
