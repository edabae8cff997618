#include "tests/support/command.hpp"

#include "engine/core/temporary_folder.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace kernelarium::test {

CommandResult run_command(const std::vector<std::string>& words) {
    constexpr int not_found = 127;
    constexpr size_t max_output = 1 << 26;
    const TemporaryFolder scratch;
    posix_spawn_file_actions_t redirections;
    posix_spawn_file_actions_init(&redirections);
    posix_spawn_file_actions_addopen(&redirections, STDOUT_FILENO, (scratch / "out").c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&redirections, STDERR_FILENO, (scratch / "err").c_str(), O_WRONLY | O_CREAT, 0600);

    std::vector<char*> arguments(words.size() + 1);
    for (size_t i = 0; i < words.size(); ++i) {
        arguments[i] = const_cast<char*>(words[i].c_str());
    }
    pid_t child = 0;
    const int error = posix_spawnp(&child, arguments[0], &redirections, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&redirections);
    if (error != 0) {
        return {not_found, "", words[0] + " is not installed"};
    }
    int status = 0;
    waitpid(child, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_file(scratch / "out", max_output),
            read_file(scratch / "err", max_output)};
}

bool is_installed(const std::string& program) {
    return run_command({"which", program}).status == 0;
}

std::string app_path() {
    return std::filesystem::read_symlink("/proc/self/exe").replace_filename("kernelarium");
}

} // namespace kernelarium::test
