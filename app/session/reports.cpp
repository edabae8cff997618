#include "app/session/reports.hpp"

#include "app/session/json.hpp"
#include "engine/formats/image/image_file.hpp"
#include "engine/platform/process.hpp"
#include "engine/timing/trace.hpp"

namespace kernelarium {

namespace {

Json describe(const Parameters& params) {
    Json json = Json::object();
    for (const Parameter& parameter : params.schema()) {
        const Value& value = params.value(parameter.name);
        if (const auto* number = std::get_if<double>(&value)) {
            json[parameter.name] =
                parameter.type == ParameterType::integer ? Json(std::llround(*number)) : Json(*number);
        } else if (const auto* flag = std::get_if<bool>(&value)) {
            json[parameter.name] = *flag;
        } else {
            json[parameter.name] = parameter.format(value);
        }
    }
    return json;
}

} // namespace

Json describe_settings(const Options& options, Scenes& scenes, glm::ivec2 picture_size) {
    const Recipe& recipe = scenes.shown().recipe();
    Json settings = describe_gpu(scenes.gpu());
    settings.update({{"headless", options.headless},
                     {"vsync", options.vsync && !options.headless},
                     {"size", {options.size.x, options.size.y}},
                     {"picture_size", {picture_size.x, picture_size.y}},
                     {"simulation", recipe.type->name},
                     {"tier", name_of(recipe.params.tier())},
                     {"seed", recipe.seed},
                     {"file", recipe.file.string()},
                     {"sketch", recipe.sketch.name},
                     {"parameters", describe(recipe.params)},
                     {"work_group_sizes", Json::object()}});
    for (const auto& [kernel, size] : scenes.kernel_files().group_sizes) {
        settings["work_group_sizes"][kernel] = size->current;
    }
    Sources edits = scenes.kernel_files().edits;
    if (recipe.has_users_sketch()) {
        edits[recipe.sketch.name] = recipe.sketch.text;
    }
    settings["edited_kernels"] = Json::array();
    for (const auto& [name, text] : edits) {
        if (find_asset(name) != text) {
            settings["edited_kernels"].push_back(fmt::format("{} {:016x}", name, std::hash<std::string>{}(text)));
        }
    }
    return settings;
}

void write_report(const Path& folder, const std::vector<FrameRecord>& frames, const Json& settings,
                  const Image& window) {
    if (frames.empty()) {
        throw InputError("there are no frames to report yet. Let the scene run for a moment");
    }
    require_writable(folder);
    std::filesystem::create_directory(folder);
    Recording recording(folder / "timings.csv", frames.front().frame, settings);
    TraceWriter trace(folder / "trace.json");
    for (const FrameRecord& record : frames) {
        recording.add(record);
        trace.add(record);
    }
    recording.finish();
    trace.finish();
    write_png(folder / "window.png", window);

    Process devices({"/proc/self/exe", "devices"});
    devices.wait("Trying the devices");
    write_file(folder / "devices.txt", devices.output() + devices.errors());
}

void write_stats(const Path& path, const GpuContext& gpu, Scene& scene, int64_t frames, const Distribution& frame_ms,
                 const Distribution& stepping_frame_ms) {
    Json stats{{"simulation", scene.type().name}, {"tier", name_of(scene.params().tier())}, {"frames", frames}};
    stats.update(describe_gpu(gpu));
    stats["mean_frame_ms"] = frames > 0 ? Json(frame_ms.mean()) : Json();
    stats["median_frame_ms"] = frames > 0 ? Json(frame_ms.median()) : Json();
    stats["p99_frame_ms"] = frames > 0 ? Json(frame_ms.percentile(99)) : Json();
    stats["median_stepping_frame_ms"] = stepping_frame_ms.count() > 0 ? Json(stepping_frame_ms.median()) : Json();
    for (const Figure& figure : scene.simulation().figures()) {
        std::visit([&](auto number) { stats[figure.name] = number; }, figure.value);
    }
    stats["device_memory_bytes"] = gpu.device.bytes_in_use();
    write_json(path, stats);
}

} // namespace kernelarium
