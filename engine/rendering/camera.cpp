#include "engine/rendering/camera.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace kernelarium {

namespace {

constexpr glm::vec3 up{0, 1, 0};
constexpr float steepest_pitch = 1.55f;
constexpr float radians_per_picture_height = 3.0f;
constexpr float factor_per_notch = 1.15f;
constexpr float nearest = 1e-4f;
constexpr float farthest = 1e7f;
constexpr float slowest = 0.1f;
constexpr float fastest = 1e5f;

View view_of(glm::dvec3 place, Heading heading) {
    return {{"x", place.x}, {"y", place.y}, {"z", place.z}, {"yaw", heading.yaw}, {"pitch", heading.pitch}};
}

void take_place(const View& view, auto& place, double reach, Heading& heading) {
    take_from(view, "x", place.x, -reach, reach);
    take_from(view, "y", place.y, -reach, reach);
    take_from(view, "z", place.z, -reach, reach);
    take_from(view, "yaw", heading.yaw, -1e6, 1e6);
    take_from(view, "pitch", heading.pitch, -steepest_pitch, steepest_pitch);
}

} // namespace

Camera::Camera(glm::vec3 position, glm::vec3 direction, glm::ivec2 picture_size, float near_distance,
               float vertical_degrees)
    : eye(position), forward(direction), size(picture_size),
      view(glm::translate(glm::lookAt(glm::vec3(0), direction, up), -position)), projection(0) {
    const float focal = 1 / std::tan(glm::radians(vertical_degrees) / 2);
    projection[0][0] = focal * size.y / size.x;
    projection[1][1] = focal;
    projection[2][3] = -1;
    projection[3][2] = near_distance;
}

glm::mat4 Camera::to_cells(float cell_pixels) const {
    const glm::vec2 middle = glm::vec2(size) / (2 * cell_pixels);
    const float focal = focal_pixels() / cell_pixels;
    return glm::mat4(glm::mat3({focal, 0, 0}, {0, focal, 0}, {-middle.x, -middle.y, -1})) * view;
}

glm::mat4 Camera::screen_to_direction() const {
    const glm::mat4 to_world(glm::transpose(glm::mat3(view)));
    return glm::scale(to_world, {1 / projection[0][0], 1 / projection[1][1], -1});
}

Ray Camera::ray_through(glm::vec2 pixel) const {
    const glm::vec2 screen = pixel / glm::vec2(size) * 2.0f - 1.0f;
    return {eye, glm::normalize(glm::vec3(screen_to_direction() * glm::vec4(screen.x, -screen.y, 1, 0)))};
}

void Heading::turn(glm::vec2 pixels_dragged, int picture_height) {
    const glm::vec2 angles = pixels_dragged * (radians_per_picture_height / picture_height);
    yaw -= angles.x;
    pitch = glm::clamp(pitch - angles.y, -steepest_pitch, steepest_pitch);
}

glm::vec3 Heading::forward() const {
    return {-std::sin(yaw) * std::cos(pitch), std::sin(pitch), -std::cos(yaw) * std::cos(pitch)};
}

glm::vec3 Heading::right() const {
    return {std::cos(yaw), 0, -std::sin(yaw)};
}

void OrbitCamera::handle(const Input& input) {
    if (input.left.down) {
        heading.turn(input.motion, input.size.y);
    } else if (input.right.down || input.middle.down) {
        const glm::vec2 metres = input.motion * (distance / camera(input.size).focal_pixels());
        target += glm::cross(heading.right(), heading.forward()) * metres.y - heading.right() * metres.x;
    }
    distance = glm::clamp(distance * std::pow(factor_per_notch, -input.scroll), nearest, farthest);
}

Camera OrbitCamera::camera(glm::ivec2 picture_size) const {
    return {target - heading.forward() * distance, heading.forward(), picture_size, distance / 100};
}

View OrbitCamera::view() const {
    View view = view_of(target, heading);
    view["distance"] = distance;
    return view;
}

void OrbitCamera::set_view(const View& view) {
    take_place(view, target, farthest, heading);
    take_from(view, "distance", distance, nearest, farthest);
}

void FlyCamera::handle(const Input& input) {
    if (input.left.down || input.right.down) {
        heading.turn(input.motion / 2.0f, input.size.y);
    }
    speed = glm::clamp(speed * std::pow(factor_per_notch, input.scroll), slowest, fastest);
    const glm::vec3 direction = heading.right() * input.move.x + up * input.move.y + heading.forward() * input.move.z;
    position += direction * (speed * input.seconds * (input.shift ? 5.0f : 1.0f));
}

Camera FlyCamera::camera(glm::ivec2 picture_size, float near_distance) const {
    return {glm::vec3(0), heading.forward(), picture_size, near_distance, 55};
}

View FlyCamera::view() const {
    View view = view_of(position, heading);
    view["speed"] = speed;
    return view;
}

void FlyCamera::set_view(const View& view) {
    take_place(view, position, 1e10, heading);
    take_from(view, "speed", speed, slowest, fastest);
}

} // namespace kernelarium
