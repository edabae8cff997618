#include "app/session/tour.hpp"

#include "engine/core/error.hpp"
#include "engine/scene/registry.hpp"

namespace kernelarium {

Tour::Tour(const SimulationType* only) {
    std::map<const SimulationType*, int> rounds;
    std::map<std::pair<int, int>, const BuiltInPreset*> by_round_and_key;
    for (const BuiltInPreset& built_in : built_in_presets()) {
        const SimulationType* type = &simulation_named(built_in.preset.simulation);
        if (only == nullptr || only == type) {
            by_round_and_key[{rounds[type]++, type->key}] = &built_in;
        }
    }
    for (const auto& [place, built_in] : by_round_and_key) {
        stops_.push_back(built_in);
    }
    if (stops_.empty()) {
        throw InputError("there are no presets to tour");
    }
}

SceneRequest Tour::next() {
    std::ranges::rotate(stops_, stops_.begin() + 1);
    steps_ = 0;
    return {.simulation = stop().preset.simulation, .preset = stop().name};
}

} // namespace kernelarium
