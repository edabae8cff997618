#pragma once

#include "engine/platform/files.hpp"
#include "engine/timing/frame_record.hpp"

#include <map>

namespace kernelarium {

inline constexpr std::string_view timings_header =
    "frame,time_s,simulation,frame_ms,compute_ms,interop_ms,draw_ms,present_ms,steps\n";

/// One line of the file. Frames and seconds count from `first`.
std::string format_timings_row(const FrameRecord& record, const FrameRecord& first);

/// The columns of a timings file that can be compared.
inline constexpr std::array timing_columns{"frame_ms", "compute_ms", "interop_ms", "draw_ms", "present_ms", "steps"};

/// One simulation's values in each of timing_columns, in order of frame. Those not measured are left out.
using Series = std::array<std::vector<double>, timing_columns.size()>;
/// By simulation.
using Timings = std::map<std::string, Series>;

void append(Series& series, const FrameRecord& record);

/// Reads a timings file as it was written, or as a spreadsheet has saved it again.
/// Throws InputError, with `name` and the line, where it cannot be sure of a value.
Timings parse_timings(std::string_view name, std::string_view text);
Timings read_timings(const Path& path);

} // namespace kernelarium
