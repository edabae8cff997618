// A seeded user who does anything in any order. Refusals are fine; any other error, and any leak, is not.

#include "engine/assets/assets.hpp"
#include "engine/core/error.hpp"
#include "engine/formats/image/heightmap.hpp"
#include "engine/formats/image/image_file.hpp"
#include "engine/platform/temporary_folder.hpp"
#include "engine/scene/registry.hpp"
#include "tests/support/scripted_controls.hpp"
#include "tests/support/test_scene.hpp"

#include <malloc.h>
#include <unistd.h>

#include <fstream>
#include <random>

namespace kernelarium::test {

namespace {

/// These only scale the work, and their own limits would take hours. A GPU has the second bound.
struct Bound {
    double on_cpu;
    double on_gpu;
};
const std::map<std::string, Bound, std::less<>> bounds{{"count", {1500, 20'000}},
                                                       {"balls", {200, 3000}},
                                                       {"resolution", {24, 96}},
                                                       {"export_resolution", {32, 96}},
                                                       {"width", {500, 5000}},
                                                       {"height", {500, 5000}},
                                                       {"generations_per_frame", {100, 300}},
                                                       {"export_size", {70, 200}},
                                                       {"detail", {2.6, 6}},
                                                       {"iterations", {200, 20'000}}};

/// Each new rule compiles a kernel, so they come from a list.
const std::map<std::string, std::vector<std::string>, std::less<>> texts{
    {"rule", {"B3/S23", "B3/S23:T70,9", "B3/S23:P1,130", "/2/3", "B03/S23", "WireWorld", ""}},
    {"pattern", {"", "!", "bo$2bo$3o!", "300o90$300o!", "o99999999$o!", "x = 1"}},
    {"raw_size", {"", "4x4x4", "64x1x1", "9x9"}}};

const std::vector<std::string> keys{"h",      "p",    "x",      "b",      "v",      "f",      "t",     "m",
                                    "escape", "home", "delete", "ctrl+a", "ctrl+c", "ctrl+x", "ctrl+v"};

/// One small file of each kind, in `folder`.
std::vector<Path> make_files(const TemporaryFolder& folder) {
    std::mt19937 random(1);
    Image picture{33, 17, std::vector<Rgba>(33 * 17)};
    std::ranges::generate(picture.pixels, [&] { return std::bit_cast<Rgba>(static_cast<uint32_t>(random())); });
    write_png(folder / "picture.png", picture);
    Heightmap land{{40, 23}, std::vector<uint16_t>(40 * 23)};
    std::ranges::generate(land.levels, random);
    write_heightmap(folder / "land.png", land);
    std::string samples(6 * 5 * 4, 0);
    std::ranges::generate(samples, random);
    write_file(folder / "volume.nrrd",
               "NRRD0004\ntype: uint8\ndimension: 3\nsizes: 6 5 4\nencoding: raw\n\n" + samples);
    write_file(folder / "volume_4x4x4_uint8.raw", samples.substr(0, 64));
    write_file(folder / "square.r16", samples.substr(0, 50));
    write_file(folder / "glider.rle", "#CXRLE Pos=-3,2 Gen=9\nx = 3, y = 3, rule = B3/S23:P65,47\nbo$2bo$3o!\n");
    write_file(folder / "acorn.cells", ".O\n...O\nOO..OOO\n");
    write_file(folder / "cut-short.rle", "x = 3, y = 3\nbo$");
    write_file(folder / "mine.cl", asset("assets/sketches/template.cl"));
    std::vector<Path> files(std::filesystem::directory_iterator(folder / ""), {});
    std::ranges::sort(files);
    return files;
}

double resident_megabytes() {
    malloc_trim(0);
    double size = 0;
    double resident = 0;
    std::ifstream("/proc/self/statm") >> size >> resident;
    return resident * getpagesize() / 1e6;
}

class User {
public:
    explicit User(uint32_t seed) : random_(seed), files_(make_files(folder_)) { start({.simulation = "life"}); }

    /// Does one thing, and then lets a frame pass.
    void act() {
        using Action = void (User::*)();
        static const std::vector<std::pair<Action, double>> actions{
            {&User::switch_scene, 5}, {&User::open, 3},         {&User::set_parameter, 50}, {&User::resize, 6},
            {&User::change_route, 4}, {&User::export_file, 4},  {&User::screenshot, 2},     {&User::move_camera, 2},
            {&User::press_button, 8}, {&User::use_pointer, 12}, {&User::undo_or_redo, 4},   {&User::save_and_open, 5}};
        std::vector<double> weights;
        std::ranges::transform(actions, std::back_inserter(weights), [](const auto& each) { return each.second; });
        const Action action = actions[std::discrete_distribution(weights.begin(), weights.end())(random_)].first;
        attempt([&] { (this->*action)(); });
        attempt([&] { frame({.seconds = step_seconds}); });
    }

    int refusals() const { return refusals_; }
    /// Everything since the scene began.
    const std::string& story() const { return story_; }

private:
    int below(size_t limit) { return static_cast<int>(random_() % limit); }
    double between(double low, double high) { return std::uniform_real_distribution(low, high)(random_); }
    const auto& any_of(const auto& choices) { return choices[below(choices.size())]; }

    void tell(const std::string& event) {
        story_ += event + "\n";
        std::ofstream(folder_ / "story.txt") << story_; // For after a crash.
    }

    void attempt(const std::function<void()>& action) {
        try {
            action();
        } catch (const InputError& refusal) {
            ++refusals_;
            tell(fmt::format("  refused: {}", refusal.what()));
        }
        check_gl("a random action");
    }

    void frame(Input input) {
        input.size = size_;
        std::ranges::for_each(input.keys, [&](const std::string& key) { controls_.press_key(*scene_, key); });
        runner_.frame(*scene_, input, any_of(std::array{0, 1, 1, 1, 1, 2, 4}), runner_.offscreen(size_));
        scene_->simulation().figures();
        controls_.press(*scene_, "");
    }

    static double most_for(const Parameter& parameter) {
        const auto found = bounds.find(parameter.name);
        const double bound = found == bounds.end() ? parameter.limits.high
                             : is_on_gpu()         ? found->second.on_gpu
                                                   : found->second.on_cpu;
        return std::clamp(bound, parameter.limits.low, parameter.limits.high);
    }

    /// Changing one parameter can put others back to their defaults.
    static std::vector<Setting> excesses(const Parameters& params) {
        std::vector<Setting> lowered;
        for (const Parameter& parameter : params.schema()) {
            if (bounds.contains(parameter.name) && params.precise(parameter.name) > most_for(parameter)) {
                lowered.push_back({parameter.name, fmt::format("{}", most_for(parameter))});
            }
        }
        return lowered;
    }

    void start(Recipe recipe) {
        apply_settings(excesses(recipe.params), recipe.params);
        Scene next(gpu_context(), std::move(recipe));
        next.step(0, size_);
        scene_ = std::move(next);
    }

    void start(const SceneRequest& request) {
        const std::string event = fmt::format("start {} {} {} at {}x{}", request.simulation, request.preset,
                                              request.file.filename().string(), size_.x, size_.y);
        tell(event);
        start(Recipe::from(request, Tier::cpu));
        story_ = event + "\n";
    }

    void switch_scene() {
        const std::string& simulation = any_of(simulation_types()).name;
        std::vector<std::string> presets{""};
        for (const BuiltInPreset& built_in : built_in_presets()) {
            if (built_in.preset.simulation == simulation) {
                presets.push_back(built_in.name);
            }
        }
        if (below(8) == 0) {
            scene_->save_preset(folder_ / "saved.toml");
            start({.preset = folder_ / "saved.toml"});
        } else {
            start({.simulation = simulation, .preset = any_of(presets), .seed = random_()});
        }
    }

    /// Whatever has been done, the scene must open again.
    void save_and_open() {
        tell("save and open");
        scene_->save(folder_ / "saved.kscene");
        const Path sketch = scene_->recipe().has_users_sketch() ? scene_->recipe().sketch.name : "";
        EXPECT_NO_THROW(scene_ = Scene(gpu_context(),
                                       Recipe::from({.preset = folder_ / "saved.kscene", .sketch = sketch}, Tier::cpu)))
            << story_;
    }

    void open() {
        const Path& file = any_of(files_);
        if (file.extension() == ".cl") {
            start({.sketch = file});
        } else {
            start({.simulation = simulation_for(file, &scene_->type()).name, .file = file});
        }
    }

    /// The ends of the limits, or anywhere between them, or close to the lower end or to zero.
    double any_number(const Parameter& parameter) {
        const double low = parameter.limits.low;
        const double high = most_for(parameter);
        const double tiny = std::pow(10, between(-9, 0));
        const double number = any_of(std::array{low, high, between(low, high), between(low, high),
                                                low + (high - low) * tiny, between(-1, 1) * tiny});
        return std::clamp(parameter.type == ParameterType::integer ? std::round(number) : number, low, high);
    }

    std::string any_value(const Parameter& parameter) {
        const auto color = [this] { return fmt::format("#{:06x}", below(1 << 24)); };
        switch (parameter.type) {
        case ParameterType::flag:
            return below(2) == 0 ? "true" : "false";
        case ParameterType::choice:
            return any_of(parameter.choices);
        case ParameterType::color:
            return color();
        case ParameterType::gradient: {
            const std::array stops{"0:" + color(), fmt::format("{}:{}00", below(2), color())};
            return below(2) == 0 ? stops[0] : stops[0] + " " + stops[1];
        }
        case ParameterType::vector: {
            const std::array axes{any_number(parameter), any_number(parameter), any_number(parameter)};
            return fmt::format("{},{},{}", axes[0], axes[1], axes[2]);
        }
        case ParameterType::text:
            return parameter.names_file ? any_of(files_).string() : any_of(texts.at(parameter.name));
        default:
            return fmt::format("{}", any_number(parameter));
        }
    }

    void set(const Setting& setting) {
        tell(fmt::format("set {}={}", setting.name, setting.value));
        Recipe changed = scene_->recipe();
        changed.params.set(setting.name, setting.value);
        if (excesses(changed.params).empty()) {
            scene_->set(setting.name, setting.value);
        } else {
            start(std::move(changed));
        }
    }

    void set_parameter() {
        const Parameter parameter = any_of(scene_->params().schema());
        set({parameter.name, any_value(parameter)});
    }

    glm::ivec2 any_size() {
        const int most = is_on_gpu() ? 900 : 130;
        return {any_of(std::array{1, 2, 1 + below(most), 1 + below(most), 1 + below(most)}),
                any_of(std::array{1, 3, 1 + below(most), 1 + below(most), 1 + below(most)})};
    }

    void resize() {
        size_ = any_size();
        tell(fmt::format("resize to {}x{}", size_.x, size_.y));
    }

    void screenshot() {
        const glm::ivec2 size = any_size();
        tell(fmt::format("screenshot at {}x{}", size.x, size.y));
        EXPECT_EQ(runner_.capture(*scene_, size).width, size.x);
    }

    void change_route() {
        const RouteKind route = any_of(all_routes);
        tell(fmt::format("route {}", name_of(route)));
        if (!gpu_context().interop.obstacle(route)) {
            gpu_context().interop.switch_to(route);
        }
    }

    /// What it writes joins the files that may be opened.
    void export_file() {
        const std::vector<std::string>& endings = scene_->type().exports;
        const Path file = folder_ / (scene_->type().name + (endings.empty() ? ".ply" : any_of(endings)));
        tell("export " + file.filename().string());
        scene_->export_to(file);
        if (can_open(scene_->type(), file) && std::ranges::count(files_, file) == 0) {
            files_.push_back(file);
        }
    }

    void move_camera() {
        View view = scene_->simulation().view();
        for (auto& [name, number] : view) {
            number = any_of(std::array{number, number, 0.0, -number, between(-1, 1) * std::pow(10, between(-3, 30))});
            tell(fmt::format("view {}={}", name, number));
        }
        scene_->simulation().set_view(view);
    }

    void press_button() {
        controls_.press(*scene_, "");
        if (!controls_.labels.empty()) {
            const std::string label = any_of(controls_.labels);
            tell("press " + label);
            controls_.typed = std::to_string(below(200) - 10);
            controls_.press(*scene_, label);
            for (const Setting& setting : std::vector(controls_.settings)) {
                set(setting);
            }
        }
    }

    void use_pointer() {
        const auto button = any_of(std::array{&Input::left, &Input::left, &Input::left, &Input::right});
        Input input{.seconds = 0.05f, .hovering = true, .keys = {any_of(keys)}};
        for (const bool is_first : {true, false}) {
            const glm::vec2 place = glm::vec2{between(-0.2, 1.2), between(-0.2, 1.2)} * glm::vec2(size_);
            input.motion = is_first ? glm::vec2(0) : place - input.pointer;
            input.pointer = place;
            input.scroll = static_cast<float>(below(4) == 0 ? between(-30, 30) : 0);
            input.*button = {.down = true, .pressed = is_first};
            tell(fmt::format("key {}, drag to {},{}, scroll {}", input.keys[0], place.x, place.y, input.scroll));
            frame(input);
        }
    }

    void undo_or_redo() {
        const bool undoes = below(3) > 0;
        tell(undoes ? "undo" : "redo");
        undoes ? scene_->simulation().undo_edit() : scene_->simulation().redo_edit();
    }

    std::mt19937 random_;
    TemporaryFolder folder_;
    std::vector<Path> files_;
    glm::ivec2 size_{96, 64};
    FrameRunner runner_{gpu_context()};
    std::optional<Scene> scene_;
    ScriptedControls controls_;
    std::string story_;
    int refusals_ = 0;
};

/// Returns the resident memory afterwards, in MB.
double run_user(uint32_t seed, int actions) {
    const RouteKind route = gpu_context().interop.route();
    const size_t bytes = gpu_context().device.bytes_in_use();
    {
        User user(seed);
        for (int action = 0; action < actions && !testing::Test::HasFailure(); ++action) {
            EXPECT_NO_THROW(user.act()) << "seed " << seed << ", action " << action << ":\n" << user.story();
        }
        EXPECT_LT(user.refusals(), actions / 4) << "seed " << seed;
    }
    gpu_context().interop.switch_to(route);
    EXPECT_EQ(gpu_context().device.bytes_in_use(), bytes) << "seed " << seed;
    return resident_megabytes();
}

TEST(RandomActions, DoNoHarm) {
    run_user(1, 300);
}

// Programs stay loaded and drivers keep their largest pools, so only a repeat of earlier actions must add no memory.
TEST(RandomActions, DISABLED_TenThousandDoNoHarmAndLeakNothing) {
    std::vector<double> megabytes;
    for (const uint32_t seed : {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 1, 2}) {
        megabytes.push_back(run_user(seed, 1000));
        ASSERT_FALSE(HasFailure());
        fmt::print("{:.0f} MB resident after seed {}\n", megabytes.back(), seed);
        std::fflush(stdout);
    }
    EXPECT_LT(megabytes.back(), 1.02 * *std::max_element(megabytes.begin(), megabytes.begin() + 10));
}

} // namespace

} // namespace kernelarium::test
