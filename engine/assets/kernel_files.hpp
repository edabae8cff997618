#pragma once

#include "engine/assets/assets.hpp"
#include "engine/gpu/compute/program_source.hpp"

namespace kernelarium {

/// The built-in kernel files for one device, with what the user has changed about them.
class KernelFiles : public ProgramSource {
public:
    std::optional<std::string> read(const std::string& name) const override {
        return edits.contains(name) ? edits.at(name) : find_asset(name);
    }

    void note_program(const std::shared_ptr<LiveProgram>& program) override {
        std::erase_if(programs_, [](const auto& each) { return each.expired(); });
        programs_.push_back(program);
    }

    std::shared_ptr<GroupSize> group_size(const std::string& kernel, size_t usual) override {
        return group_sizes.try_emplace(kernel, ProgramSource::group_size(kernel, usual)).first->second;
    }

    /// Those that still have a Program or a Kernel.
    std::vector<std::shared_ptr<LiveProgram>> live_programs() const {
        std::vector<std::shared_ptr<LiveProgram>> live;
        for (const auto& each : programs_) {
            if (auto program = each.lock()) {
                live.push_back(std::move(program));
            }
        }
        return live;
    }

    Sources edits; ///< Every later build takes these in place of the built-in text.
    std::map<std::string, std::shared_ptr<GroupSize>> group_sizes;

private:
    std::vector<std::weak_ptr<LiveProgram>> programs_;
};

inline std::shared_ptr<KernelFiles> built_in_kernels() {
    return std::make_shared<KernelFiles>();
}

} // namespace kernelarium
