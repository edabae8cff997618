#pragma once

#include "engine/core/includes.hpp"

#include <CL/opencl.hpp>

namespace kernelarium {

/// A built program with all that is needed to build it again. Its kernels follow when `built` is replaced.
struct LiveProgram {
    /// What the compiler gets in place of the file that gives the program its name. Any thread may call it.
    struct Translation {
        std::string prelude;
        std::string text;
    };
    using Translator = std::function<Translation(const SourceFile&)>;

    std::string name; ///< For messages.
    std::string prelude;
    std::vector<SourceFile> parts;
    std::string options;
    Translator translate;

    cl::Program built;
    Sources files;                               ///< The parts and all that they include, as they were built.
    std::map<std::string, cl_uint> kernels_used; ///< With the number of arguments that the host gives each.
};

/// The work-group size of a kernel that works with any.
struct GroupSize {
    size_t current;
    size_t most = SIZE_MAX;
};

/// Where a device's programs find their files. This one has none, so programs must be given as text.
/// An application that edits or tunes its kernels while they run overrides the rest too.
class ProgramSource {
public:
    virtual ~ProgramSource() = default;

    /// `name` is a path such as "kernels/common/scan.cl".
    virtual std::optional<std::string> read(const std::string& /*name*/) const { return std::nullopt; }
    virtual void note_program(const std::shared_ptr<LiveProgram>& /*program*/) {}
    virtual std::shared_ptr<GroupSize> group_size(const std::string& /*kernel*/, size_t usual) {
        return std::make_shared<GroupSize>(GroupSize{usual});
    }
};

} // namespace kernelarium
