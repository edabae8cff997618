#include "engine/sims/terrain/chunk_cache.hpp"

#include "engine/core/arithmetic.hpp"
#include "engine/platform/gl_context.hpp"

#include <algorithm>

namespace kernelarium::terrain {

namespace {

constexpr GLenum max_anisotropy = 0x84FE; // Core in GL 4.6, and an extension in every driver before.
constexpr size_t tiles_per_growth = 64;

GlTexture make_tile_array(int side) {
    auto texture = GlTexture::create(glCreateTextures, GL_TEXTURE_2D_ARRAY);
    glTextureStorage3D(texture, 1, GL_RGBA8, side, side, ChunkCache::capacity);
    glTextureParameteri(texture, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTextureParameteri(texture, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    if (!GlInfo::current().is_software) {
        glTextureParameterf(texture, max_anisotropy, 4);
    }
    check_gl("making the terrain's textures");
    return texture;
}

} // namespace

ChunkCache::ChunkCache(Interop& interop, HeightField& field, const Fineness& fineness)
    : interop_(interop), fineness_(fineness), maker_(field, fineness),
      vertices_(interop, static_cast<size_t>(capacity) * fineness.vertices()) {}

void ChunkCache::forget_all() {
    index_.clear();
    std::ranges::fill(slots_, Slot{});
    next_slot_ = 0;
}

void ChunkCache::touch(glm::dvec2 low, glm::dvec2 high) {
    for (Slot& slot : slots_) {
        if (!slot.chunk) {
            continue;
        }
        const double reach = slot.chunk->width() * (0.5 + static_cast<double>(apron) / fineness_.quads);
        const glm::dvec2 middle = slot.chunk->corner() + slot.chunk->width() / 2;
        if (glm::all(glm::lessThanEqual(glm::abs(middle - glm::clamp(middle, low, high)), glm::dvec2(reach)))) {
            slot.has_dated_vertices = slot.has_dated_tile = true;
        }
    }
}

/// Protects those that are here from being replaced in this frame, and returns the others.
std::vector<Chunk> ChunkCache::keep(std::span<const Piece> pieces) {
    std::vector<Chunk> missing;
    for (const Piece& piece : pieces) {
        if (const auto found = index_.find(piece.chunk); found != index_.end()) {
            slots_[found->second].wanted_in = frame_;
        } else {
            missing.push_back(piece.chunk);
        }
    }
    return missing;
}

// Going round the slots in turn replaces old chunks first, and keeps one frame's writes close together.
void ChunkCache::place(std::span<const Chunk> chunks, std::vector<Placed>& placed) {
    auto chunk = chunks.begin();
    for (int tried = 0; tried < capacity && chunk != chunks.end(); ++tried, next_slot_ = (next_slot_ + 1) % capacity) {
        Slot& slot = slots_[next_slot_];
        if (slot.wanted_in == frame_) {
            continue;
        }
        if (slot.chunk) {
            index_.erase(*slot.chunk);
        }
        slot = {.chunk = *chunk, .wanted_in = frame_};
        index_[*chunk] = next_slot_;
        placed.push_back({*chunk++, next_slot_});
    }
}

void ChunkCache::supply(AcquireScope& scope, const Demand& demand) {
    ++frame_;
    std::vector<Placed> fresh;
    place(keep(demand.now), fresh);
    const std::vector<Chunk> early = keep(demand.later);
    if (fresh.size() < demand.most_early) {
        place(std::span(early).first(std::min(early.size(), demand.most_early - fresh.size())), fresh);
    }
    chunks_made_ += std::ssize(fresh);

    std::vector<Placed> shaped = fresh;
    std::vector<Placed> painted;
    for (const Piece& piece : demand.now) {
        const int slot = slot_of(piece.chunk);
        if (slots_[slot].has_dated_vertices) {
            shaped.push_back({piece.chunk, slot});
        }
        if (slots_[slot].has_dated_tile) {
            painted.push_back({piece.chunk, slot});
        }
    }
    std::ranges::stable_sort(painted, {}, [this](const Placed& placed) { return slots_[placed.slot].painted_in; });
    painted.resize(std::min(painted.size(), demand.most_repainted));
    painted.insert(painted.end(), fresh.begin(), fresh.end());
    if (!painted.empty()) {
        make(scope, shaped, painted);
    }
}

void ChunkCache::make(AcquireScope& scope, std::span<const Placed> shaped, std::span<const Placed> painted) {
    if (!new_tile_slots_.empty()) {
        tiles(); // The last frame's were not drawn.
    }
    if (new_tiles_.size() < painted.size() * fineness_.tile_size()) {
        new_tiles_ = {interop_, round_up(painted.size(), tiles_per_growth) * fineness_.tile_size()};
    }
    const auto [vertices, texels] = scope.acquire(vertices_, new_tiles_);
    scope.wrote_only(new_tiles_, 0, painted.size() * fineness_.tile_size());
    scope.wrote_only(vertices_, 0, 0);
    if (!shaped.empty()) {
        const auto [first, last] = std::ranges::minmax(shaped, {}, &Placed::slot);
        scope.wrote_only(vertices_, first.slot * fineness_.vertices(),
                         (last.slot - first.slot + 1) * fineness_.vertices());
        const std::vector<Bounds> bounds = maker_.write_vertices(shaped, vertices);
        for (size_t i = 0; i < shaped.size(); ++i) {
            slots_[shaped[i].slot].bounds = bounds[i];
            slots_[shaped[i].slot].has_dated_vertices = false;
        }
    }
    maker_.paint_tiles(painted, texels);
    provide_tiles(); // Clearing so much memory is slow, so it overlaps the first painting.
    for (const Placed& placed : painted) {
        slots_[placed.slot].has_dated_tile = false;
        slots_[placed.slot].painted_in = frame_;
        new_tile_slots_.push_back(placed.slot);
    }
}

void ChunkCache::provide_tiles() {
    if (tiles_ == 0) {
        tiles_ = make_tile_array(fineness_.texels + 1);
    }
}

// No route can share a texture array, so tiles come through a shared buffer and are copied within GL.
GLuint ChunkCache::tiles() {
    provide_tiles();
    if (new_tile_slots_.empty()) {
        return tiles_;
    }
    const int side = fineness_.texels + 1;
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, new_tiles_.gl());
    glPixelStorei(GL_UNPACK_ROW_LENGTH, fineness_.tile_pitch());
    for (size_t i = 0; i < new_tile_slots_.size(); ++i) {
        glPixelStorei(GL_UNPACK_SKIP_ROWS, static_cast<int>(i) * fineness_.tile_pitch());
        glTextureSubImage3D(tiles_, 0, 0, 0, new_tile_slots_[i], side, side, 1, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    }
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 0);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    new_tile_slots_.clear();
    return tiles_;
}

} // namespace kernelarium::terrain
