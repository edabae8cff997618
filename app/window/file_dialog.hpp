#pragma once

#include "engine/core/files.hpp"

#include <optional>
#include <vector>

namespace kernelarium {

/// The desktop's Open or Save dialog, shown by zenity in its own process so that the picture keeps moving.
class FileDialog {
public:
    using Handler = std::function<void(const Path&)>;

    /// A `suggestion` makes it a Save dialog. Throws if zenity is not installed.
    FileDialog(const std::string& title, const std::vector<std::string>& endings, const Path& suggestion,
               Handler on_choice);
    ~FileDialog();
    FileDialog(const FileDialog&) = delete;
    FileDialog& operator=(const FileDialog&) = delete;

    /// Nothing while the dialog is open. Then what to do about the answer, which is nothing if the user cancelled.
    std::optional<std::function<void()>> poll();

private:
    Handler on_choice_;
    int process_ = 0;
    int output_ = -1;
    std::string answer_;
};

} // namespace kernelarium
