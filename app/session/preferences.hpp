#pragma once

#include "app/session/quality.hpp"
#include "engine/platform/files.hpp"

#include <optional>
#include <vector>

namespace kernelarium {

/// Where the window is, in the desktop's units, when it is neither maximised nor full screen.
struct Placement {
    bool operator==(const Placement&) const = default;

    glm::ivec2 size{0}; ///< Zero for the usual size.
    std::optional<glm::ivec2> position;
    bool is_maximised = false;
};

/// What the window remembers from one run to the next, apart from the scenes.
struct Preferences {
    static constexpr int format_version = 1;
    static constexpr size_t most_recent_files = 10;
    static constexpr float least_zoom = 0.75f;
    static constexpr float most_zoom = 3;

    /// The defaults if there is no such file. Throws InputError if it is damaged.
    static Preferences load(const Path& path);
    void save(const Path& path) const;

    void note_opened(const Path& file);
    bool operator==(const Preferences&) const = default;

    Placement placement;
    float zoom = 1; ///< Of the panels, on top of the screen's own scale.
    Quality quality = Quality::automatic;
    bool shows_profiler = false;
    bool shows_source = false;
    std::string simulation;
    std::string device;            ///< The name of one that was chosen in the window.
    glm::ivec2 screenshot_size{0}; ///< And of videos. Zero for the size that the picture has in the window.
    std::string video_extension = ".mp4";
    std::vector<Path> recent_files; ///< The latest first.
};

} // namespace kernelarium
