// Runs a sketch on Oclgrind, a simulated device, in a child process. That cannot share a process with Mesa's OpenGL.

#include "app/cli/commands.hpp"
#include "engine/assets/kernel_files.hpp"
#include "engine/platform/process.hpp"
#include "engine/platform/temporary_folder.hpp"

#include <fmt/format.h>

#include <regex>
#include <set>
#include <sstream>

namespace kernelarium {

namespace {

constexpr const char* inside_variable = "KERNELARIUM_IS_ON_OCLGRIND";

/// A report starts with what was found, and indents the rest, in which it names the lines.
std::set<std::pair<int, std::string>> findings_in(std::string_view log) {
    static const std::regex address(" at (\\w+) memory address 0x\\w+");
    static const std::regex place("At line ([0-9]{1,9}) .*of (.*):");
    std::set<std::pair<int, std::string>> findings;
    std::string finding;
    std::istringstream lines{std::string(log)};
    for (std::string line; std::getline(lines, line);) {
        if (std::smatch match; std::regex_search(line, match, place)) {
            findings.emplace(std::stoi(match[1]),
                             fmt::format("{}:{}: {}", Path(match[2]).filename().string(), match[1].str(), finding));
        } else if (!line.empty() && std::isupper(static_cast<unsigned char>(line[0])) != 0) {
            finding = std::regex_replace(line, address, " in $1 memory");
        }
    }
    if (findings.empty() && !finding.empty()) {
        findings.emplace(0, finding);
    }
    return findings;
}

} // namespace

void check_sketch(const Options& options) {
    if (options.scene.sketch.empty()) {
        throw InputError("check needs a sketch, whose name ends in .cl");
    }
    const Recipe recipe = Recipe::from(options.scene, Tier::cpu);
    if (std::getenv(inside_variable) != nullptr) {
        Device device(list_devices().front(), built_in_kernels());
        return recipe.type->run_small_case(device, recipe);
    }
    const TemporaryFolder scratch;
    setenv(inside_variable, "1", 1);
    setenv("XDG_CACHE_HOME", scratch.path().c_str(), 1); // A cached program has lost its lines.
    std::vector<std::string> words{
        "oclgrind", "--data-races",    "--log", scratch / "log", std::filesystem::read_symlink("/proc/self/exe"),
        "check",    recipe.sketch.name};
    for (const Setting& setting : options.scene.settings) {
        words.insert(words.end(), {"--set", setting.name + "=" + setting.value});
    }
    catch_interruptions();
    Process child(words);
    while (!child.status()) {
        is_interrupted() ? throw Error("the check was interrupted. --set can make its sizes smaller")
                         : std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    const auto findings = findings_in(exists(scratch / "log") ? read_file(scratch / "log", 1 << 28) : "");
    for (const auto& [line, finding] : findings) {
        fmt::print("{}\n", finding);
    }
    std::fflush(stdout);
    if (!findings.empty()) {
        throw Error("Oclgrind found a race or a stray access");
    }
    if (child.status() != 0) {
        throw InputError("it did not run on Oclgrind:\n{}", trim(child.errors()));
    }
    fmt::print("Oclgrind found no races and no stray accesses.\n");
}

} // namespace kernelarium
