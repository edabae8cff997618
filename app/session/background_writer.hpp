#pragma once

#include "app/session/messages.hpp"

#include <future>
#include <set>

namespace kernelarium {

/// Writes files on another thread, one after another, so that frames never wait for the disk.
class BackgroundWriter {
public:
    /// Each failure is told once, after `heading`.
    BackgroundWriter(Messages& messages, std::string heading) : messages_(messages), heading_(std::move(heading)) {}
    ~BackgroundWriter() { wait(); }
    BackgroundWriter(const BackgroundWriter&) = delete;
    BackgroundWriter& operator=(const BackgroundWriter&) = delete;

    void add(std::function<void()> write);
    /// These two also tell of failures.
    bool is_busy();
    void wait();

private:
    Messages& messages_;
    std::string heading_;
    std::future<std::set<std::string>> failures_; ///< Of the last write, and those before it.
    std::set<std::string> told_;
};

} // namespace kernelarium
