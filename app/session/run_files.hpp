#pragma once

#include "engine/scene/recipe.hpp"

namespace kernelarium {

/// A file that the user has asked for.
struct OutputFile {
    /// The first three grow as the run goes. The others are written at its end, in this order, or in every frame if
    /// their name is numbered. An export is last because its side files give way to the rest.
    enum class Kind { timings, trace, video, scene, preset, stats, screenshot, dump, exported, report };

    Kind kind;
    Path path;
    std::string buffer; ///< For a dump.

    bool grows() const { return kind <= Kind::video; }
};

/// All the files that a run reads and writes, side files included.
class RunFiles {
public:
    void add_input(const Path& path);
    /// It may be the name of a built-in one, or empty.
    void add_preset(const Path& preset);
    void add_inputs(const Recipe& recipe);
    /// Throws InputError if one would replace an input, another output, or a file that the user has not named.
    /// Exports are of `exported`. `frames` limits numbered ones.
    void add_outputs(const std::vector<OutputFile>& outputs, const Recipe& exported,
                     std::optional<int64_t> frames = {});

private:
    void add_output(const Path& path, bool may_replace_input);
    void add_side_file(const SideFile& names, const Path& owner, bool may_replace_input) const;
    void require_no_input(const Path& path, const Path& owner) const;

    std::map<std::string, Path> inputs_; ///< These two are by identity_of().
    std::map<std::string, Path> outputs_;
};

} // namespace kernelarium
