#include "tests/support/command.hpp"

#include "engine/platform/process.hpp"

#include <nlohmann/json.hpp>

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

CommandResult run_app(const std::vector<std::string>& arguments, std::vector<std::string> environment) {
    environment.insert(environment.begin(), "env");
    environment.push_back(app_path());
    environment.insert(environment.end(), arguments.begin(), arguments.end());
    return run_command(environment);
}

std::string preloading(const std::string& stand_in) {
    const Path library = Path(app_path()).replace_filename("lib" + stand_in + ".so");
    const char* others = std::getenv("LD_PRELOAD");
    return exists(library) ? fmt::format("LD_PRELOAD={} {}", library.string(), others != nullptr ? others : "") : "";
}

Json read_json(const Path& path) {
    return Json::parse(read_file(path, 1 << 24));
}

} // namespace kernelarium::test
