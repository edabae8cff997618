#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace kernelarium {

/// The parts of a frame that are timed, in the order of the CSV's columns.
enum class Stage { compute, interop, draw, present };

inline constexpr std::array all_stages{Stage::compute, Stage::interop, Stage::draw, Stage::present};

constexpr const char* name_of(Stage stage) {
    return std::array{"compute", "interop", "draw", "present"}[static_cast<size_t>(stage)];
}

/// Where a slice runs.
enum class Track { cpu, opencl, opengl };

inline constexpr std::array all_tracks{Track::cpu, Track::opencl, Track::opengl};

constexpr const char* name_of(Track track) {
    return std::array{"CPU", "OpenCL", "OpenGL"}[static_cast<size_t>(track)];
}

constexpr Track track_of(Stage stage) {
    return std::array{Track::opencl, Track::cpu, Track::opengl, Track::cpu}[static_cast<size_t>(stage)];
}

/// One kernel, handover, draw pass or swap. Times are in seconds on the clock of now().
struct Slice {
    std::string name;
    Stage stage;
    double start;
    double duration;
    size_t items = 0; ///< What a kernel worked on: its work-items, unless the launch counted something else.
    size_t bytes = 0; ///< The least that it read and wrote, where that is known.
};

/// Everything that was measured in one frame.
struct FrameRecord {
    int64_t frame = 0;
    std::string simulation;
    int steps = 0;
    double start = 0;
    double duration = 0;
    std::vector<Slice> slices; ///< In order of start.
    bool was_presented = false;

    double frame_ms() const { return duration * 1000; }

    /// The sum of a stage's slices. Nothing for presenting in a headless run, where that is not measured.
    std::optional<double> stage_ms(Stage stage) const {
        if (stage == Stage::present && !was_presented) {
            return std::nullopt;
        }
        double seconds = 0;
        for (const Slice& slice : slices) {
            seconds += slice.stage == stage ? slice.duration : 0;
        }
        return seconds * 1000;
    }
};

} // namespace kernelarium
