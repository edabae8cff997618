#pragma once

#include "app/session/messages.hpp"
#include "engine/scene/scene.hpp"

#include <set>

namespace kernelarium {

/// What the user has asked for, waiting until the panels are laid out. A job that fails becomes a message, and one
/// that would discard unsaved work becomes a question.
class Jobs {
public:
    struct Job {
        std::function<void()> work;
        std::string title;          ///< Only long work has one. It runs on another thread, and can be cancelled.
        bool spares_editor = false; ///< It touches nothing that the source panel does, which can go on meanwhile.
        bool is_saving = false;     ///< Closing the window waits for it, where it would cancel other work.
        std::set<const SimulationType*> may_discard;
    };

    /// Runs long work while the window shows how far it has come.
    using Waiter = std::function<void(const Job&)>;

    Jobs(Messages& messages, Waiter waiter) : messages_(messages), waiter_(std::move(waiter)) {}

    void add(std::function<void()> work) { waiting_.push_back({std::move(work)}); }
    /// An empty title makes it a short one.
    void add_long(std::string title, std::function<void()> work) {
        waiting_.push_back({std::move(work), std::move(title)});
    }
    void add_saving(std::string title, std::function<void()> work) {
        waiting_.push_back({.work = std::move(work), .title = std::move(title), .is_saving = true});
    }
    bool is_empty() const { return waiting_.empty(); }

    /// Does those that are waiting. True if any was long, which spoils the panels' layout.
    bool perform();
    /// Does long work now, and throws its failure.
    void wait_for(const Job& job) const { waiter_(job); }

    /// From within a job: stops it until the user has answered, if the scene holds unsaved work.
    void confirm_discarding(const Scene& scene) const;
    /// The simulation whose unsaved work the user is being asked about, or null.
    const SimulationType* question() const { return question_; }
    void answer(bool discard);
    /// Ends the question. The result goes on with the job, for when the work has been saved.
    std::function<void()> postpone();

private:
    void perform(Job job);

    Messages& messages_;
    Waiter waiter_;
    std::vector<Job> waiting_;
    Job latest_;
    Job in_question_;
    const SimulationType* question_ = nullptr;
};

} // namespace kernelarium
