#include "engine/isosurface/grid.hpp"

#include "engine/core/progress.hpp"

#include <fmt/core.h>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace kernelarium::isosurface {

namespace {

constexpr size_t samples_per_write = 1 << 20;

/// The index in the volume of each of the grid's samples along one axis.
std::vector<size_t> pick_samples(int available, int step, bool capped) {
    std::vector<size_t> picks(capped ? 1 : 0, 0);
    for (int index = 0; index < available; index += step) {
        picks.push_back(index);
    }
    picks.resize(picks.size() + (capped ? 1 : 0), picks.back());
    return picks;
}

double value_scale_for(const Volume& volume) {
    if (volume.type != SampleType::float32) {
        return 1;
    }
    // The bits of positive floats sort as the floats do, and integers vectorise.
    int32_t largest = 0;
    for (const int32_t bits : std::span(reinterpret_cast<const int32_t*>(volume.samples.data()), volume.count())) {
        const int32_t size = bits & INT32_MAX;
        largest = std::max(largest, size < std::bit_cast<int32_t>(INFINITY) ? size : 0);
    }
    const auto size = std::bit_cast<float>(largest);
    return size > 1e30f ? 0x1p-30 : size < 1e-20f && size > 0 ? 0x1p70 : 1;
}

} // namespace

Grid Grid::upload(Device& device, const Volume& volume, bool capped, int step) {
    const glm::ivec3 steps = glm::min(volume.size - 1, step);
    const auto xs = pick_samples(volume.size.x, steps.x, capped);
    const auto ys = pick_samples(volume.size.y, steps.y, capped);
    const auto zs = pick_samples(volume.size.z, steps.z, capped);
    Grid grid{.size = {xs.size(), ys.size(), zs.size()},
              .type = volume.type,
              .to_world = glm::translate(glm::scale(volume.to_world, glm::dvec3(steps)), glm::dvec3(capped ? -1 : 0)),
              .capped = capped,
              .value_scale = value_scale_for(volume)};
    grid.samples = device.allocate<std::byte>(grid.padded_count() * bytes_of(grid.type));

    volume.visit([&]<typename Sample>(std::span<const Sample> source) {
        const size_t rows = ys.size() * zs.size();
        const size_t rows_per_write = std::min(samples_per_write / grid.row(), rows);
        std::vector<Sample> staged(rows_per_write * grid.row());
        for (size_t first = 0; first < rows; first += rows_per_write) {
            checkpoint("Loading the samples", static_cast<double>(first) / static_cast<double>(rows));
            const size_t count = std::min(rows_per_write, rows - first);
            for (size_t row = first; row < first + count; ++row) {
                const Sample* from =
                    &source[(zs[row / ys.size()] * volume.size.y + ys[row % ys.size()]) * volume.size.x];
                std::ranges::transform(xs, &staged[(row - first) * grid.row()], [from](size_t x) { return from[x]; });
            }
            if (grid.value_scale != 1) {
                std::ranges::for_each(staged,
                                      [&](Sample& value) { value = static_cast<Sample>(value * grid.value_scale); });
            }
            device.write(grid.samples.as<Sample>(), std::span(staged).first(count * grid.row()), first * grid.row());
        }
    });
    return grid;
}

std::string declare_sample(SampleType type) {
    constexpr std::array names{"uchar", "char", "ushort", "short", "uint", "int", "float"};
    return fmt::format("typedef {0} Sample;\ntypedef {0}8 Sample8;\n", names.at(static_cast<size_t>(type)));
}

} // namespace kernelarium::isosurface
