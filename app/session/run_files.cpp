#include "app/session/run_files.hpp"

#include "app/session/recording.hpp"
#include "engine/formats/image/heightmap_description.hpp"
#include "engine/platform/numbered_path.hpp"
#include "engine/scene/registry.hpp"
#include "engine/timing/run.hpp"

#include <set>

namespace kernelarium {

namespace {

using Kind = OutputFile::Kind;

/// Of an endless series, only those files can do harm whose number is in a name that exists or is asked for.
std::set<int64_t> frames_in_question(const NumberedPath& series, const std::vector<OutputFile>& outputs) {
    std::set<int64_t> frames{0};
    for (const Path& file : std::filesystem::directory_iterator(std::filesystem::absolute(series.folder / "."))) {
        frames.insert(series.frame_in(file).value_or(0));
    }
    for (const OutputFile& other : outputs) {
        frames.insert(series.frame_in(other.path).value_or(0));
    }
    return frames;
}

/// Writing a document back is what a user means by that.
bool updates_its_input(const OutputFile& output, const Recipe& exported) {
    const SimulationType& type = *exported.type;
    if (output.kind == Kind::scene) {
        return is_scene_file(std::filesystem::weakly_canonical(output.path));
    }
    return output.kind == Kind::exported && !exported.file.empty() && type.file_parameter.empty() &&
           can_open(type, output.path) && identity_of(output.path) == identity_of(exported.file);
}

} // namespace

void RunFiles::add_input(const Path& path) {
    inputs_[identity_of(path)] = path;
}

void RunFiles::add_preset(const Path& preset) {
    if (std::filesystem::is_regular_file(preset)) {
        add_input(preset);
    }
}

void RunFiles::add_inputs(const Recipe& recipe) {
    for (const Path& path : recipe.files_read()) {
        add_input(path);
    }
}

void RunFiles::add_outputs(const std::vector<OutputFile>& outputs, const Recipe& exported,
                           std::optional<int64_t> frames) {
    std::vector<std::pair<Path, bool>> exports;
    const auto add = [&](const OutputFile& output, bool may_replace_input) {
        add_output(output.path, may_replace_input);
        if (output.kind == Kind::exported && exported.type->files_beside_export != nullptr) {
            exports.emplace_back(output.path, may_replace_input);
        }
        if (output.kind == Kind::timings && !is_stream(output.path)) {
            Recording::require_free_description(output.path);
            add_output(Run::description_path(output.path), false);
        }
    };
    for (const OutputFile& output : outputs) {
        const auto series = NumberedPath::from(output.path);
        if (!series) {
            add(output, updates_its_input(output, exported));
            continue;
        }
        for (const int64_t frame : frames_in_question(*series, outputs)) {
            if (frame < frames.value_or(INT64_MAX)) {
                add({output.kind, series->at(frame)}, false);
            }
        }
    }
    for (const auto& [path, may_replace_input] : exports) {
        for (const SideFile& names : exported.type->files_beside_export(path, exported.params)) {
            add_side_file(names, path, may_replace_input);
        }
    }
}

void RunFiles::require_no_input(const Path& path, const Path& owner) const {
    if (const auto input = inputs_.find(identity_of(path)); input != inputs_.end()) {
        throw InputError("writing {} would replace {}, which this run reads. Choose another name", owner.string(),
                         input->second.string());
    }
}

void RunFiles::add_output(const Path& path, bool may_replace_input) {
    if (is_stream(path) && !std::filesystem::is_regular_file(path)) {
        return;
    }
    if (!may_replace_input) {
        require_no_input(path, path);
    }
    if (const auto heightmap = heightmap_described_by(std::filesystem::weakly_canonical(path))) {
        throw InputError("{} holds the scale of {}, which would be lost. Choose another name", path.string(),
                         heightmap->filename().string());
    }
    if (!is_stream(path) && !outputs_.emplace(identity_of(path), path).second) {
        throw InputError("two outputs would be written to {}. Give each its own name", path.string());
    }
}

// Exports of one scene may share side files, which then are alike.
void RunFiles::add_side_file(const SideFile& names, const Path& owner, bool may_replace_input) const {
    const auto name =
        std::ranges::find_if(names, [&](const Path& each) { return !outputs_.contains(identity_of(each)); });
    if (name == names.end()) {
        throw InputError("two outputs would be written to {}, since that goes with {}. Give each its own name",
                         names.back().string(), owner.string());
    }
    if (!may_replace_input) {
        require_no_input(*name, owner);
    }
}

} // namespace kernelarium
