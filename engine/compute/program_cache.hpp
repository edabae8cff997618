#pragma once

#include "engine/compute/device_list.hpp"
#include "engine/core/files.hpp"

#include <unordered_map>

namespace kernelarium {

/// Builds each program once: later requests come from memory, and later runs from a binary on disk.
class ProgramCache {
public:
    /// With an empty `folder`, nothing is kept on disk.
    ProgramCache(const DeviceInfo& device, cl::Context context, const Path& folder);

    /// `source` has its includes expanded. Throws Error with the compiler's log if it does not build.
    cl::Program build(const std::string& name, const std::string& source, const std::string& options);

    /// How many programs went through the compiler.
    int compilations() const { return compilations_; }

private:
    Path file_for(const std::string& key) const;
    cl::Program load(const std::string& key, const std::string& options) const;
    void store(const std::string& key, const cl::Program& program) const;
    cl::Program compile(const std::string& name, const std::string& source, const std::string& options);

    DeviceInfo device_;
    cl::Context context_;
    Path folder_;
    std::unordered_map<std::string, cl::Program> built_;
    int compilations_ = 0;
};

} // namespace kernelarium
