#pragma once

#include "engine/platform/files.hpp"
#include "engine/timing/frame_record.hpp"

#include <map>

namespace kernelarium {

inline constexpr std::string_view timings_header =
    "frame,time_s,simulation,frame_ms,compute_ms,interop_ms,draw_ms,present_ms,steps\n";

/// One line of the file. Frames and seconds count from `first`.
std::string format_timings_row(const FrameRecord& record, const FrameRecord& first);

inline constexpr std::array time_columns{"frame_ms", "compute_ms", "interop_ms", "draw_ms", "present_ms"};

/// One row of a timings file.
struct FrameTimes {
    static FrameTimes of(const FrameRecord& record);
    double frame_ms() const { return *ms.front(); }
    std::optional<float> stage_ms(Stage stage) const { return ms[1 + static_cast<size_t>(stage)]; }
    bool operator==(const FrameTimes&) const = default;

    std::array<std::optional<float>, time_columns.size()> ms; ///< Those that were measured.
    int steps = 1;
};

/// In order of frame.
using Series = std::vector<FrameTimes>;

struct Timings {
    std::map<std::string, Series> simulations;
    bool is_from_other_tool = false; ///< Its names are then those of programs, and it has only frame times.
};

/// Reads a timings file, or a log of MangoHud or PresentMon, as it was written or as a spreadsheet has saved it again.
/// Throws InputError, with `name` and the line, where it cannot be sure of a value.
Timings parse_timings(std::string_view name, std::string_view text);
Timings read_timings(const Path& path);

} // namespace kernelarium
