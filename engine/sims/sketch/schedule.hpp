#pragma once

#include "engine/gpu/compute/kernel.hpp"
#include "engine/params/parameters.hpp"
#include "engine/sims/sketch/plan.hpp"

#include <glm/vec2.hpp>

namespace kernelarium::sketch {

/// A plan with its sizes worked out, for one device and one set of parameters.
struct Schedule {
    using Sizes = std::array<size_t, 3>;

    struct Array {
        bool operator==(const Array&) const = default;

        std::vector<size_t> shape; ///< As NumPy gives it. A vector's lanes are the last dimension.
        size_t numbers;
        size_t bytes;
    };

    /// Where an argument's value comes from.
    struct Binding {
        enum class Source { params, buffer, number, frame, time, turn, seed };

        Source source;
        size_t buffer = 0;
        double number = 0;
        NumberType type{};
    };

    struct Launch {
        Sizes items{1, 1, 1};
        std::optional<Sizes> group;
        int64_t repeats;
        std::vector<Binding> arguments;
    };

    /// Throws InputError, with the line, for whatever the device cannot run. `free_bytes` is its room for the buffers.
    Schedule(const Plan& plan, const Parameters& params, glm::ivec2 picture_size, const Device& device,
             const cl::Program& program, size_t free_bytes);

    std::vector<Array> buffers; ///< These two are in the plan's order.
    std::vector<Launch> launches;
};

} // namespace kernelarium::sketch
