#include "engine/platform/watchdog.hpp"

#include "engine/core/clock.hpp"
#include "engine/platform/process.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <utility>

namespace kernelarium {

namespace {

constexpr double most_seconds_for_frame = 3;
constexpr double seconds_to_heed_interruption = 1.5;
constexpr std::string_view incident_variable = "KERNELARIUM_INCIDENT=";
constexpr std::array crash_signals{SIGSEGV, SIGBUS, SIGILL};

constexpr const char* stray_access = "crashed. It may have read or written past the end of an array or a buffer";
constexpr const char* endless = "did not finish a frame in 3 s. It may have a loop that never ends, or too much work";
constexpr const char* deaf = "was still running when the run was interrupted. It may have a loop that never ends";

/// A signal handler must not allocate, so all that it needs is made beforehand.
struct Watched {
    bool has_watchdog = false;
    std::vector<std::string> arguments;
    std::vector<char*> argument_pointers;
    std::vector<char*> environment; ///< The first place is for `incident`.
    std::array<char, 8192> incident{};
    std::string code;
    std::array<struct sigaction, crash_signals.size()> usual_handlers{};
    std::atomic<double> since = 0;
    std::atomic<bool> is_timed = false;
    std::atomic_flag is_leaving;
};

Watched watched;

[[noreturn]] void leave(const char* cause) {
    while (watched.is_leaving.test_and_set()) {
        pause(); // Several of a driver's threads may crash at once.
    }
    const bool starts_again = !watched.arguments.empty() && !is_interrupted();
    char* end = watched.incident.data();
    for (const std::string_view piece :
         {starts_again ? incident_variable : "kernelarium: ", std::string_view(watched.code).substr(0, 4096),
          std::string_view(starts_again ? "\n" : " "), std::string_view(cause),
          std::string_view(starts_again ? "" : "\n")}) {
        end = std::ranges::copy(piece, end).out;
    }
    if (starts_again) {
        sigset_t none;
        sigemptyset(&none);
        sigprocmask(SIG_SETMASK, &none, nullptr);
        closefrom(STDERR_FILENO + 1);
        execve("/proc/self/exe", watched.argument_pointers.data(), watched.environment.data());
    }
    [[maybe_unused]] const auto written = write(STDERR_FILENO, watched.incident.data(), end - watched.incident.data());
    _exit(1);
}

// It counts its own looks, so that time for which the process was suspended does not count.
void keep_watch(const std::stop_token& stop) {
    constexpr double seconds_between_looks = 0.02;
    double last_since = 0;
    double running = 0;
    double running_interrupted = 0;
    while (!stop.stop_requested()) {
        std::this_thread::sleep_for(std::chrono::duration<double>(seconds_between_looks));
        if (const double since = watched.since; std::exchange(last_since, since) != since || since == 0) {
            running = running_interrupted = 0;
        }
        running += seconds_between_looks;
        running_interrupted += is_interrupted() ? seconds_between_looks : 0;
        if (running > most_seconds_for_frame && watched.is_timed && !watched.arguments.empty()) {
            leave(endless);
        }
        if (running_interrupted > seconds_to_heed_interruption) {
            leave(deaf);
        }
    }
}

} // namespace

Watchdog::Watchdog(const std::vector<std::string>& arguments) {
    watched.has_watchdog = true;
    watched.arguments = arguments;
    for (std::string& argument : watched.arguments) {
        watched.argument_pointers.push_back(argument.data());
    }
    watched.argument_pointers.push_back(nullptr);
    watched.environment = {watched.incident.data()};
    for (char** variable = environ; *variable != nullptr; ++variable) {
        watched.environment.push_back(*variable);
    }
    watched.environment.push_back(nullptr);
    thread_ = std::jthread(keep_watch);
}

Watchdog::~Watchdog() {
    watched.has_watchdog = false;
}

std::optional<Watchdog::Incident> Watchdog::take_incident() {
    const std::string name(incident_variable.substr(0, incident_variable.size() - 1));
    const char* value = std::getenv(name.c_str());
    if (value == nullptr) {
        return std::nullopt;
    }
    const std::string text = value;
    unsetenv(name.c_str());
    return Incident{text.substr(0, text.rfind('\n')), text.substr(text.rfind('\n') + 1)};
}

void Watchdog::note_progress() {
    watched.since = watched.since > 0 ? now() : 0;
}

void Watchdog::start_again_after_loss() {
    if (watched.since > 0 && !watched.arguments.empty()) {
        leave(stray_access);
    }
}

// The handlers are set each time, because a driver's compiler may have set its own.
Watchdog::Watch::Watch(const std::string& code, bool is_timed)
    : is_outermost_(watched.has_watchdog && !code.empty() && watched.since == 0) {
    if (!is_outermost_) {
        return;
    }
    watched.code = code;
    struct sigaction on_crash {};
    on_crash.sa_handler = [](int /*signal*/) { leave(stray_access); };
    for (size_t index = 0; index < crash_signals.size(); ++index) {
        sigaction(crash_signals[index], &on_crash, &watched.usual_handlers[index]);
    }
    watched.is_timed = is_timed;
    watched.since = now();
}

void Watchdog::Watch::end() {
    if (!std::exchange(is_outermost_, false)) {
        return;
    }
    watched.since = 0;
    for (size_t index = 0; index < crash_signals.size(); ++index) {
        sigaction(crash_signals[index], &watched.usual_handlers[index], nullptr);
    }
}

} // namespace kernelarium
