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
        if (const auto options = parse_options(argc, argv)) {
            run(*options);
        }
        return 0;
    } catch (const std::exception& failure) {
        std::cerr << "kernelarium: " << describe_failure(failure) << '\n';
        return dynamic_cast<const InputError*>(&failure) != nullptr ? 2 : 1;
    }
}
