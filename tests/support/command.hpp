#pragma once

#include <string>
#include <vector>

namespace kernelarium::test {

struct CommandResult {
    int status;
    std::string output;
    std::string errors;
};

/// Runs a program from the PATH to its end, with no shell in between.
CommandResult run_command(const std::vector<std::string>& words);

/// Whether an outside program, such as bgolly, is on the PATH.
bool is_installed(const std::string& program);

/// The kernelarium binary, which is built beside the tests.
std::string app_path();

} // namespace kernelarium::test
