#include "app/session/recording.hpp"

#include "app/session/json.hpp"
#include "engine/timing/run.hpp"

namespace kernelarium {

namespace {

/// The entries of `after` that `before` lacks or has otherwise.
Json changed_part(const Json& before, const Json& after) {
    Json changed = Json::object();
    for (const auto& [key, value] : after.items()) {
        if (!before.contains(key) || before[key] != value) {
            changed[key] = value.is_object() && before.contains(key) ? changed_part(before[key], value) : value;
        }
    }
    return changed;
}

} // namespace

Recording::Recording(const Path& path, int64_t first_frame, const Json& settings, Duration duration)
    : file_(path, timings_header), duration_(duration), first_{.frame = first_frame},
      description_(new Json{{"format", format_version}, {"kernelarium", KERNELARIUM_VERSION}}),
      latest_settings_(new Json(settings)) {
    description_->update(settings);
    (*description_)["changes"] = Json::array();
    write_description(false);
}

Recording::~Recording() = default;

void Recording::require_free_description(const Path& timings) {
    const Path path = Run::description_path(timings);
    if (!std::filesystem::exists(path)) {
        return;
    }
    std::string start(100, '\0');
    open_for_reading(path).read(start.data(), std::ssize(start));
    if (start.find("\"kernelarium\":") == std::string::npos) {
        throw InputError("{} would be replaced by the description of {}. Move it away, or choose another name",
                         path.string(), timings.filename().string());
    }
}

void Recording::add(const FrameRecord& record) {
    if (record.frame < first_.frame || is_complete()) {
        return;
    }
    if (rows_++ == 0) {
        first_ = record;
    }
    seconds_ = record.start + record.duration - first_.start;
    summaries_[record.simulation].add(record);
    has_failed_ = true;
    file_.add(format_timings_row(record, first_));
    has_failed_ = false;
}

void Recording::note_settings(int64_t frame, const Json& settings) {
    if (frame == first_.frame) {
        description_->update(settings);
        *latest_settings_ = settings;
    }
    if (settings["simulation"] != (*latest_settings_)["simulation"]) {
        latest_settings_->erase("parameters"); // Another simulation's are listed whole.
    }
    if (const Json changed = changed_part(*latest_settings_, settings); !changed.empty()) {
        (*description_)["changes"].emplace_back(Json{{"frame", frame - first_.frame}}).update(changed);
    }
    *latest_settings_ = settings;
}

void Recording::finish() {
    if (!has_failed_) {
        file_.flush();
    }
    write_description(true);
}

void Recording::write_description(bool is_finished) const {
    if (is_stream(path())) {
        return; // Nothing lies beside a pipe.
    }
    Json description = *description_;
    description["summary"] = is_finished ? Json::object() : Json();
    for (const auto& [simulation, summary] : summaries_) {
        description["summary"][simulation] = describe(summary);
    }
    write_json(Run::description_path(path()), description);
}

} // namespace kernelarium
