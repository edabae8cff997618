#pragma once

#include <optional>
#include <string>
#include <thread>
#include <vector>

namespace kernelarium {

/// Deals with users' kernels that crash or never end. Nothing within a process can stop a kernel, so it ends the
/// process, or replaces it with a new start of the program. Make only one.
class Watchdog {
public:
    /// What a new start is told of the one before.
    struct Incident {
        std::string code; ///< As it was given to watch().
        std::string cause;
    };

    /// While one lives, a crash or a hang is put down to `code`. It does nothing if that is empty, or without a
    /// watchdog.
    class Watch {
    public:
        /// Work that is not `timed` may take as long as it needs, unless the run is interrupted.
        Watch(const std::string& code, bool is_timed);
        ~Watch() { end(); }
        Watch(const Watch&) = delete;
        Watch& operator=(const Watch&) = delete;

        void end();

    private:
        bool is_outermost_ = false;
    };

    /// With `arguments`, it starts the program again with them. Without, it exits with 1, and times nothing.
    explicit Watchdog(const std::vector<std::string>& arguments);
    ~Watchdog();

    /// Nothing unless a watchdog has started this process.
    static std::optional<Incident> take_incident();
    /// Gives timed work its whole time again.
    static void note_progress();
    /// For a device that has been lost. It returns only if no code is being watched, or there are no arguments.
    static void start_again_after_loss();

private:
    std::jthread thread_;
};

} // namespace kernelarium
