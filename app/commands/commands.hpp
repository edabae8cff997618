#pragma once

#include "app/options.hpp"

namespace kernelarium {

/// Each of these throws if it fails.
void run_in_window(const Options& options);
void run_headless(const Options& options);
void list_devices_and_routes(const Options& options);
void list_parameters(const Options& options);
void run_benchmarks(const Options& options);
void compare_runs(const Options& options);
void print_manual();
void complete_line(std::string_view line);

} // namespace kernelarium
