#include "app/window/file_dialog.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

namespace kernelarium {

FileDialog::FileDialog(const std::string& title, const std::vector<std::string>& endings, const Path& suggestion,
                       Handler on_choice)
    : on_choice_(std::move(on_choice)) {
    std::string filter = "--file-filter=Supported files |";
    for (const std::string& ending : endings) {
        filter += fmt::format(" *{} *{}", ending, uppercase(ending));
    }
    std::vector<std::string> words{"zenity", "--file-selection", "--title=" + title, filter,
                                   "--file-filter=All files | *"};
    if (!suggestion.empty()) {
        words.insert(words.end(), {"--save", "--confirm-overwrite", "--filename=" + suggestion.string()});
    }
    std::vector<char*> arguments(words.size() + 1);
    for (size_t i = 0; i < words.size(); ++i) {
        arguments[i] = words[i].data();
    }

    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) != 0) {
        throw Error("cannot open a file dialog: {}", std::strerror(errno));
    }
    posix_spawn_file_actions_t redirection;
    posix_spawn_file_actions_init(&redirection);
    posix_spawn_file_actions_adddup2(&redirection, ends[1], STDOUT_FILENO);
    const int error = posix_spawnp(&process_, arguments[0], &redirection, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&redirection);
    close(ends[1]);
    if (error != 0) {
        close(ends[0]);
        throw Error("file dialogs need zenity. Install it, drop a file on the window, or use the command line");
    }
    output_ = ends[0];
}

FileDialog::~FileDialog() {
    close(output_);
    kill(process_, SIGTERM);
    waitpid(process_, nullptr, 0);
}

std::optional<std::function<void()>> FileDialog::poll() {
    std::array<char, 4096> bytes{};
    ssize_t count = 0;
    while ((count = read(output_, bytes.data(), bytes.size())) > 0) {
        answer_.append(bytes.data(), count);
    }
    if (count < 0) {
        return std::nullopt;
    }
    return [answer = answer_, on_choice = on_choice_] {
        if (answer.ends_with('\n')) {
            on_choice(answer.substr(0, answer.size() - 1));
        }
    };
}

} // namespace kernelarium
