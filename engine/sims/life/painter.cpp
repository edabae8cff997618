#include "engine/sims/life/painter.hpp"

#include "engine/core/arithmetic.hpp"

#include <glm/common.hpp>
#include <glm/packing.hpp>

#include <cmath>

namespace kernelarium::life {

namespace {

constexpr int square_level = life_cl::SQUARE_LEVEL;
constexpr int shades = life_cl::SHADES;
/// However many generations pass in a frame, trails last a few frames.
constexpr int64_t most_cooling_generations = 3;

/// The texels in a row that one work-item shades.
int texels_per_item(const Device& device) {
    return device.is_gpu() ? 1 : 256;
}

Painter::Frame frame_for(const Viewport& viewport) {
    const int level = std::max(static_cast<int>(std::ceil(-std::log2(viewport.zoom()))), 0);
    const Point first = viewport.cell_at({0, 0});
    const glm::ivec2 across(glm::dvec2(viewport.size()) / std::ldexp(viewport.zoom(), level));
    // Texels to spare go around the view, so that cells come into it with their ages.
    const glm::ivec2 margin = glm::clamp((viewport.size() - across - 1) / 2, glm::ivec2(0), across / 6);
    const glm::ivec2 before = glm::min(1 + margin, glm::max(Image::max_side - 2 - across - 2 * margin, 0) + margin);
    return {.corner = {(first.x >> level) - before.x, (first.y >> level) - before.y},
            .size = Painter::picture_size(glm::min(across + 1 + 2 * margin, viewport.size())),
            .level = level,
            .pitch = Painter::picture_size(viewport.size()).x};
}

} // namespace

Painter::Painter(Device& device, const Parameters& params)
    : device_(device), params_(params),
      program_(device, "life/life.cl", params.declaration() + define("RUN", texels_per_item(device))),
      measure_near_(program_.kernel("measure_near", device.is_gpu() ? Extent(4, 32) : Extent(1, 8))),
      measure_far_(program_.kernel("measure_far")), shade_(program_.kernel("shade", device.is_gpu() ? 128 : 1)),
      palette_(device.allocate<uint32_t>(2 * shades)) {
    update_palette();
}

void Painter::update_palette() {
    const Gradient gradient = params_.gradient("colors");
    const glm::vec4 background = *parse_color(params_.text("background"));
    std::vector<uint32_t> palette(palette_.size());
    for (int i = 0; i < shades; ++i) {
        const float cold = static_cast<float>(i) / (shades - 1);
        const glm::vec4 ember = gradient.srgb_at(0.35f + 0.55f * cold);
        palette[i] = glm::packUnorm4x8(gradient.srgb_at(cold));
        palette[shades + i] = glm::packUnorm4x8(glm::mix(background, ember, 0.42f * (1 - cold)));
    }
    device_.write(palette_, palette);
}

void Painter::save(StateWriter& state) const {
    if (frame_.size.y > 0) {
        state.add_array("trails/frame", std::array<int64_t, 6>{frame_.corner.x, frame_.corner.y, frame_.size.x,
                                                               frame_.size.y, frame_.level, frame_.pitch});
        state.add_buffer("trails/texels", history_);
    }
}

void Painter::restore(const StateReader& state, int64_t generation) {
    generation_ = generation;
    if (!state.has("trails/frame")) {
        return;
    }
    const auto numbers = state.array<int64_t>("trails/frame", 6);
    const auto texels = state.array<uint32_t>("trails/texels");
    const Frame frame{.corner = {numbers[0], numbers[1]},
                      .size = {numbers[2], numbers[3]},
                      .level = static_cast<int>(numbers[4]),
                      .pitch = static_cast<int>(numbers[5])};
    state.require(std::min({frame.size.x, frame.size.y, frame.level}) >= 0 && frame.size.x <= frame.pitch &&
                      int64_t{frame.pitch} * frame.size.y <= std::ssize(texels),
                  "trails/frame");
    history_ = device_.allocate<uint32_t>(texels.size());
    device_.write(history_, texels);
    frame_ = frame;
}

void Painter::measure(Universe& universe, const Frame& frame) {
    const Tiling& tiling = universe.tiling();
    const Universe::Memory& memory = universe.memory();
    device_.fill(counts_, 0, 0, frame.pitch * frame.size.y);
    if (frame.level >= square_level) {
        universe.count();
    }
    if (frame.level >= tile_shift) {
        const auto count = static_cast<int>(tiling.tiles.size());
        measure_far_(count, memory.tiles, memory.populations, count, frame, counts_);
        return;
    }
    const auto cell = [&](glm::i64vec2 texel) { return Point{texel.x << frame.level, texel.y << frame.level}; };
    const Box visible = tiles_of({cell(frame.corner), cell(frame.corner + glm::i64vec2(frame.size))});
    std::vector<glm::ivec2> spans;
    int widest = 0;
    for (int64_t y = visible.low.y; y < visible.high.y; ++y) {
        const size_t first = tiling.find({visible.low.x, y});
        spans.emplace_back(first, tiling.find({visible.high.x, y}) - first);
        widest = std::max(widest, spans.back().y);
    }
    spans.resize(round_up<size_t>(spans.size(), 16), {0, 0}); // Whole work-groups, at any level.
    if (spans != written_spans_) {                            // A write waits for the steps before it.
        device_.reserve(spans_, spans.size());
        device_.write(spans_, spans);
        written_spans_ = std::move(spans);
    }
    measure_near_({widest, visible.height() * (tile_side >> frame.level)}, memory.cells, tiling.spacing, memory.tiles,
                  memory.squares, spans_, frame, counts_);
}

void Painter::paint(Universe& universe, const Viewport& viewport, const Buffer<uint32_t>& picture) {
    const Frame frame = frame_for(viewport);
    std::swap(history_, earlier_history_);
    for (Buffer<uint32_t>* texels : {&history_, &counts_}) {
        if (texels->size() != picture.size()) { // They shrink again after a large screenshot.
            *texels = device_.allocate<uint32_t>(picture.size());
            device_.fill(*texels, 0); // A scene file takes all of it, and must not carry what the memory last held.
        }
    }
    measure(universe, frame);

    const int64_t elapsed = universe.generation() - std::exchange(generation_, universe.generation());
    if (elapsed < 0) {
        frame_ = {}; // What was seen has not happened yet.
    }
    const float cooling = std::exp(-std::clamp<int64_t>(elapsed, 0, most_cooling_generations) / params_.real("fade"));
    const size_t bytes = 4 * sizeof(uint32_t) * frame.size.x * frame.size.y; // Two arrays in, and two out.
    shade_(Extent(divide_up(frame.size.x, texels_per_item(device_)), frame.size.y).moving(bytes), params_, counts_,
           frame, earlier_history_, frame_, cooling, universe.rule().states, palette_, history_, picture);
    frame_ = frame;
}

} // namespace kernelarium::life
