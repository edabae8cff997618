#include "app/session/jobs.hpp"

#include "engine/core/progress.hpp"

namespace kernelarium {

namespace {

struct WorkAtRisk : std::exception {
    explicit WorkAtRisk(const SimulationType& owner) : type(&owner) {}

    const SimulationType* type;
};

} // namespace

bool Jobs::perform() {
    bool was_long = false;
    for (Job& job : std::exchange(waiting_, {})) {
        was_long |= !job.title.empty();
        messages_.attempt([&] { perform(std::move(job)); });
    }
    return was_long;
}

void Jobs::perform(Job job) {
    latest_ = std::move(job);
    try {
        latest_.title.empty() ? latest_.work() : waiter_(latest_);
    } catch (const Cancelled&) {
        messages_.tell(latest_.title + ": cancelled");
    } catch (const WorkAtRisk& risk) {
        question_ = risk.type;
        in_question_ = latest_;
    }
}

void Jobs::confirm_discarding(const Scene& scene) const {
    if (scene.simulation().has_unsaved_work() && !latest_.may_discard.contains(&scene.type())) {
        throw WorkAtRisk(scene.type());
    }
}

void Jobs::answer(bool discard) {
    if (const auto go_on = postpone(); discard) {
        go_on();
    }
}

std::function<void()> Jobs::postpone() {
    in_question_.may_discard.insert(std::exchange(question_, nullptr));
    return [this, job = in_question_] { waiting_.push_back(job); };
}

} // namespace kernelarium
