#include "app/session/session.hpp"

#include "engine/core/clock.hpp"
#include "engine/core/progress.hpp"
#include "engine/scene/registry.hpp"

namespace kernelarium {

namespace {

constexpr double seconds_awake = 1;

/// A slider that only changes a kernel's argument must keep up with the pointer.
bool may_take_long(const Parameter& parameter) {
    return parameter.resets || parameter.rebuilds || parameter.type == ParameterType::choice ||
           parameter.type == ParameterType::flag || parameter.type == ParameterType::text;
}

bool describes_scene(const SceneRequest& request) {
    return !request.preset.empty() || !request.file.empty() || !request.sketch.empty() || !request.settings.empty() ||
           request.seed || !request.loads.empty();
}

} // namespace

WarmUp Session::warm_up(bool may_step) const {
    // A step brings out more of the first launches, but a video or a run of no frames must not skip one.
    if (const VideoWriter* video = recorder_.video()) {
        return {video->size(), Quality::full, 0};
    }
    const Options& options = recorder_.options();
    const bool steps = may_step && !paused && !options.writes(OutputFile::Kind::video) && options.duration.frames != 0;
    return {room, saved_state_.preferences.quality, steps ? 1 : 0};
}

glm::ivec2 Session::picture_size() {
    const WarmUp next = warm_up();
    return kernelarium::picture_size(next.room, next.quality, scene().simulation().look(), scene().params().tier());
}

void Session::bring_back(const SimulationType& type) {
    saved_state_.bring_back(scenes_, {.simulation = type.name, .seed = recorder_.options().scene.seed}, warm_up());
}

void Session::begin(const SceneRequest& request) {
    if (describes_scene(request)) {
        jobs_.wait_for({[&] { start(request); }, "Starting"});
        return;
    }
    const SimulationType* remembered =
        find_simulation(request.simulation.empty() ? preferences().simulation : request.simulation);
    const SimulationType& type = remembered != nullptr ? *remembered : simulation_types().front();
    jobs_.wait_for({[&] { bring_back(type); }, "Starting " + type.title});
}

void Session::show(const SimulationType& type) {
    follow_pause();
    keep_work(); // The other one may run code that ends the process.
    if (scenes_.all().contains(&type)) {
        jobs_.add([this, &type] { scenes_.resume(type); });
    } else {
        jobs_.add_long("Starting " + type.title, [this, &type] { bring_back(type); });
    }
}

void Session::start(const SceneRequest& request) {
    const Recipe recipe = scenes_.recipe_for(request);
    std::optional<Parameters> before;
    if (const auto replaced = scenes_.all().find(recipe.type); replaced != scenes_.all().end()) {
        jobs_.confirm_discarding(replaced->second);
        before = replaced->second.params();
    }
    scenes_.start(recipe, warm_up(!recipe.saved));
    left_paused_.erase(recipe.type);
    paused |= scene().was_saved_paused() && !recorder_.options().duration.is_fixed();
    if (recipe.saved) {
        history() = {};
    } else if (before) {
        history().note_change(*before, scene());
    }
    slowness_.erase(&scene().type());
    preset_names_[&scene().type()] = recipe.saved ? "" : Path(request.preset).stem();
}

void Session::restore(const Recovery::Offer& offer) {
    jobs_.add_long("Restoring your work", [this, offer] {
        start({.preset = offer.file, .is_recovery = true});
        recovery_.adopt(offer);
    });
}

void Session::load_preset(const std::string& name) {
    SceneRequest request{.simulation = scene().type().name, .preset = name};
    jobs_.add_long("Loading the preset", [this, request] { start(request); });
}

void Session::restart_with(const Recipe& recipe) {
    if (!tour()) {
        jobs_.confirm_discarding(scene());
    }
    scenes_.restart(recipe, warm_up());
}

void Session::apply(const std::vector<Setting>& settings) {
    const std::optional<Recipe> recipe = scene().recipe_with(settings);
    recipe ? restart_with(*recipe) : scene().set(settings);
}

void Session::set_parameter(const std::string& name, const std::string& value) {
    const Parameter& parameter = scene().params().describe(name);
    const bool is_long = may_take_long(parameter);
    jobs_.add_long(is_long ? "Changing " + name : "", [=, this, needs_warm_up = is_long && !parameter.resets] {
        const Parameters before = scene().params();
        apply({{name, value}});
        try {
            if (needs_warm_up) {
                scenes_.run_warm_up(scene(), warm_up(false));
                checkpoint("Drawing the first picture");
            }
        } catch (...) {
            scene().set(settings_of(before));
            throw;
        }
        history().note_change(before, scene());
        preset_names_.erase(&scene().type());
    });
}

void Session::run_long(const std::string& title, const std::function<void()>& work) {
    jobs_.add_long(title, [this, work, owner = &scene().simulation()] {
        if (&scene().simulation() == owner) {
            work();
        }
    });
}

void Session::undo() {
    jobs_.add_long("Undoing", [this] {
        history().undo(scene(), std::bind_front(&Session::apply, this));
        preset_names_.erase(&scene().type());
    });
}

void Session::redo() {
    jobs_.add_long("Redoing", [this] { history().redo(scene(), std::bind_front(&Session::apply, this)); });
}

void Session::restart() {
    jobs_.add_long("Starting again", [this] { restart_with(scene().recipe()); });
}

void Session::step_once() {
    paused = true;
    single_step_ = true;
}

void Session::switch_route(RouteKind route) {
    jobs_.add_long("Changing the route", [this, route] { gpu().interop.switch_to(route); });
}

void Session::set_order(Order order) {
    jobs_.add([this, order] { gpu().interop.set_order(order); });
}

void Session::switch_device(int index) {
    jobs_.add_long("Changing the device", [this, index] {
        confirm_discarding_all();
        recorder_.wait_for_timings();
        scenes_.switch_device(index, warm_up());
        preferences().device = gpu().device.info().name;
        histories_.clear(); // Their steps hold the other device's sizes.
        slowness_.clear();
    });
}

void Session::restart_at(Tier tier) {
    if (tier != scene().params().tier()) {
        restart_with(scene().recipe_at(tier));
        history() = tour() ? history() : UndoHistory(); // Its steps hold the other tier's sizes.
    }
}

void Session::set_tier(std::optional<Tier> tier) {
    jobs_.add_long("Changing the sizes", [this, tier] {
        restart_at(tier.value_or(scenes_.device_tier()));
        scenes_.fixed_tier = tier;
    });
}

void Session::judge_speed(const std::vector<FrameRecord>& records) {
    for (const FrameRecord& record : records) {
        clock_.note_frame(record.steps, *record.stage_ms(Stage::compute) / 1000);
        if (record.simulation == scene().type().name && record.steps > 0 && slowness_[&scene().type()].note(record)) {
            step_down();
        }
    }
}

// Only a scene that is as it came, so that starting again loses nothing, and only if nothing is being measured.
void Session::step_down() {
    const Recipe& recipe = scene().recipe();
    if (scenes_.fixed_tier || recorder_.is_recording() || !recipe.file.empty() || !recipe.settings.empty() ||
        recipe.is_adjusted() || scene().simulation().edits_made() > 0) {
        return;
    }
    auto lower = tier_below(recipe.params.tier());
    while (lower && recipe.at(*lower).params.has_values_of(recipe.params)) {
        lower = tier_below(*lower);
    }
    if (!lower) {
        return;
    }
    run_long("Choosing smaller sizes", [this, tier = *lower] {
        const Tier before = scene().params().tier();
        scene().simulation().mark_saved(); // A preset's first seconds of erosion are not worth a question.
        restart_at(tier);
        slowness_.erase(&scene().type());
        messages_.advise(fmt::format("{} stayed under 30 frames/s at the {} tier, so it steps down to {}. The bar "
                                     "below can change that",
                                     scene().type().title, name_of(before), name_of(tier)));
    });
}

void Session::set_group_size(const std::string& kernel, size_t size) {
    jobs_.add([this, kernel, size] { scenes_.kernel_files().group_sizes.at(kernel)->current = size; });
}

void Session::start_tour(const SimulationType* only) {
    jobs_.add_long("Starting the tour", [this, only] {
        follow_pause();
        scenes_.start_tour(only, warm_up());
        paused = false;
    });
}

void Session::continue_tour() {
    jobs_.add_long("Moving on", [this] {
        if (tour()) {
            scenes_.continue_tour(warm_up());
            slowness_.erase(&scene().type());
        }
    });
}

void Session::end_tour() {
    jobs_.add([this] { scenes_.end_tour(); });
}

void Session::stay_at_tour_stop() {
    if (tour()) {
        load_preset(tour()->stop().name);
    }
}

void Session::confirm_discarding_all() {
    for (const auto& [type, each] : scenes_.all()) {
        jobs_.confirm_discarding(each);
    }
}

void Session::quit() {
    jobs_.add([this] {
        confirm_discarding_all();
        has_quit_ = true;
    });
}

void Session::keep_work() {
    messages_.attempt([this] { recovery_.keep(scenes_); });
    messages_.attempt([this] { editor_.keep_draft(); });
}

void Session::end() {
    keep_work();
    if (has_quit_) {
        recovery_.discard_own_copies();
    }
    saved_state_.keep(scenes_);
    recovery_.wait();
}

// Each simulation stays as it was left, so a tour or a switch never sets a paused drawing going.
void Session::follow_pause() {
    const SimulationType* shown = tour() ? nullptr : &scene().type();
    if (std::exchange(last_shown_, shown) != shown) {
        paused |= left_paused_.contains(shown);
    }
    if (paused && shown != nullptr) {
        left_paused_.insert(shown);
    } else {
        left_paused_.erase(shown);
    }
}

bool Session::perform_jobs() {
    const bool was_long = jobs_.perform();
    recorder_.note_settings();
    stay_awake();
    return was_long;
}

void Session::stay_awake() {
    awake_at_ = now();
}

bool Session::is_idle() const {
    return paused && jobs_.is_empty() && now() - awake_at_ > seconds_awake;
}

void Session::keep_watch() {
    saved_state_.keep_when_due(scenes_);
    messages_.attempt([this] { recovery_.keep_when_due(scenes_); });
    messages_.attempt([this] { editor_.keep_draft_when_due(); });
    if (tour() && tour()->is_due() && jobs_.is_empty()) {
        continue_tour();
    }
    const bool shows_editor = preferences().shows_source && shows_panels;
    if (shows_editor || scene().recipe().has_users_sketch()) {
        reloader().expect_edits();
    }
    // PoCL compiles once more at a kernel's first launch, and holds up every other launch meanwhile.
    const bool has_ended = reloader().watch(scene(), [this](const std::function<void()>& launch) {
        const auto launch_all = [&] {
            launch();
            scenes_.run_warm_up(scene(), warm_up());
        };
        jobs_.wait_for({.work = launch_all, .title = "Starting the new kernels", .spares_editor = true});
    });
    if (messages_.drop_old_lines() || has_ended || reloader().is_building()) {
        stay_awake();
    }
    if (has_ended) {
        recorder_.note_settings();
    }
    if (has_ended && !reloader().problem().empty() && !shows_editor) {
        messages_.tell(reloader().problem(), true);
    }
}

// A video has every step, however long they take.
float Session::seconds_to_simulate(double real_seconds) const {
    const int most_steps = recorder_.video() != nullptr ? 1 : StepClock::most_steps;
    return is_idle() ? 0 : std::min(static_cast<float>(real_seconds), most_steps * step_seconds);
}

int Session::take_steps(float seconds) {
    if (paused) {
        return std::exchange(single_step_, false) ? 1 : 0;
    }
    return recorder_.films_whole_run() ? 1 : clock_.steps_for(seconds);
}

void Session::frame(const Input& input, const FrameTarget& target) {
    if (!frame_history_.are_of(scene())) {
        clock_ = {};
    }
    follow_pause();
    const int steps = take_steps(input.seconds);
    try {
        scenes_.frame(input, steps, target, paused || recorder_.video() != nullptr ? 0 : clock_.lag());
        auto records = recorder_.note_frame(target.output.size);
        judge_speed(records);
        frame_history_.note(scenes_, recorder_, std::move(records), paused);
    } catch (const InputError& refusal) { // Anything else means that the device is lost, and ends the run.
        messages_.tell(refusal.what(), true);
        paused = true;
        target.draw_panels();
        target.present();
        return;
    }
    if (steps > 0) {
        recorder_.film(target.output);
    }
    if (!tour()) {
        history().follow(scene());
        preferences().simulation = scene().type().name;
    }
}

} // namespace kernelarium
