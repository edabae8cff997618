#pragma once

#include "app/session/options.hpp"

namespace kernelarium {

/// Nothing if the command line only asked for help or the version, which this prints. Throws InputError.
std::optional<Options> parse_options(int argc, const char* const* argv);

/// Each of these throws if it fails.
[[noreturn]] void run_probe(const Probe& probe);
void run_headless(const Options& options);
void list_devices_and_routes(const Options& options);
void list_parameters(const Options& options);
void run_benchmarks(const Options& options);
void run_sweep(const Options& options);
void check_sketch(const Options& options);
void compare_runs(const Options& options);
void print_manual();
void complete_line(std::string_view line);

} // namespace kernelarium
