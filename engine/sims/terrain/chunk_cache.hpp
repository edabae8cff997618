#pragma once

#include "engine/gpu/interop/interop.hpp"
#include "engine/sims/terrain/chunk_maker.hpp"

#include <unordered_map>

namespace kernelarium::terrain {

/// A fixed number of slots, each with one chunk's vertices and tile, so that memory stays flat however far one flies.
class ChunkCache {
public:
    static constexpr int capacity = 1024;

    /// What a frame should have ready.
    struct Demand {
        std::span<const Piece> now;   ///< At most `capacity`. All of these are made.
        std::span<const Piece> later; ///< The likeliest first. A few are made in each frame.
        size_t most_early = 0;
        size_t most_repainted = 0; ///< Of the tiles that are merely dated.
    };

    ChunkCache(Interop& interop, HeightField& field, const Fineness& fineness);

    void forget_all();
    /// The ground has changed a little between these corners. Vertices follow at once, and tiles as time allows.
    void touch(glm::dvec2 low, glm::dvec2 high);

    void supply(AcquireScope& scope, const Demand& demand);

    /// For a chunk that the last supply() needed.
    int slot_of(const Chunk& chunk) const { return index_.at(chunk); }
    const Bounds& bounds(int slot) const { return slots_[slot].bounds; }
    GLuint vertices() const { return vertices_.gl(); }
    /// The texture array, with any new tiles copied in.
    GLuint tiles();
    int64_t chunks_made() const { return chunks_made_; }

private:
    struct Slot {
        std::optional<Chunk> chunk;
        Bounds bounds{};
        int64_t wanted_in = -1; ///< Frame numbers.
        int64_t painted_in = -1;
        bool has_dated_vertices = false;
        bool has_dated_tile = false;
    };

    struct Hash {
        size_t operator()(const Chunk& chunk) const {
            return (static_cast<size_t>(chunk.x) * 1000003 + static_cast<size_t>(chunk.z)) * 31 + chunk.level;
        }
    };

    std::vector<Chunk> keep(std::span<const Piece> pieces);
    void place(std::span<const Chunk> chunks, std::vector<Placed>& placed);
    void provide_tiles();
    void make(AcquireScope& scope, std::span<const Placed> shaped, std::span<const Placed> painted);

    Interop& interop_;
    Fineness fineness_;
    ChunkMaker maker_;
    SharedBuffer<Vertex> vertices_;
    SharedBuffer<uint32_t> new_tiles_;
    std::vector<int> new_tile_slots_;
    GlTexture tiles_;
    std::vector<Slot> slots_{capacity};
    std::unordered_map<Chunk, int, Hash> index_;
    int next_slot_ = 0;
    int64_t frame_ = 0;
    int64_t chunks_made_ = 0;
};

} // namespace kernelarium::terrain
