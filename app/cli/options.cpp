#include "app/cli/commands.hpp"

#include "app/cli/usage.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/image/video.hpp"
#include "engine/platform/numbered_path.hpp"
#include "engine/scene/registry.hpp"

#include <CLI/CLI.hpp>

namespace kernelarium {

namespace {

constexpr int64_t usual_video_frames = 300;

using TextHandler = std::function<void(const std::string&)>;

// Every value arrives as text, because CLI11 would read 010 as 8.
CLI::Option* add(CLI::App& app, const std::string& name, const std::string& value_name, const std::string& help,
                 const TextHandler& handle) {
    return app.add_option_function<std::string>(name, handle, help)->type_name(value_name)->take_last();
}

TextHandler store(auto& target) {
    return [&target](const std::string& text) { target = text; };
}

/// For an option that may be given several times.
CLI::Option* add_each(CLI::App& app, const std::string& name, const std::string& value_name, const std::string& help,
                      const TextHandler& handle) {
    const auto handle_all = [handle](const std::vector<std::string>& values) { std::ranges::for_each(values, handle); };
    return app.add_option_function<std::vector<std::string>>(name, handle_all, help)
        ->type_name(value_name)
        ->allow_extra_args(false);
}

/// A second would otherwise replace the first in silence.
void store_input(auto& target, const std::string& name) {
    if (!target.empty() && target != name) {
        throw InputError("a run opens either {} or {}. Leave one of them out", std::string(target), name);
    }
    target = name;
}

TextHandler store_output(Path& target) {
    return [&target](const std::string& text) {
        require_writable(text);
        target = text;
    };
}

template <typename Number>
Number parse_whole(std::string_view option, std::string_view text, Number lowest) {
    const auto number = parse_number<Number>(text);
    if (!number || *number < lowest) {
        throw InputError("{} must be a whole number from {} to {}, not '{}'", option, lowest,
                         std::numeric_limits<Number>::max(), text);
    }
    return *number;
}

double parse_amount(const char* option, std::string_view text) {
    return std::get<double>(Parameter{.name = option, .limits = {0, 1e9}}.parse(text));
}

bool parse_vsync(const std::string& text) {
    return std::get<bool>(Parameter{.name = "--vsync", .type = ParameterType::flag}.parse(text));
}

/// The word after the program's name is a simulation, a preset, a sketch or a file to open.
void take_subject(const std::string& word, SceneRequest& scene) {
    if (is_preset_file(word)) {
        store_input(scene.preset, word);
    } else if (extension_of(word) == ".cl") {
        store_input(scene.sketch, word);
    } else if (find_simulation(word) == nullptr && (Path(word).has_extension() || std::filesystem::exists(word))) {
        store_input(scene.file, word);
    } else {
        scene.simulation = simulation_named(word).name;
    }
}

void add_machine_options(CLI::App& app, Options& options) {
    add(app, "--device", "INDEX|TEXT", "The OpenCL device, as `kernelarium devices` lists it", store(options.device));
    add(app, "--interop", "auto|gl-sharing|external-memory|mapped|copy", "The route from OpenCL to OpenGL",
        [&](const std::string& text) { options.route = parse_choice("--interop", text, all_routes); });
    add(app, "--order", "auto|portable|overlapped", "Whether OpenCL and OpenGL wait for each other in every frame",
        [&](const std::string& text) { options.order = parse_choice("--order", text, all_orders); });
    add(app, "--tier", "auto|cpu|small|medium|large", "The class of default sizes; auto follows the device",
        [&](const std::string& text) { options.tier = parse_choice("--tier", text, all_tiers); });
}

void add_settings_option(CLI::App& app, Options& options) {
    add_each(app, "--set", "NAME=VALUE", "A parameter; `kernelarium params` lists them",
             [&](const std::string& assignment) { options.scene.settings.push_back(Setting::parse(assignment)); });
}

void add_scene_options(CLI::App& app, Options& options) {
    add_each(app, "--open", "FILE", "A pattern, volume, heightmap, image, sketch or scene",
             [&](const std::string& file) {
                 SceneRequest& scene = options.scene;
                 is_scene_file(file) ? store_input(scene.preset, file)
                                     : store_input(extension_of(file) == ".cl" ? scene.sketch : scene.file, file);
             });
    add_settings_option(app, options);
}

std::pair<std::string, Path> parse_buffer_file(const char* option, const std::string& text) {
    const size_t equals = text.find('=');
    if (equals == std::string::npos || extension_of(text.substr(equals + 1)) != ".npy") {
        throw InputError("{} needs a buffer and a NumPy file, like a=values.npy, not '{}'", option, text);
    }
    return {std::string(trim(text.substr(0, equals))), text.substr(equals + 1)};
}

void add_run_options(CLI::App& app, Options& options) {
    std::vector<std::string> subjects;
    std::ranges::transform(simulation_types(), std::back_inserter(subjects), &SimulationType::name);
    subjects.emplace_back("a file to open");
    add(app, "subject", "NAME|FILE", list_alternatives(subjects), [&](const std::string& word) {
        take_subject(word, options.scene);
    })->multi_option_policy(CLI::MultiOptionPolicy::Throw);

    add_scene_options(app, options);
    add_each(app, "--preset", "NAME|FILE", "A built-in preset, a saved .toml, a screenshot or a scene",
             [&](const std::string& name) { store_input(options.scene.preset, name); });
    add_each(app, "--load", "BUFFER=F.npy", "What one of a sketch's buffers starts with", [&](const std::string& text) {
        const auto [buffer, file] = parse_buffer_file("--load", text);
        size_of_file(file);
        store_input(options.scene.loads[buffer], std::filesystem::absolute(file));
    });
    add(app, "--seed", "N", "One seed gives one result on one device",
        [&](const std::string& text) { options.scene.seed = parse_whole<uint32_t>("--seed", text, 0); });
    add(app, "--size", "WxH", "Of the picture; 1280x720 if not given", [&](const std::string& text) {
        options.size = parse_size("--size", text);
        options.has_size = true;
    });
    add(app, "--quality", "auto|low|full|high", "The window's resolution",
        [&](const std::string& text) { options.quality = parse_quality(text); });
    add_machine_options(app, options);
    add(app, "--vsync", "on|off", "Wait for the display; on if not given",
        [&](const std::string& text) { options.vsync = parse_vsync(text); });
    app.add_flag("--headless", options.headless, "No window and no display; each frame is one fixed step");
    app.add_flag("--tour", options.tour, "Show each preset in turn: all, or those of the simulation named");
    app.add_flag("--fresh", options.fresh, "Ignore the settings that the window remembers, and leave them as they are");
    add(app, "--frames", "N", "Stop after this many frames; a headless run takes 1 if not given, or 300 for a video",
        [&](const std::string& text) { options.duration.frames = parse_whole<int64_t>("--frames", text, 0); });
    add(app, "--seconds", "S", "Stop after this much real time",
        [&](const std::string& text) { options.duration.seconds = parse_amount("--seconds", text); });
}

void require_suitable(const std::string& option, const OutputFile& output, const Options& options) {
    using enum OutputFile::Kind;
    const auto& [kind, path, buffer] = output;
    const std::string ending = kind == screenshot ? ".png" : kind == scene ? ".kscene" : extension_of(path);
    if (extension_of(path) != ending) {
        throw InputError("{} writes {}: end {} in {}", option, kind == scene ? "a scene" : "PNG", path.string(),
                         ending);
    }
    if (output.grows() && NumberedPath::from(path)) {
        throw InputError("{} writes one file for the whole run, so {} cannot be numbered", option, path.string());
    }
    if ((kind == video || kind == trace) && options.writes(kind)) {
        throw InputError("{} can be given only once", option);
    }
    kind == video ? VideoWriter::require_possible(path) : require_writable(path);
}

void add_output_options(CLI::App& app, Options& options) {
    using enum OutputFile::Kind;
    const auto add_output = [&](const std::string& name, const char* value_name, const char* help,
                                OutputFile::Kind kind) {
        add_each(app, name, value_name, help, [name, kind, &options](const std::string& path) {
            require_suitable(name, {kind, path}, options);
            options.outputs.push_back({kind, path});
        });
    };
    add_output("--screenshot", "F.png",
               "The last picture, without the panels; with %04d or #### in the name, every frame's", screenshot);
    add_output("--video", "F.mp4", "Every step as a frame of an MP4, WebM or GIF; needs ffmpeg", video);
    add_output("--export", "FILE", "The last state; with %04d or #### in the name, every frame's", exported);
    add_output("--save-scene", "F.kscene", "All that is needed to go on exactly from the last frame", scene);
    add_output("--save-preset", "F.toml", "The last parameters", preset);
    add_output("--timings", "F.csv", "A row of timings for each frame", timings);
    add_output("--trace", "F.json", "Every kernel and pass, for Perfetto", trace);
    add_output("--stats", "F.json", "A summary of the run", stats);
    add_each(app, "--dump", "BUFFER=F.npy", "One of a sketch's buffers, after the last step",
             [&](const std::string& text) {
                 const auto [buffer, file] = parse_buffer_file("--dump", text);
                 require_suitable("--dump", options.outputs.emplace_back(OutputFile{dump, file, buffer}), options);
             });
}

CLI::App& add_command(CLI::App& app, Options& options, Command command, const char* name, const char* help) {
    return *app.add_subcommand(name, help)->callback([&options, command] { options.command = command; });
}

void add_commands(CLI::App& app, Options& options) {
    CLI::App& devices = add_command(app, options, Command::devices, "devices", "List devices and try each route");
    add(devices, "--json", "F", "Also write the list as JSON", store_output(options.json));

    CLI::App& params = add_command(app, options, Command::params, "params", "List a simulation's parameters");
    add(params, "simulation", "NAME|FILE", "Whose parameters to list",
        [&](const std::string& word) { take_subject(word, options.scene); });
    params.add_flag("--markdown", options.markdown, "Instead, every simulation's, as a page of tables");
    params.require_option(1);

    CLI::App& bench = add_command(app, options, Command::bench, "bench", "Time the kernels, routes and scenes");
    add(bench, "filter", "TEXT", "Only names that contain this; commas separate several", store(options.bench_filter));
    add_scene_options(bench, options);
    add_machine_options(bench, options);
    add(bench, "--json", "F", "Also write the results as JSON", store_output(options.json));

    CLI::App& sweep = add_command(app, options, Command::sweep, "sweep", "Time a scene across values");
    add_run_options(sweep, options);
    add_each(sweep, "--over", "NAME=A,B,C", "A parameter, a kernel's work-group size, interop, order, device or size",
             [&](const std::string& text) { options.swept.push_back(SweepAxis::parse(text)); })
        ->required();
    add(sweep, "--csv", "F", "Also write a row for each combination", store_output(options.csv));

    CLI::App& check =
        add_command(app, options, Command::check, "check", "Find a sketch's races and stray accesses; needs Oclgrind");
    add(check, "sketch", "FILE", "The sketch to run a small case of", [&](const std::string& word) {
        take_subject(word, options.scene);
    })->required();
    add_settings_option(check, options);

    CLI::App& compare = add_command(app, options, Command::compare, "compare", "Set two timings files side by side");
    add(compare, "before", "BEFORE.csv", "The run to compare against", store(options.before))->required();
    add(compare, "after", "AFTER.csv", "The run to judge", store(options.after))->required();
    add(compare, "--fail-above", "PERCENT", "Exit with 1 if a stage is slower by more than this",
        [&](std::string_view text) {
            options.fail_above =
                parse_amount("--fail-above", text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0)));
        });

    // The build, the shells and the program itself use these, so --help leaves them out.
    add_command(app, options, Command::manual, "manual", "Print the man page").group("");
    CLI::App& complete = add_command(app, options, Command::complete, "complete", "List what could end a line");
    add(*complete.group(""), "line", "TEXT", "A command line, up to the cursor", store(options.line_to_complete));
    CLI::App& probe = *add_command(app, options, Command::probe, "probe", "Try the drivers").group("");
    add(probe, "--drivers", "FOLDER", "", store(options.probe.drivers));
    add(probe, "--index", "N", "",
        [&](const std::string& text) { options.probe.device = parse_whole("--index", text, 0); });
    add(probe, "--findings", "F.json", "", store(options.probe.findings));
    probe.add_flag("--window", options.probe.in_window);
    app.require_subcommand(0, 1);
}

void declare(CLI::App& app, Options& options) {
    app.name("kernelarium")->description(KERNELARIUM_DESCRIPTION);
    app.set_version_flag("--version", "Kernelarium " KERNELARIUM_VERSION);
    add_run_options(app, options);
    add_output_options(app, options);
    add_commands(app, options);
}

Usage usage_of(const CLI::App& app) {
    Usage usage{app.get_name(), app.get_description()};
    for (const CLI::Option* option : app.get_options()) {
        usage.options.push_back({option->get_positional() ? "" : option->get_name(),
                                 option->get_expected_min() > 0 ? option->get_type_name() : "",
                                 option->get_description(), option->get_required()});
    }
    for (const CLI::App* command :
         app.get_subcommands([](const CLI::App* each) { return !each->get_group().empty(); })) {
        usage.commands.push_back(usage_of(*command));
    }
    return usage;
}

} // namespace

Usage describe_usage() {
    Options unused;
    CLI::App app;
    declare(app, unused);
    return usage_of(app);
}

std::optional<Options> parse_options(int argc, const char* const* argv) {
    Options options;
    CLI::App app;
    declare(app, options);
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw InputError("{}. `kernelarium --help` lists the options", error.what());
    }
    if (options.command == Command::run && options.headless && !options.duration.is_fixed()) {
        options.duration.frames = options.writes(OutputFile::Kind::video) ? usual_video_frames : 1;
    }
    // A run of a fixed length is a measurement or a script, and must not depend on what was done before it.
    options.fresh |= options.duration.is_fixed();
    if (options.tour && options.writes(OutputFile::Kind::exported)) {
        throw InputError("--export needs one simulation, and --tour shows several. Leave one of them out");
    }
    std::ranges::stable_sort(options.outputs, {}, &OutputFile::kind);
    return options;
}

} // namespace kernelarium
