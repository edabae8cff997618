#pragma once

#include "app/session/background_writer.hpp"
#include "app/session/scenes.hpp"
#include "engine/platform/folder_lock.hpp"

namespace kernelarium {

/// Keeps a copy of each scene that holds unsaved work, and finds those that earlier runs have left.
/// Each run has a folder of its own, which is locked while it lasts.
class Recovery {
public:
    struct Offer {
        Path file;
        const SimulationType* type;
        std::time_t written_at;
    };

    /// A run of a fixed length is a measurement or a script. It offers nothing, and copies only work made by hand.
    Recovery(const Path& folder, bool is_fixed_run, Messages& messages);

    /// Copies what has changed: when a few seconds have passed since the last copy, or at once.
    void keep_when_due(Scenes& scenes);
    void keep(Scenes& scenes);
    /// For when the user has agreed to lose the work.
    void discard_own_copies();
    void wait() { writer_.wait(); }

    /// The latest first.
    const std::vector<Offer>& offers() const { return offers_; }
    /// Takes over a copy whose scene has been started.
    void adopt(const Offer& offer);
    void discard(const Offer& offer);
    /// Leaves them for the next start.
    void postpone() { offers_.clear(); }

private:
    /// What a copy was made of.
    struct Copied {
        const Simulation* simulation;
        int64_t work_version;
        Parameters params;
    };

    void find_offers();
    void withdraw(const Offer& offer);
    Path own_copy(const SimulationType& type);

    Path folder_;
    bool is_fixed_run_;
    Path own_folder_;
    std::optional<FolderLock> lock_;
    std::map<const SimulationType*, Copied> copied_;
    double copied_at_ = 0;
    std::vector<Offer> offers_;
    BackgroundWriter writer_;
};

} // namespace kernelarium
