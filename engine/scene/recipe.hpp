#pragma once

#include "engine/params/preset.hpp"
#include "engine/scene/simulation.hpp"

namespace kernelarium {

constexpr size_t max_sketch_bytes = 4 << 20;

/// A scene file that has been read, for a scene to go on from.
struct SavedScene {
    StateReader state;
    Path file;                     ///< Empty for a recovery copy, whose work is still unsaved.
    std::vector<Setting> settings; ///< Made once the state is back, as if by their sliders.
};

/// What the user asked for. Each part is optional.
struct SceneRequest {
    std::string simulation;
    std::string preset; ///< A built-in preset's name, or a preset, screenshot or scene file.
    Path file;
    std::vector<Setting> settings;
    std::optional<uint32_t> seed;
    Path sketch;                   ///< A user's program. Nothing else can make one run.
    std::vector<Path> known_files; ///< Where to find the files that a screenshot names, if they are not beside it.
    std::any document;             ///< These two are what read_ahead() has read.
    std::shared_ptr<const SavedScene> saved;
    bool is_recovery = false;          ///< `preset` is a recovery copy.
    std::map<std::string, Path> loads; ///< The files that a sketch's buffers start from.
    bool is_stopped = false;           ///< The sketch is built, but runs only once it or a parameter is changed.
};

/// Everything that decides a scene: one recipe gives one result on one device.
struct Recipe {
    const SimulationType* type;
    Parameters params;
    uint32_t seed = 1;
    Path file;
    std::any document;
    SourceFile sketch;
    View view;     ///< Where the camera starts, if not where the simulation would put it.
    Preset preset; ///< These two are what `params` started from.
    std::vector<Setting> settings;
    bool file_follows_preset = false; ///< The file was asked for apart from the preset, so its values come later.
    std::shared_ptr<const SavedScene> saved; ///< The scene takes this, so starting again goes without it.
    std::map<std::string, Path> loads;
    bool is_stopped = false; ///< The scene takes this too.

    /// Later sources win: defaults, then the preset, then the file, then the settings.
    /// Throws InputError if any of them is refused.
    static Recipe from(const SceneRequest& request, Tier tier, const Sources& edits = {});

    /// The same with another tier's sizes. Values that the user or a saved preset gave stay as they are.
    Recipe at(Tier tier) const;
    /// Takes an edited schema.
    void redeclare(const Schema& schema);
    /// Whether a parameter has been changed since from().
    bool is_adjusted() const;

    /// Every file that a scene made from it reads.
    std::vector<Path> files_read() const;

    bool has_users_sketch() const { return Path(sketch.name).is_absolute(); }
    /// What a saved preset starts with.
    Preset heading() const;
};

/// Reads the request's file and refuses whatever needs no device to judge, before drivers have taken time and memory.
SceneRequest read_ahead(SceneRequest request);

/// Every value, in the schema's order.
std::vector<Setting> settings_of(const Parameters& params);
/// An edited kernel may have lost a parameter, or narrowed its limits.
std::vector<Setting> still_allowed(std::vector<Setting> settings, const Schema& schema);
void apply_settings(const std::vector<Setting>& settings, Parameters& params);

/// Throws InputError unless the simulation can write this kind of file.
void require_exportable(const SimulationType& type, const Path& path);

} // namespace kernelarium
