#pragma once

#include "engine/scene/rebuild.hpp"

namespace kernelarium {

/// Keeps the running scene in step with its kernel files, whether they are saved from the panel or from any editor.
/// Only a save made while it watches is ever built, so code that crashed an earlier run never starts by itself.
class KernelReloader {
public:
    /// Edits of built-in files are kept under `folder`.
    KernelReloader(Device& device, KernelFiles& kernel_files, Path folder)
        : device_(device), kernel_files_(kernel_files), folder_(std::move(folder)) {}

    /// Calls what it is given, perhaps on another thread. That makes new kernels' first launches, which can be slow.
    using Launcher = std::function<void(const std::function<void()>&)>;

    /// Call this between frames. True when a build has just ended, well or badly.
    bool watch(
        Scene& scene, const Launcher& launcher = [](const auto& launch) { launch(); });

    /// Makes the first build as quick as the rest. Only the first call does anything.
    void expect_edits();

    /// The scene's own files first, as they are running.
    const std::vector<SourceFile>& files() const { return files_; }
    Path path_of(const std::string& name) const;
    bool is_building() const { return rebuild_.has_value() || !waiting_.empty(); }
    /// Why the last build failed; empty if it did not.
    const std::string& problem() const { return problem_; }

    std::optional<std::string> read_from_disk(const std::string& name) const;
    /// Writes the file, and then builds it.
    void save(const std::string& name, const std::string& text);
    /// Goes back to a built-in file's own text. The edited file is kept under another name.
    void revert(const std::string& name);
    /// Writes those of the scene's files that are not on disk yet, for another editor.
    void write_out();

    /// A new file in the folder, with this text.
    Path create_sketch(std::string_view text) const;

private:
    void list_files(const Scene& scene);
    void notice_changes();
    bool advance_build(Scene& scene, const Launcher& launcher);

    Device& device_;
    KernelFiles& kernel_files_;
    Path folder_;
    std::vector<SourceFile> files_;
    Sources on_disk_; ///< At the last look.
    const SimulationType* watched_type_ = nullptr;
    std::string watched_sketch_;
    double looked_at_ = 0;
    Sources waiting_; ///< Saved since the last build began.
    Sources unbuilt_; ///< Saved, and not running: fixing one file must bring in the others too.
    std::future<void> warm_up_;
    std::optional<Rebuild> rebuild_;
    std::string problem_;
};

} // namespace kernelarium
