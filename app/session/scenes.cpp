#include "app/session/scenes.hpp"

#include "engine/core/progress.hpp"

namespace kernelarium {

namespace {

const CheckedDevice& first_device(DeviceCatalog& catalog, const std::string& wanted, const std::string& usual) {
    for (const CheckedDevice& device : catalog.devices()) {
        if (wanted.empty() && device.info.name == usual && !catalog.obstacle(device.info.index)) {
            return device;
        }
    }
    return catalog.choose(wanted);
}

} // namespace

Scenes::Scenes(const Options& options, Notifier notify, const std::string& usual_device)
    : fixed_tier(options.tier), notify_(std::move(notify)),
      open_(std::make_unique<OpenDevice>(first_device(catalog_, options.device, usual_device), options.route)) {
    gpu().interop.set_order(options.order.value_or(gpu().usual_order()));
    std::ranges::for_each(catalog_.passed_over(), notify_);
}

Scene Scenes::make(const Recipe& recipe, std::optional<WarmUp> warm_up) {
    try {
        Scene scene(gpu(), recipe);
        if (warm_up) {
            checkpoint("Drawing the first picture");
            run_warm_up(scene, *warm_up);
            checkpoint("Drawing the first picture");
        }
        profiler().skip_idle_time();
        return scene;
    } catch (const std::exception& failure) {
        gpu().device.notice_loss(failure);
        throw;
    }
}

Scene Scenes::make_fitting(const Recipe& recipe, std::optional<WarmUp> warm_up) {
    for (Tier tier = recipe.params.tier();; tier = *tier_below(tier)) {
        try {
            Scene scene = make(tier == recipe.params.tier() ? recipe : recipe.at(tier), warm_up);
            if (tier != recipe.params.tier()) {
                notify_(fmt::format("{} does not fit in the device's memory at the {} tier, so it steps down to {}",
                                    recipe.type->title, name_of(recipe.params.tier()), name_of(tier)));
            }
            return scene;
        } catch (const OutOfDeviceMemory&) {
            if (fixed_tier || !tier_below(tier)) {
                throw;
            }
        }
    }
}

Watchdog::Watch Scenes::watch(const Scene& scene, bool is_timed) {
    const SourceFile& sketch = scene.recipe().sketch;
    if (scene.recipe().has_users_sketch() || (!sketch.name.empty() && asset(sketch.name) != sketch.text)) {
        return {sketch.name, is_timed};
    }
    // An edit of a kernel that only another simulation uses cannot be to blame.
    for (const SourceFile& file : reloader().files()) {
        if (kernel_files().edits.contains(file.name) && asset(file.name) != file.text) {
            return {file.name, false}; // A driver may take many seconds to compile their first launches.
        }
    }
    return {"", false};
}

void Scenes::run_warm_up(Scene& scene, const WarmUp& warm_up) {
    const glm::ivec2 size =
        picture_size(warm_up.room, warm_up.quality, scene.simulation().look(), scene.params().tier());
    warmed_up_ = nullptr;
    const auto watching = watch(scene, true);
    scene.step(warm_up.steps, size);
    warm_up_picture_ = runner().offscreen(size).output;
    runner().draw(scene, warm_up_picture_);
    glFinish();
    profiler().skip_idle_time();
    warmed_up_ = &scene.simulation();
}

std::optional<Output> Scenes::take_warm_up_picture() {
    return std::exchange(warmed_up_, nullptr) == &shown().simulation() ? std::optional(warm_up_picture_) : std::nullopt;
}

void Scenes::start(const Recipe& recipe, std::optional<WarmUp> warm_up) {
    open_->scenes.insert_or_assign(recipe.type, make_fitting(recipe, warm_up));
    resume(*recipe.type);
    std::ranges::for_each(shown().simulation().warnings(), notify_);
    for (const Setting& setting : recipe.settings) {
        for (const Condition& condition : recipe.params.describe(setting.name).conditions) {
            if (!recipe.params.hold({condition})) {
                notify_(fmt::format("{} has no effect while {} is {}", setting.name, condition.parameter,
                                    recipe.params.format(condition.parameter)));
            }
        }
    }
}

bool Scenes::resume(const SimulationType& type) {
    if (!all().contains(&type)) {
        return false;
    }
    shown_ = &type;
    end_tour();
    return true;
}

void Scenes::switch_device(int index, std::optional<WarmUp> warm_up) {
    auto earlier =
        std::exchange(open_, std::make_unique<OpenDevice>(catalog_.choose(std::to_string(index)), std::nullopt));
    try {
        gpu().device.on_loss = earlier->gpu.device.on_loss;
        gpu().interop.set_order(earlier->gpu.interop.order());
        kernel_files().edits = earlier->kernel_files->edits;
        for (const auto& [type, scene] : earlier->scenes) {
            open_->scenes.emplace(type, make_fitting(scene.recipe_at(tier()), warm_up));
        }
    } catch (...) {
        open_ = std::move(earlier);
        throw;
    }
    end_tour();
    profiler().number_frames_from(frames_);
}

void Scenes::start_tour(const SimulationType* only, std::optional<WarmUp> warm_up) {
    tour_.emplace(only);
    continue_tour(warm_up);
}

void Scenes::continue_tour(std::optional<WarmUp> warm_up) {
    try {
        open_->toured = make_fitting(recipe_for(tour_->next()), warm_up);
    } catch (...) {
        end_tour();
        throw;
    }
}

void Scenes::end_tour() {
    tour_.reset();
    open_->toured.reset();
}

void Scenes::frame(const Input& input, int steps, const FrameTarget& target, float lag) {
    warmed_up_ = nullptr;
    auto watching = watch(shown(), true);
    FrameTarget watched = target;
    if (target.present) { // The kernels are done by then, and a covered window may wait for long.
        watched.present = [&] {
            watching.end();
            target.present();
        };
    }
    runner().frame(shown(), input, steps, watched, lag);
    if (tour_) {
        tour_->count(steps);
    }
    ++frames_;
}

} // namespace kernelarium
