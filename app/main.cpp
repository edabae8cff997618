#include "app/commands/commands.hpp"
#include "engine/compute/failure.hpp"
#include "engine/core/error.hpp"

#include <iostream>

namespace kernelarium {

namespace {

void run(const Options& options) {
    switch (options.command) {
    case Command::run:
        return options.headless ? run_headless(options) : run_in_window(options);
    case Command::devices:
        return list_devices_and_routes(options);
    case Command::params:
        return list_parameters(options);
    case Command::bench:
        return run_benchmarks(options);
    case Command::compare:
        return compare_runs(options);
    }
}

} // namespace

} // namespace kernelarium

int main(int argc, char** argv) {
    using namespace kernelarium;
    try {
        if (const auto options = parse_options(argc, argv)) {
            run(*options);
        }
        return 0;
    } catch (const std::exception& failure) {
        std::cerr << "kernelarium: " << describe_failure(failure) << '\n';
        return dynamic_cast<const InputError*>(&failure) != nullptr ? 2 : 1;
    }
}
