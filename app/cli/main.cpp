#include "app/cli/commands.hpp"
#include "app/ui/window_loop.hpp"
#include "engine/core/error.hpp"
#include "engine/gpu/compute/failure.hpp"
#include "engine/platform/temporary_folder.hpp"
#include "engine/scene/registry.hpp"
#include "engine/sims/all.hpp"

#include <unistd.h>

#include <iostream>

namespace kernelarium {

namespace {

/// PoCL hides its device unless it can write a cache, so without a writable home it gets one for this run.
void provide_driver_cache() {
    std::error_code unwritable;
    std::filesystem::create_directories(cache_folder(), unwritable);
    if (access(cache_folder().c_str(), W_OK) != 0) {
        static const TemporaryFolder folder;
        setenv("POCL_CACHE_DIR", folder.path().c_str(), 0);
    }
}

/// The outputs are dropped, since they would replace what the first start has written.
Options after_incident(Options options) {
    if (!options.incident) {
        return options;
    }
    const Path code = options.incident->code;
    const bool is_same_sketch = !options.scene.sketch.empty() && identity_of(options.scene.sketch) == identity_of(code);
    options.scene = is_same_sketch ? options.scene : code.is_absolute() ? SceneRequest{.sketch = code} : SceneRequest();
    options.scene.is_stopped = code.is_absolute();
    options.outputs.clear();
    options.tour = false;
    return options;
}

void run(const Options& options) {
    const Command command = options.command;
    if (command == Command::run || command == Command::devices || command == Command::bench ||
        command == Command::sweep) {
        provide_driver_cache();
    }
    switch (command) {
    case Command::run:
        return options.headless ? run_headless(options) : run_in_window(options);
    case Command::devices:
        return list_devices_and_routes(options);
    case Command::params:
        return list_parameters(options);
    case Command::bench:
        return run_benchmarks(options);
    case Command::sweep:
        return run_sweep(options);
    case Command::check:
        return check_sketch(options);
    case Command::compare:
        return compare_runs(options);
    case Command::manual:
        return print_manual();
    case Command::complete:
        return complete_line(options.line_to_complete);
    case Command::probe:
        run_probe(options.probe);
    }
}

} // namespace

} // namespace kernelarium

int main(int argc, char** argv) {
    using namespace kernelarium;
    try {
        register_simulations(built_in_simulations());
        if (auto options = parse_options(argc, argv)) {
            options->incident = Watchdog::take_incident();
            const bool has_user =
                options->command == Command::run && !options->headless && !options->duration.is_fixed();
            const Watchdog watchdog(has_user ? std::vector<std::string>(argv, argv + argc)
                                             : std::vector<std::string>());
            run(after_incident(*options));
        }
        return 0;
    } catch (const std::exception& failure) {
        std::cerr << "kernelarium: " << describe_failure(failure) << '\n';
        return dynamic_cast<const InputError*>(&failure) != nullptr ? 2 : 1;
    }
}
