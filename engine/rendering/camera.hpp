#pragma once

#include "engine/core/view.hpp"
#include "engine/rendering/input.hpp"

#include <glm/glm.hpp>

namespace kernelarium {

struct Ray {
    glm::vec3 origin;
    glm::vec3 direction;
};

/// One frame's point of view. Y is up. Depth is reversed: 1 at the near plane, 0 at infinity.
struct Camera {
    Camera(glm::vec3 position, glm::vec3 direction, glm::ivec2 picture_size, float near_distance,
           float vertical_degrees = 45);

    glm::mat4 view_projection() const { return projection * view; }
    /// The height in pixels of something one metre tall and one metre away.
    float focal_pixels() const { return projection[1][1] * size.y / 2; }
    /// Takes a point to (x, y, 1) times its distance ahead, where x and y count squares of `cell_pixels` from the
    /// picture's bottom left corner.
    glm::mat4 to_cells(float cell_pixels) const;
    /// Takes (x, y, 1, 0), with x and y from -1 to 1 across the picture, to the direction of that pixel.
    glm::mat4 screen_to_direction() const;
    /// `pixel` counts from the top left corner, as Input does.
    Ray ray_through(glm::vec2 pixel) const;

    glm::vec3 eye;
    glm::vec3 forward;
    glm::ivec2 size;
    glm::mat4 view;
    glm::mat4 projection;
};

/// Where a camera looks, in radians. At zero it looks along -Z; yaw turns it left and pitch up.
struct Heading {
    float yaw = 0;
    float pitch = 0;

    void turn(glm::vec2 pixels_dragged, int picture_height);
    glm::vec3 forward() const;
    glm::vec3 right() const;
};

/// Circles a point: the left button turns, the right or middle one pans, and the wheel zooms.
struct OrbitCamera {
    glm::vec3 target{0};
    float distance = 5;
    Heading heading{0.6f, -0.25f};

    void handle(const Input& input);
    Camera camera(glm::ivec2 picture_size) const;
    View view() const;
    void set_view(const View& view);
};

/// Moves freely: dragging looks around, W A S D Q E fly, shift hurries, and the wheel sets the speed.
struct FlyCamera {
    glm::dvec3 position{0}; ///< Doubles, so that it can be far from the origin.
    Heading heading;
    float speed = 100; ///< Metres a second.

    void handle(const Input& input);
    /// The world is drawn relative to `position`, so this camera's eye is at zero.
    Camera camera(glm::ivec2 picture_size, float near_distance = 1) const;
    View view() const;
    void set_view(const View& view);
};

} // namespace kernelarium
