#pragma once

#include "app/run.hpp"
#include "app/window/messages.hpp"
#include "app/window/preferences.hpp"

namespace kernelarium {

/// Brings the window and the scenes back at the next start. Each scene is kept as an ordinary preset.
/// Nothing that goes wrong here stops a run: it becomes a message.
class Memory {
public:
    /// With an empty `folder`, nothing is read or written.
    Memory(Path folder, Messages& messages);

    /// Starts a simulation as the last run left it, or else with its defaults.
    void bring_back(Run& run, const SimulationType& type);
    void keep(Run& run) const;

    Preferences preferences;

private:
    Path scene_file(Run& run, const SimulationType& type) const;

    Path folder_;
    Messages& messages_;
    /// The defaults that stand in for a scene that could not come back. Its file stays unless the user changes those.
    std::map<const SimulationType*, std::string> stand_ins_;
};

} // namespace kernelarium
