#include "app/session/file_dialog.hpp"

#include "engine/core/text.hpp"

namespace kernelarium {

namespace {

constexpr int cancelled = 1;
/// Zenity 3 asks before it replaces a file only with this. Later ones always ask, and 3.91 rejects it.
constexpr const char* confirm_overwrite = "--confirm-overwrite";

} // namespace

FileDialog::FileDialog(const std::string& title, const std::vector<std::string>& endings, const Path& suggestion) {
    std::string filter = "--file-filter=Supported files |";
    for (const std::string& ending : endings) {
        filter += fmt::format(" *{} *{}", ending, uppercase(ending));
    }
    words_ = {"zenity", "--file-selection", "--title=" + title, filter, "--file-filter=All files | *"};
    if (!suggestion.empty()) {
        words_.insert(words_.end(), {"--save", confirm_overwrite, "--filename=" + suggestion.string()});
    }
    try {
        zenity_.emplace(words_);
    } catch (const NotInstalled&) {
        throw Error("file dialogs need zenity. Install it, drop a file on the window, or use the command line");
    }
}

std::optional<Path> FileDialog::answer() {
    const auto status = zenity_->status();
    if (!status) {
        return std::nullopt;
    }
    if (*status <= cancelled) {
        const std::string line = zenity_->output();
        return line.ends_with('\n') ? line.substr(0, line.size() - 1) : "";
    }
    if (std::erase(words_, confirm_overwrite) == 0) {
        throw Error("the file dialog, zenity, failed with status {}: {}", *status, trim(zenity_->errors()));
    }
    zenity_.emplace(words_);
    return std::nullopt;
}

} // namespace kernelarium
