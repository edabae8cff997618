#pragma once

#include "app/session/scenes.hpp"
#include "engine/timing/summary.hpp"

namespace kernelarium {

/// Times a scene at every combination of some values. It makes scenes of its own, and leaves the user's as they are.
class Sweep {
public:
    static constexpr size_t most_combinations = 10'000;
    /// What can be swept besides parameters and kernels' work-group sizes.
    static constexpr std::array machine_names{"interop", "order", "device", "size"};

    /// What the swept values change.
    struct Base {
        /// Of the scene and the device that are on show.
        static Base from(Scenes& scenes, glm::ivec2 size);

        std::function<Recipe(const std::vector<Setting>&)> recipe_with;
        int device;
        std::optional<RouteKind> route;
        std::optional<Order> order;
        glm::ivec2 size;
        Sources edits;
        std::map<std::string, size_t> group_sizes;
    };

    struct Row {
        std::vector<std::string> values; ///< One for each axis.
        Summary times;
        std::string problem; ///< Why it could not be timed.

        double median_ms(Stage stage) const { return times.stage_ms[static_cast<size_t>(stage)].median(); }
    };

    /// Throws InputError for any name or value that is wrong whatever the device does.
    Sweep(DeviceCatalog& catalog, Base base, std::vector<SweepAxis> axes, Duration each);

    size_t combinations() const;
    /// Calls `on_row` as each is done, once it is in `csv` if that is not empty. Passes checkpoints.
    void run(const Path& csv, const std::function<void(const Row&)>& on_row);

private:
    struct Combination {
        Base base;
        std::vector<Setting> settings;
        std::map<std::string, size_t> group_sizes;
    };

    std::vector<std::string> values_at(size_t index) const;
    void apply(const std::string& name, const std::string& value, Combination& to) const;
    void require_kernels();
    Summary time(const Combination& combination, size_t index);

    DeviceCatalog& catalog_;
    Base base_;
    std::vector<SweepAxis> axes_;
    Duration each_;
    Schema schema_ = base_.recipe_with({}).params.schema();
};

} // namespace kernelarium
