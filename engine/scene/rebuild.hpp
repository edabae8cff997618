#pragma once

#include "engine/assets/kernel_files.hpp"
#include "engine/scene/scene.hpp"

#include <future>

namespace kernelarium {

/// Builds a scene's programs from edited sources on another thread, while the scene goes on with the old ones.
class Rebuild {
public:
    /// Throws InputError at once if a `@param` line is malformed, or changes what the simulation's C++ relies on.
    Rebuild(Device& device, KernelFiles& files, const Scene& scene, Sources edits);

    bool is_ready() const { return built_.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }

    /// Swaps the programs in, keeping the scene's state and parameter values. Throws the compiler's log instead if
    /// any failed. False, with nothing done, if the scene has gained programs meanwhile and must be rebuilt again.
    bool apply(Scene& scene);

private:
    std::vector<std::shared_ptr<LiveProgram>> affected() const;

    KernelFiles& files_;
    Sources edits_;
    Schema schema_;
    std::string old_declaration_;
    std::string new_declaration_;
    std::vector<std::shared_ptr<LiveProgram>> programs_;
    std::future<std::vector<LiveProgram>> built_;
};

/// Compiles a tiny program on another thread, because a compiler's first build in a process takes twice as long as the
/// rest.
std::future<void> warm_up_compiler(Device& device);

} // namespace kernelarium
