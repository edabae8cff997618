#include "app/session/source_editor.hpp"

#include "engine/assets/assets.hpp"
#include "engine/core/clock.hpp"

namespace kernelarium {

namespace {

constexpr double seconds_between_drafts = 1;
constexpr double seconds_between_disk_looks = 0.2;

std::optional<std::string> read_if_there(const Path& path) {
    return std::filesystem::exists(path) ? std::optional(read_file(path, 2 * max_sketch_bytes)) : std::nullopt;
}

} // namespace

void SourceEditor::follow(const KernelReloader& reloader) {
    const std::vector<SourceFile>& files = reloader.files();
    const auto current = std::ranges::find(files, running_.name, &SourceFile::name);
    if (first_file_ != files.front().name || current == files.end()) {
        open(reloader, files.front());
        first_file_ = files.front().name;
        return;
    }
    running_.text = current->text;
    if (now() - looked_at_ > seconds_between_disk_looks) {
        look_at_disk(reloader);
    }
}

void SourceEditor::open(const KernelReloader& reloader, const SourceFile& file) {
    keep_draft();
    const Path draft_path = reloader.path_of(
        fmt::format("drafts/{:016x}-{}", std::hash<std::string>{}(file.name), Path(file.name).filename().string()));
    const auto on_disk = reloader.read_from_disk(file.name);
    drafted_ = read_if_there(draft_path);
    draft_path_ = draft_path;
    running_ = file;
    on_disk_ = on_disk.value_or("");
    load(on_disk.value_or(file.text));
    if (drafted_ && *drafted_ != text_) {
        text_ = *drafted_;
        base_ = read_if_there(base_path()).value_or("");
    }
}

void SourceEditor::load(const std::string& text) {
    text_ = base_ = text;
    ++loads_;
}

void SourceEditor::look_at_disk(const KernelReloader& reloader) {
    looked_at_ = now();
    on_disk_ = reloader.read_from_disk(running_.name).value_or("");
    if (on_disk_ == text_ && !on_disk_.empty()) {
        base_ = text_;
    } else if (text_ == base_ && !on_disk_.empty()) { // Some editors empty a file for a moment while they save.
        load(on_disk_);
    }
}

bool SourceEditor::has_conflict() const {
    return !on_disk_.empty() && on_disk_ != base_ && on_disk_ != text_;
}

void SourceEditor::keep_draft() {
    drafted_at_ = now();
    if (text_ == base_ && drafted_) {
        std::filesystem::remove(draft_path_);
        std::filesystem::remove(base_path());
        drafted_.reset();
    } else if (text_ != base_ && text_ != drafted_) {
        write_with_folders(base_path(), base_);
        write_file(draft_path_, text_);
        drafted_ = text_;
    }
}

void SourceEditor::keep_draft_when_due() {
    if (now() - drafted_at_ > seconds_between_drafts) {
        keep_draft();
    }
}

void SourceEditor::save(KernelReloader& reloader) {
    look_at_disk(reloader);
    if (has_conflict()) {
        throw InputError("the code was not saved, because its file has changed on disk. Choose a version above it");
    }
    reloader.save(running_.name, text_);
    on_disk_ = base_ = text_;
    keep_draft();
}

Path SourceEditor::keep_beside(const KernelReloader& reloader, const char* suffix, const std::string& text) const {
    Path path = unused_name(reloader.path_of(running_.name) += suffix);
    write_with_folders(path, text);
    return path;
}

Path SourceEditor::keep_mine(KernelReloader& reloader) {
    look_at_disk(reloader);
    Path theirs = keep_beside(reloader, ".theirs", on_disk_);
    base_ = on_disk_;
    save(reloader);
    return theirs;
}

Path SourceEditor::take_theirs(const KernelReloader& reloader) {
    Path mine = keep_beside(reloader, ".mine", text_);
    load(on_disk_);
    keep_draft();
    return mine;
}

Path SourceEditor::revert(KernelReloader& reloader) {
    const auto built_in = find_asset(running_.name);
    if (built_in) {
        reloader.revert(running_.name);
    }
    Path unsaved = text_ != base_ ? keep_beside(reloader, ".reverted", text_) : Path();
    on_disk_ = reloader.read_from_disk(running_.name).value_or("");
    load(built_in.value_or(on_disk_.empty() ? running_.text : on_disk_));
    keep_draft();
    return unsaved;
}

} // namespace kernelarium
