#pragma once

#include <atomic>
#include <exception>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>

namespace kernelarium {

/// Thrown by checkpoint(). It is no Error, since nothing went wrong.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

/// How far long work on one thread has come, for another thread to show, and to cancel.
class Progress {
public:
    struct State {
        std::string activity;
        std::optional<double> fraction;
    };

    /// While one lives, this thread's checkpoints report to `progress`.
    class Scope {
    public:
        explicit Scope(Progress& progress);
        ~Scope();
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
    };

    State state() const;
    void cancel() { is_cancelled_ = true; }
    bool is_cancelled() const { return is_cancelled_; }

private:
    friend void checkpoint(std::string_view activity, std::optional<double> fraction);

    mutable std::mutex guard_;
    State state_;
    std::atomic<bool> is_cancelled_ = false;
};

/// Says what this thread is doing, and throws Cancelled if the user has given up on it. Long work calls this a few
/// times a second, where stopping does no harm. It does nothing on a thread that nobody watches.
void checkpoint(std::string_view activity, std::optional<double> fraction = {});

/// The activity that write_file() reports. Whoever knows the fraction can report it under the same name.
inline std::string describe_writing(const std::filesystem::path& path) {
    return "Writing " + path.filename().string();
}

} // namespace kernelarium
