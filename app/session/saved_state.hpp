#pragma once

#include "app/session/background_writer.hpp"
#include "app/session/preferences.hpp"
#include "app/session/scenes.hpp"

namespace kernelarium {

/// Brings the window and the scenes back at the next start. Each scene is kept as an ordinary preset.
/// Nothing that goes wrong here stops a run: it becomes a message.
class SavedState {
public:
    /// With an empty `folder`, nothing is read or written.
    SavedState(Path folder, Messages& messages);

    /// Starts a simulation as the last run left it, or else with its defaults.
    void bring_back(Scenes& scenes, const SceneRequest& defaults, std::optional<WarmUp> warm_up);
    /// Writes what has changed: at most twice a second and without waiting, or now and to the end.
    void keep_when_due(Scenes& scenes);
    void keep(Scenes& scenes);

    Preferences preferences;

private:
    /// What a scene's file was written from.
    struct Kept {
        Parameters params;
        Preset heading;
        double at;
    };

    void write_changes(Scenes& scenes, double seconds_between_views);
    Path scene_file(Scenes& scenes, const SimulationType& type) const;

    Path folder_;
    Messages& messages_;
    /// The defaults that stand in for a scene that could not come back. Its file stays unless the user changes those.
    std::map<const SimulationType*, std::string> stand_ins_;
    std::map<Path, Kept> kept_;
    Preferences kept_preferences_;
    double looked_at_ = 0;
    BackgroundWriter writer_{messages_, "the settings were not saved"};
};

} // namespace kernelarium
