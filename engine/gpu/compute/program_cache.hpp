#pragma once

#include "engine/gpu/compute/device_list.hpp"
#include "engine/platform/files.hpp"

#include <atomic>
#include <memory>

namespace kernelarium {

/// Versions that are being edited are not worth a file.
enum class Keep { on_disk, in_memory };

/// Builds each program once: later requests come from memory, and later runs from a binary on disk.
class ProgramCache {
public:
    /// With an empty `folder`, nothing is kept on disk.
    ProgramCache(const DeviceInfo& device, cl::Context context, const Path& folder);
    /// Waits for any build that was cancelled and is still running.
    ~ProgramCache();

    /// `source` has its includes expanded. Throws Error with the compiler's log if it does not build.
    /// Any thread may call it. If it is cancelled, the compiler carries on, for the next request.
    cl::Program build(const std::string& name, const std::string& source, const std::string& options,
                      Keep keep = Keep::on_disk);

    /// How many programs went through the compiler.
    int compilations() const { return compilations_; }

private:
    struct Builds;

    Path file_for(const std::string& key) const;
    cl::Program load(const std::string& key, const std::string& options) const;
    void store(const std::string& key, const cl::Program& program) const;
    cl::Program compile(const std::string& name, const std::string& source, const std::string& options);

    DeviceInfo device_;
    cl::Context context_;
    Path folder_;
    std::atomic<int> compilations_ = 0;
    std::unique_ptr<Builds> builds_;
};

} // namespace kernelarium
