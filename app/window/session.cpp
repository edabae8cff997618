#include "app/window/session.hpp"

#include "engine/core/clock.hpp"
#include "engine/core/progress.hpp"
#include "engine/sims/registry.hpp"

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
           request.seed;
}

} // namespace

Session::Session(Run& run, Memory& memory, Messages& messages, Jobs::Waiter waiter)
    : run_(run), memory_(memory), messages_(messages), jobs_(messages, std::move(waiter)) {
    run_.set_rehearsal([this](Simulation& fresh, Tier tier, const Scene* replaced) {
        if (replaced != nullptr) {
            jobs_.require_leave_to_discard(*replaced);
        }
        rehearse(fresh, tier, true);
        clock_ = {};
    });
}

glm::ivec2 Session::picture_size_for(const Simulation& simulation, Tier tier) {
    return run_.video() != nullptr ? run_.video()->size()
                                   : kernelarium::picture_size(room_, preferences().quality, simulation.look(), tier);
}

void Session::draw_unseen(Simulation& simulation, Tier tier, bool may_step) {
    // A step brings out more of the first launches, but a video or a run of no frames must not skip one.
    const bool is_filmed = run_.video() != nullptr || !run_.options().video.empty();
    const bool steps = may_step && !paused && !is_filmed && run_.options().duration.frames != 0;
    rehearsed_ = nullptr;
    run_.player().rehearse(simulation, steps ? 1 : 0, picture_size_for(simulation, tier));
}

void Session::rehearse(Simulation& simulation, Tier tier, bool may_step) {
    checkpoint("Drawing the first picture");
    draw_unseen(simulation, tier, may_step);
    checkpoint("Drawing the first picture");
    rehearsed_ = &simulation;
}

std::optional<Output> Session::take_rehearsed_picture() {
    if (std::exchange(rehearsed_, nullptr) != &scene().simulation()) {
        return std::nullopt;
    }
    return run_.player().offscreen(picture_size()).output;
}

void Session::begin(const SceneRequest& request) {
    if (describes_scene(request)) {
        jobs_.wait_for({[&] { run_.start(request); }, "Starting"});
        return;
    }
    const SimulationType* remembered =
        find_simulation(request.simulation.empty() ? preferences().simulation : request.simulation);
    const SimulationType& type = remembered != nullptr ? *remembered : simulation_types().front();
    jobs_.wait_for({[&] { memory_.bring_back(run_, type); }, "Starting " + type.title});
}

void Session::show(const SimulationType& type) {
    if (run_.scenes().contains(&type)) {
        jobs_.add([this, &type] { run_.resume(type); });
    } else {
        jobs_.add_long("Starting " + type.title, [this, &type] { memory_.bring_back(run_, type); });
    }
}

void Session::start(const SceneRequest& request) {
    std::map<const SimulationType*, Parameters> before;
    for (const auto& [type, each] : run_.scenes()) {
        before.emplace(type, each.params());
    }
    run_.start(request);
    if (before.contains(&scene().type())) {
        history().note_change(before.at(&scene().type()), scene());
    }
    slowness_.erase(&scene().type());
    preset_names_[&scene().type()] = Path(request.preset).stem();
}

void Session::load_preset(const std::string& name) {
    SceneRequest request{.simulation = scene().type().name, .preset = name};
    jobs_.add_long("Loading the preset", [this, request] { start(request); });
}

void Session::change_parameters(const std::function<void()>& change) {
    const Parameters before = scene().params();
    change();
    history().note_change(before, scene());
    preset_names_.erase(&scene().type());
}

void Session::set_parameter(const std::string& name, const std::string& value) {
    const Parameter& parameter = scene().params().describe(name);
    if (!may_take_long(parameter)) {
        jobs_.add([=, this] { change_parameters([&] { scene().set(name, value); }); });
        return;
    }
    const auto set_and_rehearse = [this, name, value, restarts = parameter.resets] {
        const Parameters before = scene().params();
        scene().set(name, value);
        try {
            if (!restarts) {
                rehearse(scene().simulation(), before.tier(), false);
            }
        } catch (...) {
            scene().set(settings_of(before));
            throw;
        }
    };
    jobs_.add_long("Changing " + name, [=, this] { change_parameters(set_and_rehearse); });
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
        history().undo(scene());
        preset_names_.erase(&scene().type());
    });
}

void Session::redo() {
    jobs_.add_long("Redoing", [this] { history().redo(scene()); });
}

void Session::restart() {
    jobs_.add_long("Starting again", [this] { scene().restart(); });
}

void Session::step_once() {
    paused = true;
    single_step_ = true;
}

void Session::switch_route(RouteKind route) {
    jobs_.add_long("Changing the route", [this, route] { run_.machine().interop.switch_to(route); });
}

void Session::switch_device(int index) {
    jobs_.add_long("Changing the device", [this, index] {
        require_leave_to_discard_all();
        run_.switch_device(index);
        rehearsed_ = nullptr; // That may be another simulation's picture.
        preferences().device = run_.machine().device.info().name;
        histories_.clear(); // Their steps hold the other device's sizes.
        slowness_.clear();
        readings_.forget_frames();
    });
}

void Session::set_tier(std::optional<Tier> tier) {
    jobs_.add_long("Changing the sizes", [this, tier] {
        const Tier before = scene().params().tier();
        run_.set_tier(tier);
        if (before != scene().params().tier() && !run_.tour()) {
            history() = {};
        }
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
    if (run_.fixed_tier() || run_.is_recording() || !recipe.file.empty() || !recipe.settings.empty() ||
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
        run_.restart_at(tier);
        slowness_.erase(&scene().type());
        messages_.advise(fmt::format("{} stayed under 30 frames/s at the {} tier, so it steps down to {}. The bar "
                                     "below can change that",
                                     scene().type().title, name_of(before), name_of(tier)));
    });
}

void Session::set_group_size(const std::string& kernel, size_t size) {
    jobs_.add([this, kernel, size] {
        run_.machine().device.free_group_sizes().at(kernel).current = size;
        readings_.forget_frames(); // So that the table shows the new size alone.
    });
}

void Session::start_tour(const SimulationType* only) {
    paused = false;
    jobs_.add_long("Starting the tour", [this, only] { run_.start_tour(only); });
}

void Session::continue_tour() {
    jobs_.add_long("Moving on", [this] {
        if (run_.tour()) {
            run_.continue_tour();
            slowness_.erase(&scene().type());
        }
    });
}

void Session::end_tour() {
    jobs_.add([this] { run_.end_tour(); });
}

void Session::stay_at_tour_stop() {
    if (const auto& tour = run_.tour()) {
        load_preset(tour->stop().name);
    }
}

void Session::require_leave_to_discard_all() {
    for (const auto& [type, each] : run_.scenes()) {
        jobs_.require_leave_to_discard(each);
    }
}

void Session::quit() {
    jobs_.add([this] {
        require_leave_to_discard_all();
        has_quit_ = true;
    });
}

void Session::stay_awake() {
    awake_at_ = now();
}

bool Session::is_idle() const {
    return paused && jobs_.is_empty() && now() - awake_at_ > seconds_awake;
}

void Session::keep_watch() {
    if (run_.tour() && run_.tour()->is_due() && jobs_.is_empty()) {
        continue_tour();
    }
    Workshop& workshop = run_.workshop();
    const bool shows_editor = preferences().shows_source && shows_panels;
    if (shows_editor || scene().recipe().has_users_sketch()) {
        workshop.expect_edits();
    }
    // PoCL compiles once more at a kernel's first launch, and holds up every other launch meanwhile.
    const bool has_ended = workshop.watch(scene(), [this](const std::function<void()>& launch) {
        const auto launch_all = [&] {
            launch();
            draw_unseen(scene().simulation(), scene().params().tier(), true);
        };
        jobs_.wait_for({.work = launch_all, .title = "Starting the new kernels", .spares_editor = true});
    });
    if (messages_.drop_old_lines() || has_ended || workshop.is_building()) {
        stay_awake();
    }
    if (has_ended && !workshop.problem().empty() && !shows_editor) {
        messages_.tell(workshop.problem(), true);
    }
}

// A video has every step, however long they take.
float Session::seconds_to_simulate(double real_seconds) const {
    const int most_steps = run_.video() != nullptr ? 1 : StepClock::most_steps;
    return is_idle() ? 0 : std::min(static_cast<float>(real_seconds), most_steps * step_seconds);
}

int Session::take_steps(float seconds) {
    if (paused) {
        return std::exchange(single_step_, false) ? 1 : 0;
    }
    const bool frames_are_video_length = run_.video() != nullptr && !run_.options().video.empty();
    return frames_are_video_length ? 1 : clock_.steps_for(seconds);
}

void Session::frame(const Input& input, const Surface& surface) {
    const int steps = take_steps(input.seconds);
    rehearsed_ = nullptr;
    try {
        auto records = run_.frame(input, steps, surface);
        judge_speed(records);
        readings_.note(scene(), std::move(records), paused);
    } catch (const InputError& refusal) { // Anything else means that the device is lost, and ends the run.
        messages_.tell(refusal.what(), true);
        paused = true;
        surface.draw_panels();
        surface.present();
        return;
    }
    if (steps > 0 && run_.options().video.empty()) {
        messages_.attempt([&] { run_.film(surface.output); });
    } else if (steps > 0) {
        run_.film(surface.output); // The command line asked for it, so its failure is the run's.
    }
    if (!run_.tour()) {
        history().follow(scene());
        preferences().simulation = scene().type().name;
    }
}

} // namespace kernelarium
