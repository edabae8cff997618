#include "app/session/reports.hpp"

#include "app/session/json.hpp"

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
    return settings;
}

void write_stats(const Path& path, const GpuContext& gpu, Scene& scene, int64_t frames, const Distribution& frame_ms) {
    Json stats{{"simulation", scene.type().name}, {"tier", name_of(scene.params().tier())}, {"frames", frames}};
    stats.update(describe_gpu(gpu));
    stats["mean_frame_ms"] = frames > 0 ? Json(frame_ms.mean()) : Json();
    stats["median_frame_ms"] = frames > 0 ? Json(frame_ms.median()) : Json();
    stats["p99_frame_ms"] = frames > 0 ? Json(frame_ms.percentile(99)) : Json();
    for (const Figure& figure : scene.simulation().figures()) {
        std::visit([&](auto number) { stats[figure.name] = number; }, figure.value);
    }
    stats["device_memory_bytes"] = gpu.device.bytes_in_use();
    write_json(path, stats);
}

} // namespace kernelarium
