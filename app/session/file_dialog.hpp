#pragma once

#include "engine/platform/files.hpp"
#include "engine/platform/process.hpp"

namespace kernelarium {

/// The desktop's Open or Save dialog, shown by zenity in its own process so that the picture keeps moving.
class FileDialog {
public:
    /// A `suggestion` makes it a Save dialog. Throws if zenity is not installed.
    FileDialog(const std::string& title, const std::vector<std::string>& endings, const Path& suggestion);

    /// Nothing while the dialog is open. Then the file, which is empty if the user cancelled.
    std::optional<Path> answer();

private:
    std::vector<std::string> words_;
    std::optional<Process> zenity_;
};

} // namespace kernelarium
