#pragma once

#include "engine/core/view.hpp"
#include "engine/formats/life/pattern.hpp"
#include "engine/rendering/input.hpp"

#include <glm/vec4.hpp>

namespace kernelarium::life {

/// The part of the universe that the picture shows. Pixels count from its top left corner.
/// A picture of another size shows as many rows of cells.
class Viewport {
public:
    /// Scrolling zooms about the pointer. The right or middle button pans, and so does the left if `left_pans`.
    void handle(const Input& input, bool left_pans);
    /// Starts to glide to a view of `box`. With a `zoom` of 0, the box fits.
    void show(const Box& box, double zoom);
    /// Ends the glide at once.
    void arrive();
    View view() const { return {{"x", centre_.x}, {"y", centre_.y}, {"height", height_}}; }
    void set_view(const View& view);

    void resize(glm::ivec2 size) { size_ = size; }
    glm::ivec2 size() const { return size_; }
    /// The side of a cell, in pixels.
    double zoom() const { return zoom_for(height_); }

    glm::dvec2 place_at(glm::dvec2 pixel) const { return centre_ + (pixel - glm::dvec2(size_) / 2.0) / zoom(); }
    Point cell_at(glm::dvec2 pixel) const;
    /// Left, top, right and bottom.
    glm::dvec4 pixels_of(const Box& box) const;

private:
    double zoom_for(double height) const;

    glm::ivec2 size_{1};
    glm::dvec2 centre_{0};
    glm::dvec2 wanted_centre_{0};
    double height_ = 1; ///< In cells.
    double wanted_height_ = 1;
};

} // namespace kernelarium::life
