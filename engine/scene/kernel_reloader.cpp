#include "engine/scene/kernel_reloader.hpp"

#include "engine/assets/assets.hpp"
#include "engine/core/clock.hpp"
#include "engine/core/error.hpp"
#include "engine/gpu/compute/failure.hpp"
#include "engine/scene/registry.hpp"

namespace kernelarium {

namespace fs = std::filesystem;

namespace {

constexpr double seconds_between_looks = 0.1;

} // namespace

Path KernelReloader::path_of(const std::string& name) const {
    return folder_ / name; // A full path stays as it is.
}

std::optional<std::string> KernelReloader::read_from_disk(const std::string& name) const {
    return fs::exists(path_of(name)) ? std::optional(read_file(path_of(name), max_sketch_bytes)) : std::nullopt;
}

void KernelReloader::save(const std::string& name, const std::string& text) {
    write_with_folders(path_of(name), text);
    on_disk_[name] = text;
    waiting_[name] = text;
}

void KernelReloader::revert(const std::string& name) {
    if (read_from_disk(name).value_or(std::string(asset(name))) != asset(name)) {
        fs::rename(path_of(name), unused_name(path_of(name) += ".reverted")); // One wrong click must not lose the work.
    }
    waiting_[name] = asset(name);
}

void KernelReloader::write_out() {
    for (const SourceFile& file : files_) {
        if (!fs::exists(path_of(file.name))) {
            write_with_folders(path_of(file.name), file.text);
            on_disk_[file.name] = file.text;
        }
    }
}

Path KernelReloader::create_sketch(std::string_view text) const {
    for (int number = 1;; ++number) {
        if (Path path = folder_ / "sketches" / fmt::format("sketch-{}.cl", number); !fs::exists(path)) {
            write_with_folders(path, text);
            return path;
        }
    }
}

void KernelReloader::expect_edits() {
    if (!warm_up_.valid()) {
        warm_up_ = warm_up_compiler(device_);
    }
}

void KernelReloader::list_files(const Scene& scene) {
    const std::string own_folder = fmt::format("kernels/{}/", scene.type().name);
    const auto is_own = [&](const auto& file) { return file.first.starts_with(own_folder); };
    Sources all;
    for (const auto& program : kernel_files_.live_programs()) {
        if (std::ranges::any_of(program->files, is_own)) {
            all.insert(program->files.begin(), program->files.end());
        }
    }
    const std::string parameters = parameter_file(scene.type());
    all.try_emplace(parameters, *kernel_files_.read(parameters));

    files_.clear();
    for (auto& [name, text] : all) {
        files_.push_back({name, std::move(text)});
    }
    std::ranges::stable_sort(files_, std::greater(), [&](const SourceFile& file) {
        return std::tuple(file.name == watched_sketch_, file.name == parameters, file.name.starts_with(own_folder));
    });
}

// Contents are compared, since two saves can have one time stamp.
void KernelReloader::notice_changes() {
    for (const SourceFile& file : files_) {
        const std::string text = read_from_disk(file.name).value_or("");
        std::string& seen = on_disk_.try_emplace(file.name, text).first->second;
        // Some editors remove a file, or empty it, for a moment while they save.
        if (text != std::exchange(seen, text) && !text.empty()) {
            waiting_[file.name] = text;
        }
    }
}

bool KernelReloader::advance_build(Scene& scene, const Launcher& launcher) {
    if (!rebuild_ && !waiting_.empty()) {
        waiting_.merge(unbuilt_);
        unbuilt_ = std::exchange(waiting_, {});
        rebuild_.emplace(device_, kernel_files_, scene, unbuilt_);
    }
    if (!rebuild_ || !rebuild_->is_ready()) {
        return false;
    }
    const bool is_applied = rebuild_->apply(scene);
    rebuild_.reset();
    if (!is_applied) {
        waiting_.merge(unbuilt_);
        return false;
    }
    launcher([&] { scene.simulation().code_changed(); });
    unbuilt_.clear();
    problem_.clear();
    list_files(scene);
    return true;
}

bool KernelReloader::watch(Scene& scene, const Launcher& launcher) {
    if (watched_type_ != &scene.type() || watched_sketch_ != scene.recipe().sketch.name) {
        watched_type_ = &scene.type();
        watched_sketch_ = scene.recipe().sketch.name;
        rebuild_.reset();
        waiting_.clear();
        unbuilt_.clear();
        problem_.clear();
        looked_at_ = 0;
    }
    try {
        if (now() - looked_at_ > seconds_between_looks) {
            looked_at_ = now();
            list_files(scene);
            notice_changes();
        }
        return advance_build(scene, launcher);
    } catch (const std::exception& failure) {
        rebuild_.reset();
        problem_ = describe_failure(failure);
        return true;
    }
}

} // namespace kernelarium
