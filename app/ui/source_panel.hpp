#pragma once

#include "app/session/files.hpp"

#include <imgui.h>

namespace kernelarium::ui {

/// An editor for the running simulation's kernels.
class SourcePanel {
public:
    void show(Session& session, Files& files, ImVec2 position, ImVec2 size);
    /// Stores what has been typed and not saved. It is also done every second, in case the next build crashes.
    void keep_draft(Session& session);

private:
    void open(Session& session, const SourceFile& file);
    void show_buttons(Session& session, Files& files);
    void show_editor(Session& session, float height);
    void save(Session& session);

    std::string first_file_; ///< When this changes, another simulation or sketch is running.
    SourceFile running_;
    std::string text_;
    bool is_unsaved_ = false;
    bool needs_draft_ = false;
    double drafted_at_ = 0;
    int loads_ = 0; ///< Part of the editor's identity: ImGui ignores a new text while one is being typed in.
};

} // namespace kernelarium::ui
