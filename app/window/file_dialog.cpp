#include "app/window/file_dialog.hpp"

#include "engine/core/text.hpp"

namespace kernelarium {

namespace {

Process start_zenity(const std::string& title, const std::vector<std::string>& endings, const Path& suggestion) {
    std::string filter = "--file-filter=Supported files |";
    for (const std::string& ending : endings) {
        filter += fmt::format(" *{} *{}", ending, uppercase(ending));
    }
    std::vector<std::string> words{"zenity", "--file-selection", "--title=" + title, filter,
                                   "--file-filter=All files | *"};
    if (!suggestion.empty()) {
        words.insert(words.end(), {"--save", "--confirm-overwrite", "--filename=" + suggestion.string()});
    }
    try {
        return Process(words);
    } catch (const NotInstalled&) {
        throw Error("file dialogs need zenity. Install it, drop a file on the window, or use the command line");
    }
}

} // namespace

FileDialog::FileDialog(const std::string& title, const std::vector<std::string>& endings, const Path& suggestion)
    : zenity_(start_zenity(title, endings, suggestion)) {}

std::optional<Path> FileDialog::answer() {
    if (!zenity_.status()) {
        return std::nullopt;
    }
    const std::string line = zenity_.output();
    return line.ends_with('\n') ? line.substr(0, line.size() - 1) : "";
}

} // namespace kernelarium
