#pragma once

#include "engine/sims/terrain/editor.hpp"
#include "tests/support/test_scene.hpp"

#include <numeric>
#include <random>

namespace kernelarium::test {

/// A world and its editor, without GL.
struct TestTerrain {
    static constexpr uint32_t seed = 7;

    TestTerrain(Device& device, const std::vector<std::string>& assignments)
        : params(parameters("terrain", assignments)), field(device, params, seed), editor(field) {}

    /// Lays the heightmap out with one sample of the chosen region on each of its own.
    void open(const Heightmap& heightmap) {
        params.set("export_size", heightmap.size.x);
        editor.open(heightmap);
    }

    /// One of the edited region's planes, row by row with no padding.
    std::vector<double> cells(const Buffer<float>& plane) {
        const terrain::Edits& edits = field.edits;
        const std::vector<float> padded = field.device.read(plane);
        std::vector<double> values;
        for (int row = 0; row < edits.region.size.y; ++row) {
            const float* first = &padded[edits.first_cell() + row * edits.shape().pitch];
            values.insert(values.end(), first, first + edits.region.size.x);
        }
        return values;
    }

    double total(const Buffer<float>& plane) {
        const std::vector<double> values = cells(plane);
        return std::accumulate(values.begin(), values.end(), 0.0);
    }

    std::vector<float> heights() { return field.heights(field.chosen_region()); }

    Parameters params;
    terrain::HeightField field;
    terrain::Editor editor;
};

/// `level` takes a column and a row.
template <typename Level>
Heightmap heightmap_of(glm::ivec2 size, Level level) {
    Heightmap map{.size = size};
    for (int i = 0; i < size.x * size.y; ++i) {
        map.levels.push_back(static_cast<uint16_t>(level(i % size.x, i / size.x)));
    }
    return map;
}

inline Heightmap random_heightmap(glm::ivec2 size) {
    std::mt19937 random(size.x);
    return heightmap_of(size, [&](int /*column*/, int /*row*/) { return random(); });
}

/// "name=value" for both ends of each number in these groups of parameters.
inline std::vector<std::string> slider_ends(const std::vector<std::string>& groups) {
    const Parameters params = parameters("terrain");
    std::vector<std::string> ends;
    for (const Parameter& parameter : params.schema()) {
        if (std::ranges::count(groups, parameter.group) > 0 &&
            std::holds_alternative<double>(params.value(parameter.name))) {
            ends.push_back(parameter.name + "=" + parameter.format(parameter.limits.low));
            ends.push_back(parameter.name + "=" + parameter.format(parameter.limits.high));
        }
    }
    return ends;
}

} // namespace kernelarium::test
