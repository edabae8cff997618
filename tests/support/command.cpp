#include "tests/support/command.hpp"

#include "engine/core/process.hpp"

#include <filesystem>

namespace kernelarium::test {

CommandResult run_command(const std::vector<std::string>& words) {
    constexpr int not_found = 127;
    try {
        Process process(words);
        return {process.wait(), process.output(), process.errors()};
    } catch (const NotInstalled& missing) {
        return {not_found, "", missing.what()};
    }
}

bool is_installed(const std::string& program) {
    return run_command({"which", program}).status == 0;
}

std::string app_path() {
    return std::filesystem::read_symlink("/proc/self/exe").replace_filename("kernelarium");
}

} // namespace kernelarium::test
