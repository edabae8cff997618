#pragma once

#include "engine/formats/image/heightmap.hpp"
#include "engine/sims/terrain/height_field.hpp"
#include "engine/state/state_reader.hpp"
#include "engine/state/state_writer.hpp"

#include <deque>

namespace kernelarium::terrain {

enum class Brush { raise, lower, rain };

/// Makes and changes a world's edits: it opens heightmaps, erodes and brushes.
class Editor {
public:
    /// The planes that a step of erosion reads, and writes again.
    static constexpr int erosion_planes = 7;

    explicit Editor(HeightField& field);

    /// The heightmap takes the place of the generated land, and is stretched over the chosen region.
    void open(const Heightmap& heightmap);
    void discard();
    /// Call this after World::reshape(), or when the chosen region has changed. No edit is lost.
    void follow_parameters();

    /// These start editing the chosen region if there are no edits yet.
    void erode(int steps);
    void brush(Brush brush, glm::dvec2 centre, float seconds);

    /// Keeps the ground as it is, for undo(). Call it before a stroke.
    void remember();
    /// These drain all water. Undoing also takes back the erosion since. False if there is nothing to go to.
    bool undo() { return move_in_history(undo_, redo_); }
    bool redo() { return move_in_history(redo_, undo_); }
    int64_t edits_made() const { return edits_made_; }

    void save(StateWriter& state) const;
    void restore(const StateReader& state);

    double brush_radius() const;
    int64_t steps_eroded() const { return steps_eroded_; }
    const Buffer<float>& sediment() const { return stream_.sediment; }

private:
    /// What erosion keeps besides the edits' ground and water.
    struct Stream {
        Buffer<float> sediment;
        Buffer<float> velocities;
    };

    Buffer<float> empty_planes(const Edits& edits, size_t count = 1);
    Buffer<float> generated_plane(const Edits& edits);
    bool move_in_history(std::deque<Edits>& from, std::deque<Edits>& to);
    void carry(Edits& edits);
    Buffer<float> copy_of(const Buffer<float>& plane);
    void begin_edits();
    void begin_erosion();
    Region placed_heightmap(glm::ivec2 size) const;

    HeightField& field_;
    Kernel erode_;
    Program brush_program_;
    Kernel brush_;
    Kernel carry_edits_;
    Stream stream_;
    Stream next_stream_;
    Buffer<float> next_ground_;
    Buffer<float> next_water_;
    std::deque<Edits> undo_; ///< Without their water.
    std::deque<Edits> redo_;
    int64_t changes_ = 0;
    int64_t edits_made_ = 0;
    int64_t steps_eroded_ = 0;
};

} // namespace kernelarium::terrain
