#include "app/session/sweep.hpp"

#include "engine/core/arithmetic.hpp"
#include "engine/core/clock.hpp"
#include "engine/core/progress.hpp"
#include "engine/gpu/compute/failure.hpp"
#include "engine/platform/process.hpp"

#include <fmt/format.h>

#include <bit>
#include <iomanip>
#include <ranges>
#include <sstream>

namespace kernelarium {

namespace {

constexpr int64_t usual_timed_frames = 100;
constexpr int64_t warm_up_frames = 20;

/// A spreadsheet would take text that starts as a formula does for one.
std::string as_cell(std::string text) {
    if (text.find_first_of("=+-@\t\r") == 0 && !parse_number<double>(text)) {
        text.insert(0, "'");
    }
    if (text.find_first_of(",;\"\r\n") == std::string::npos) {
        return text;
    }
    std::ostringstream cell;
    cell << std::quoted(text, '"', '"');
    return cell.str();
}

std::string format_row(const Sweep::Row& row) {
    std::string line;
    for (const std::string& value : row.values) {
        line += as_cell(value) + ",";
    }
    const Distribution& frame = row.times.frame_ms;
    for (const double ms : {frame.median(), row.median_ms(Stage::compute), row.median_ms(Stage::draw),
                            row.median_ms(Stage::interop), frame.percentile(10), frame.percentile(90)}) {
        line += row.problem.empty() ? fmt::format("{:.4f},", ms) : ",";
    }
    return fmt::format("{}{},{}\n", line, frame.count(), as_cell(row.problem));
}

/// A scene with a context of its own, so that nothing is left from the combination before.
struct TimedScene {
    TimedScene(DeviceCatalog& catalog, const Sweep::Base& base, const std::vector<Setting>& settings)
        : kernel_files(edited(base.edits)), gpu(catalog.choose(std::to_string(base.device)), base.route, kernel_files),
          scene(gpu, base.recipe_with(settings)), size(base.size) {
        gpu.interop.set_order(base.order.value_or(gpu.usual_order()));
        const Watchdog::Watch watching(users_sketch(), false);
        scene.step(0, size); // Some kernels are made at their first use.
    }

    static std::shared_ptr<KernelFiles> edited(const Sources& edits) {
        auto files = built_in_kernels();
        files->edits = edits;
        return files;
    }

    std::string users_sketch() const { return scene.recipe().has_users_sketch() ? scene.recipe().sketch.name : ""; }

    void frame() {
        const Watchdog::Watch watching(users_sketch(), false);

        runner.frame(scene, {.size = size, .seconds = step_seconds}, 1,
                     {.output = runner.offscreen(size).output, .is_unread = true});
    }

    std::shared_ptr<KernelFiles> kernel_files;
    GpuContext gpu;
    FrameRunner runner{gpu};
    Scene scene;
    glm::ivec2 size;
};

} // namespace

Sweep::Base Sweep::Base::from(Scenes& scenes, glm::ivec2 size) {
    Base base{.recipe_with =
                  [recipe = scenes.shown().recipe_at(scenes.shown().params().tier())](const auto& settings) {
                      Recipe changed = recipe;
                      apply_settings(settings, changed.params);
                      return changed;
                  },
              .device = scenes.gpu().device.info().index,
              .route = scenes.gpu().interop.route(),
              .order = scenes.gpu().interop.order(),
              .size = size,
              .edits = scenes.kernel_files().edits};
    for (const auto& [kernel, group] : scenes.kernel_files().group_sizes) {
        base.group_sizes[kernel] = group->current;
    }
    return base;
}

Sweep::Sweep(DeviceCatalog& catalog, Base base, std::vector<SweepAxis> axes, Duration each)
    : catalog_(catalog), base_(std::move(base)), axes_(std::move(axes)),
      each_(each.is_fixed() ? each : Duration{usual_timed_frames}) {
    if (combinations() > most_combinations) {
        throw InputError("a sweep is limited to {} combinations. Give fewer values", most_combinations);
    }
    for (const SweepAxis& axis : axes_) {
        if (std::ranges::count(axes_, axis.name, &SweepAxis::name) > 1) {
            throw InputError("{} is swept twice. Give all its values at once", axis.name);
        }
    }
    require_kernels();
    for (const auto& [name, values] : axes_) {
        for (const std::string& value : values) {
            Combination unused;
            apply(name, value, unused);
        }
    }
}

size_t Sweep::combinations() const {
    size_t count = 1;
    for (const SweepAxis& axis : axes_) {
        count = std::min(count * axis.values.size(), most_combinations + 1);
    }
    return count;
}

// Which kernels a scene has shows only once it is made.
void Sweep::require_kernels() {
    std::optional<std::vector<std::string>> kernels;
    for (const auto& [name, values] : axes_) {
        if (std::ranges::count(schema_, name, &Parameter::name) + std::ranges::count(machine_names, name) > 0) {
            continue;
        }
        if (!kernels) {
            const TimedScene first(catalog_, base_, {});
            std::ranges::copy(first.kernel_files->group_sizes | std::views::keys,
                              std::back_inserter(kernels.emplace()));
        }
        if (std::ranges::count(*kernels, name) == 0) {
            throw InputError(
                "cannot sweep '{}'. Name a parameter, {}, or one of the kernels that take any work-group size: {}",
                name, fmt::join(machine_names, ", "), list_alternatives(*kernels));
        }
    }
}

void Sweep::apply(const std::string& name, const std::string& value, Combination& to) const {
    if (const auto parameter = std::ranges::find(schema_, name, &Parameter::name); parameter != schema_.end()) {
        parameter->parse(value);
        to.settings.push_back({name, value});
    } else if (name == "interop") {
        to.base.route = parse_choice(name, value, all_routes);
    } else if (name == "order") {
        to.base.order = parse_choice(name, value, all_orders);
    } else if (name == "size") {
        to.base.size = parse_size(name, value);
    } else if (name == "device") {
        to.base.device = catalog_.choose(value).info.index;
        if (std::ranges::count(axes_, "interop", &SweepAxis::name) == 0) {
            to.base.route.reset(); // Each takes its own best.
        }
    } else if (const auto size = parse_number<size_t>(value); size && std::has_single_bit(*size)) {
        to.group_sizes[name] = *size;
    } else {
        throw InputError("a work-group size of {} must be a power of two, not '{}'", name, value);
    }
}

// The last axis changes fastest.
std::vector<std::string> Sweep::values_at(size_t index) const {
    std::vector<std::string> values;
    for (const SweepAxis& axis : axes_ | std::views::reverse) {
        values.insert(values.begin(), axis.values[index % axis.values.size()]);
        index /= axis.values.size();
    }
    return values;
}

Summary Sweep::time(const Combination& combination, size_t index) {
    TimedScene timed(catalog_, combination.base, combination.settings);
    auto& groups = timed.kernel_files->group_sizes;
    for (const auto& [kernel, group] : groups) {
        group->current =
            base_.group_sizes.contains(kernel) ? std::min(base_.group_sizes.at(kernel), group->most) : group->current;
    }
    for (const auto& [kernel, size] : combination.group_sizes) {
        if (!groups.contains(kernel) || size > groups.at(kernel)->most) {
            throw InputError("{} does not run here with work-groups of {}", kernel, size);
        }
        groups.at(kernel)->current = size;
    }
    const std::string activity = fmt::format("Timing {} of {}", index + 1, combinations());
    const auto run_frames = [&](const Duration& duration) {
        Summary times;
        const auto add = std::bind_front(&Summary::add, &times);
        timed.runner.profiler().skip_idle_time();
        int64_t frames = 0;
        for (const double start = now(); frames == 0 || !duration.is_reached(frames, now() - start); ++frames) {
            is_interrupted() ? throw Cancelled() : checkpoint(activity, static_cast<double>(index) / combinations());
            timed.frame();
            std::ranges::for_each(timed.runner.profiler().take_finished(), add);
        }
        std::ranges::for_each(timed.runner.profiler().take_all(), add);
        return times;
    };
    // An even number, so that no pair of frames lies across its end.
    run_frames({round_up<int64_t>(std::clamp<int64_t>(each_.frames.value_or(warm_up_frames), 1, warm_up_frames), 2)});
    return run_frames(each_);
}

void Sweep::run(const Path& csv, const std::function<void(const Row&)>& on_row) {
    std::optional<GrowingFile> file;
    if (!csv.empty()) {
        file.emplace(csv,
                     fmt::format("{},frame_ms,compute_ms,draw_ms,interop_ms,frame_p10_ms,frame_p90_ms,frames,problem\n",
                                 fmt::join(axes_ | std::views::transform(&SweepAxis::name), ",")));
    }
    for (size_t index = 0; index < combinations(); ++index) {
        Row row{values_at(index)};
        try {
            Combination combination{base_};
            for (size_t axis = 0; axis < axes_.size(); ++axis) {
                apply(axes_[axis].name, row.values[axis], combination);
            }
            row.times = time(combination, index);
        } catch (const Error& failure) {
            row.problem = describe_failure(failure);
        }
        if (file) {
            file->add(format_row(row));
            file->flush();
        }
        on_row(row);
    }
}

} // namespace kernelarium
