#pragma once

#include "engine/core/json.hpp"
#include "engine/timing/growing_file.hpp"
#include "engine/timing/summary.hpp"

#include <memory>

namespace kernelarium {

/// When something should end, if it should.
struct Duration {
    std::optional<int64_t> frames;
    std::optional<double> seconds;

    bool is_fixed() const { return frames || seconds; }
    bool is_reached(int64_t frames_so_far, double seconds_so_far) const {
        return (frames && frames_so_far >= *frames) || (seconds && seconds_so_far >= *seconds);
    }
};

/// A timings file, and beside it the JSON file that says what was measured.
class Recording {
public:
    static constexpr int format_version = 1;

    /// Frames before `first_frame` are ignored. `settings` is everything that may affect a timing.
    Recording(const Path& path, int64_t first_frame, const Json& settings, Duration duration = {});
    ~Recording();

    /// Throws InputError if another kind of file has the name of its description.
    static void require_free_description(const Path& timings);

    /// A failure ends the recording.
    void add(const FrameRecord& record);
    /// Notes whichever settings differ from the last ones, as a change at `frame`.
    void note_settings(int64_t frame, const Json& settings);
    bool is_complete() const { return has_failed_ || duration_.is_reached(rows_, seconds_); }
    void finish();

    const Path& path() const { return file_.path(); }
    double seconds() const { return seconds_; }

private:
    void write_description(bool is_finished) const;

    GrowingFile file_;
    Duration duration_;
    FrameRecord first_;
    int64_t rows_ = 0;
    double seconds_ = 0;
    bool has_failed_ = false;
    std::map<std::string, Summaries> summaries_;
    std::unique_ptr<Json> description_;
    std::unique_ptr<Json> latest_settings_;
};

} // namespace kernelarium
