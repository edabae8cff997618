#include "engine/platform/process.hpp"

#include "engine/core/progress.hpp"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <thread>

namespace kernelarium {

Process::Descriptor::Descriptor(int number) : number_(number) {
    if (number < 0) {
        throw Error("cannot start another program: {}", std::strerror(errno));
    }
}

Process::Descriptor::~Descriptor() {
    close(number_);
}

std::string Process::Descriptor::contents() const {
    struct stat file {};
    fstat(number_, &file);
    std::string bytes(file.st_size, '\0');
    bytes.resize(std::max<ssize_t>(pread(number_, bytes.data(), bytes.size(), 0), 0));
    return bytes;
}

// Its output goes to files in memory, which unlike pipes never fill. Its input is a socket, which unlike a pipe can be
// written without the risk of SIGPIPE.
Process::Process(const std::vector<std::string>& words)
    : output_(memfd_create("output", MFD_CLOEXEC)), errors_(memfd_create("errors", MFD_CLOEXEC)) {
    std::array<int, 2> ends{-1, -1};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
    input_.emplace(ends[0]);
    const Descriptor its_input(ends[1]);

    std::vector<char*> arguments(words.size() + 1);
    for (size_t i = 0; i < words.size(); ++i) {
        arguments[i] = const_cast<char*>(words[i].c_str());
    }
    posix_spawn_file_actions_t redirections;
    posix_spawn_file_actions_init(&redirections);
    posix_spawn_file_actions_adddup2(&redirections, its_input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&redirections, output_, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&redirections, errors_, STDERR_FILENO);
    posix_spawnattr_t own_group;
    posix_spawnattr_init(&own_group);
    posix_spawnattr_setflags(&own_group, POSIX_SPAWN_SETPGROUP);
    const int error = posix_spawnp(&id_, arguments[0], &redirections, &own_group, arguments.data(), environ);
    posix_spawnattr_destroy(&own_group);
    posix_spawn_file_actions_destroy(&redirections);
    if (error == ENOENT) {
        throw NotInstalled("this needs the program {}, which is not installed", words[0]);
    }
    if (error != 0) {
        throw Error("cannot start {}: {}", words[0], std::strerror(error));
    }
}

Process::~Process() {
    if (!status()) {
        kill(-id_, SIGKILL);
        waitpid(id_, nullptr, 0);
    }
}

bool Process::write(std::span<const std::byte> bytes) const {
    while (!bytes.empty()) {
        const ssize_t sent = send(*input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            return false;
        }
        bytes = bytes.subspan(std::max<ssize_t>(sent, 0));
    }
    return true;
}

std::optional<int> Process::status() {
    if (int how = 0; !status_ && waitpid(id_, &how, WNOHANG) != 0) {
        status_ = WIFEXITED(how) ? WEXITSTATUS(how) : 128 + WTERMSIG(how);
    }
    return status_;
}

int Process::wait(std::string_view activity) {
    input_.reset();
    while (!status()) {
        checkpoint(activity);
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return *status_;
}

} // namespace kernelarium
