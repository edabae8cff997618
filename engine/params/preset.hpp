#pragma once

#include "engine/core/files.hpp"
#include "engine/core/view.hpp"
#include "engine/params/parameters.hpp"

#include <cstdint>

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

    std::string simulation;
    std::string description;
    std::optional<uint32_t> seed;
    std::string sketch; ///< A built-in one's name, or the path of a user's.
    Path file;          ///< The pattern, volume or image that was open, if any.
    std::vector<Setting> settings;
    std::vector<Setting> gpu_settings; ///< Applied after `settings` on a GPU.
    View view;

    /// Throws InputError with `name` and the line if `text` is not a preset that this release can read.
    static Preset parse(std::string_view name, std::string_view text);
    /// A TOML file, or a screenshot.
    static Preset load(const Path& path);
};

/// A .toml file, or a PNG that carries a preset.
bool is_preset_file(const Path& path);

/// A screenshot is for sharing, so its preset names files without saying where the user keeps them.
enum class Paths { full, names_only };

/// Holds every value, so that the file gives the same scene on any device.
/// The settings in `heading` are ignored.
std::string format_preset(const Preset& heading, const Parameters& params, Paths paths = Paths::full);

struct BuiltInPreset {
    std::string name;
    Preset preset;
};

/// The files assets/presets/SIMULATION/NAME.toml, in order of simulation and name.
const std::vector<BuiltInPreset>& built_in_presets();

} // namespace kernelarium
