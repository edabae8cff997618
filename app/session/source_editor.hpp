#pragma once

#include "engine/scene/kernel_reloader.hpp"

namespace kernelarium {

/// The text in the source panel, and how it stands with the file on disk. Nothing here discards text: whichever
/// version gives way is kept beside the file. A call that throws has lost nothing.
class SourceEditor {
public:
    /// Call this in each frame that shows it. It follows the scene's files, and saves made by other editors.
    void follow(const KernelReloader& reloader);
    /// With its draft if it has one, or else as it is on disk, or else as it runs.
    void open(const KernelReloader& reloader, const SourceFile& file);

    /// The file, with the text that is running.
    const SourceFile& running() const { return running_; }
    std::string& text() { return text_; }
    /// Changes whenever the text is replaced other than by typing.
    int loads() const { return loads_; }
    /// Whether the file has changed on disk since the unsaved text was begun.
    bool has_conflict() const;

    /// Stores unsaved text for a later run: at once, or at most every second.
    void keep_draft();
    void keep_draft_when_due();

    /// Writes the file and builds it, unless that would replace another editor's changes.
    void save(KernelReloader& reloader);
    /// These end a conflict, and return where the other version is.
    Path keep_mine(KernelReloader& reloader);
    Path take_theirs(const KernelReloader& reloader);
    /// To the built-in text, or for a user's own file to what is on disk. Returns where unsaved text is, if any was.
    Path revert(KernelReloader& reloader);

private:
    void look_at_disk(const KernelReloader& reloader);
    void load(const std::string& text);
    Path keep_beside(const KernelReloader& reloader, const char* suffix, const std::string& text) const;
    Path base_path() const { return Path(draft_path_) += ".base"; }

    std::string first_file_; ///< When this changes, another simulation or sketch is running.
    SourceFile running_;
    std::string text_;
    std::string base_;    ///< What the text was begun from.
    std::string on_disk_; ///< At the last look. Empty if there is no file.
    Path draft_path_;
    std::optional<std::string> drafted_;
    double drafted_at_ = 0;
    double looked_at_ = 0;
    int loads_ = 0;
};

} // namespace kernelarium
