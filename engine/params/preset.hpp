#pragma once

#include "engine/core/view.hpp"
#include "engine/params/parameters.hpp"
#include "engine/platform/files.hpp"

#include <cstdint>
#include <set>

namespace kernelarium {

/// One NAME=VALUE, not yet checked against a schema.
struct Setting {
    std::string name;
    std::string value;

    /// Throws InputError if there is no equals sign.
    static Setting parse(std::string_view assignment);
};

/// A scene as it is stored in TOML.
struct Preset {
    static constexpr int format_version = 2;
    static constexpr const char* part_name = "preset.toml"; ///< In a scene file.

    std::string simulation;
    std::string description;
    std::optional<uint32_t> seed;
    std::string sketch; ///< A built-in one's name, or the path of a user's.
    Path file;          ///< The pattern, volume or image that was open, if any.
    std::vector<Setting> settings;
    std::map<Tier, std::vector<Setting>> gpu_settings; ///< See key_of().
    View view;

    /// `settings`, followed by those for a tier.
    std::vector<Setting> settings_at(Tier tier) const;

    /// Throws InputError with `name` and the line if `text` is not a preset that this release can read.
    static Preset parse(std::string_view name, std::string_view text);
    /// A TOML file, a screenshot or a scene file.
    static Preset load(const Path& path);
};

bool is_scene_file(const Path& path);
/// A .toml file, a scene file, or a PNG that carries a preset.
bool is_preset_file(const Path& path);

/// A screenshot is for sharing, so its preset names files without saying where the user keeps them.
enum class Paths { full, names_only };

/// Holds every value, so that the file gives the same scene on any device.
/// The settings in `heading` are ignored.
std::string format_preset(const Preset& heading, const Parameters& params, Paths paths = Paths::full);

/// A table to follow that text, with the values of the parameters named.
std::string format_tier_table(const Parameters& params, const std::set<std::string>& names);

struct BuiltInPreset {
    std::string name;
    Preset preset;
};

/// The files assets/presets/SIMULATION/NAME.toml, in order of simulation and name.
const std::vector<BuiltInPreset>& built_in_presets();

} // namespace kernelarium
