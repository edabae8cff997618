#include "engine/core/progress.hpp"

namespace kernelarium {

namespace {

thread_local Progress* watched = nullptr;

} // namespace

Progress::Scope::Scope(Progress& progress) {
    watched = &progress;
}

Progress::Scope::~Scope() {
    watched = nullptr;
}

Progress::State Progress::state() const {
    const std::lock_guard lock(guard_);
    return state_;
}

void checkpoint(std::string_view activity, std::optional<double> fraction) {
    if (watched == nullptr) {
        return;
    }
    if (watched->is_cancelled()) {
        throw Cancelled();
    }
    const std::lock_guard lock(watched->guard_);
    if (fraction || activity != watched->state_.activity) {
        watched->state_ = {std::string(activity), fraction};
    }
}

} // namespace kernelarium
