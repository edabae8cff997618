#pragma once

#include "engine/core/json.hpp"
#include "engine/platform/files.hpp"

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

/// Runs that. `environment` is words for env(1).
CommandResult run_app(const std::vector<std::string>& arguments, std::vector<std::string> environment = {});

/// The word for env(1) that loads one of tests/stand_ins/ into the app. Empty if that has not been built.
std::string preloading(const std::string& stand_in);

Json read_json(const Path& path);

} // namespace kernelarium::test
