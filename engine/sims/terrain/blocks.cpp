#include "engine/sims/terrain/blocks.hpp"

#include "engine/core/arithmetic.hpp"
#include "engine/sims/terrain/daylight.hpp"
#include "engine/sims/terrain/spectrum.hpp"

namespace kernelarium::terrain {

namespace {

constexpr int most_samples_in_launch = 1 << 25;

} // namespace

Shape::Shape(glm::ivec2 size, size_t count, int alignment)
    : pitch(round_up(size.x, alignment)), rows(size.y), grids(static_cast<int>(count)) {}

int lanes(const Device& device) {
    return device.is_gpu() ? 1 : 8;
}

Program build_program(Device& device, const Parameters& params, std::string_view file, const std::string& more) {
    const std::string prelude = params.declaration() + define("LANES", lanes(device)) + define("APRON", apron) +
                                define("WARP_OCTAVES", warp_octaves) + define("GULLY_OCTAVES", gully_octaves) +
                                define("MOTTLE_OCTAVES", mottle_octaves) + define("MOST_OCTAVES", most_octaves) +
                                define("BROAD_OCTAVES", broad_octaves) + define("BRIGHTEST_LIGHT", brightest_light) +
                                more;
    // Drying water passes through ever smaller numbers, which some processors are very slow with.
    return {device, "terrain/" + std::string(file), prelude, "-cl-denorms-are-zero"};
}

BlockKernel::BlockKernel(Device& device, const Parameters& params, std::string_view file, std::string name,
                         int gpu_rows, const std::string& more)
    : device_(device), rows_(device.is_gpu() ? gpu_rows : 16),
      group_(device.is_gpu() ? static_cast<int>(device.group_of(128)) : 1), launches_(device, most_samples_in_launch),
      kernel_(build_program(device, params, file, define("ROWS", rows_) + more).kernel(std::move(name), group_)) {}

int BlockKernel::upload(std::span<const Grid> grids, const Shape& shape) {
    device_.reserve(grids_, grids.size());
    device_.write(grids_, grids);
    const int blocks = static_cast<int>(grids.size()) * (shape.pitch / lanes(device_)) * divide_up(shape.rows, rows_);
    return divide_up(blocks, group_);
}

} // namespace kernelarium::terrain
