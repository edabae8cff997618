#include "app/session/background_writer.hpp"

#include "engine/gpu/compute/failure.hpp"

#include <utility>

namespace kernelarium {

void BackgroundWriter::add(std::function<void()> write) {
    failures_ = std::async(std::launch::async, [earlier = std::move(failures_), work = std::move(write)]() mutable {
        std::set<std::string> failures = earlier.valid() ? earlier.get() : std::set<std::string>();
        try {
            std::exchange(work, nullptr)();
        } catch (const std::exception& failure) {
            failures.insert(describe_failure(failure));
        }
        return failures;
    });
}

bool BackgroundWriter::is_busy() {
    if (failures_.valid() && failures_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
        return true;
    }
    wait();
    return false;
}

void BackgroundWriter::wait() {
    for (const std::string& failure : failures_.valid() ? failures_.get() : std::set<std::string>()) {
        if (told_.insert(failure).second) {
            messages_.tell(heading_ + ": " + failure, true);
        }
    }
}

} // namespace kernelarium
