#include "engine/sims/life/viewport.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cmath>

namespace kernelarium::life {

namespace {

constexpr double reach = Pattern::reach;
constexpr double farthest_zoom = 256 / reach;
constexpr double closest_zoom = 128;
constexpr double largest_zoom = 16 * closest_zoom; // In a screenshot that is larger than the window.
constexpr double closest_fit = 20;
constexpr double fit_share = 0.85;
constexpr double zoom_per_notch = 1.35;
constexpr double glide_seconds = 0.06;
constexpr double key_pixels_per_second = 700;

glm::dvec2 as_vector(Point point) {
    return {point.x, point.y};
}

} // namespace

double Viewport::zoom_for(double height) const {
    return std::clamp(size_.y / height, farthest_zoom, largest_zoom);
}

void Viewport::handle(const Input& input, bool left_pans) {
    size_ = input.size;
    if (input.hovering && input.scroll != 0) {
        const glm::dvec2 from_centre = glm::dvec2(input.pointer) - glm::dvec2(size_) / 2.0;
        const double scrolled = zoom_for(wanted_height_) * std::pow(zoom_per_notch, input.scroll);
        wanted_height_ = size_.y / std::clamp(scrolled, farthest_zoom, closest_zoom);
        wanted_centre_ = place_at(input.pointer) - from_centre / zoom_for(wanted_height_);
    }
    glm::dvec2 pan =
        glm::dvec2(input.move.x, -input.move.z) * (input.control ? 0 : key_pixels_per_second * input.seconds);
    if (input.right.down || input.middle.down || (left_pans && input.left.down)) {
        pan -= input.motion;
    }
    centre_ = glm::clamp(centre_ + pan / zoom(), -reach, reach);
    wanted_centre_ = glm::clamp(wanted_centre_ + pan / zoom(), -reach, reach);

    // Moving the centre in step with the height keeps the place under the pointer still.
    const double progress = 1 - std::exp(-input.seconds / glide_seconds);
    const double height = height_ * std::pow(wanted_height_ / height_, progress);
    const bool is_zooming = std::abs(std::log(wanted_height_ / height_)) > 1e-3;
    centre_ =
        glm::mix(centre_, wanted_centre_, is_zooming ? (height - height_) / (wanted_height_ - height_) : progress);
    height_ = height;
    if (!is_zooming && glm::distance(centre_, wanted_centre_) * zoom() < 0.5) {
        arrive();
    }
}

void Viewport::show(const Box& box, double zoom) {
    const glm::dvec2 fits = fit_share * glm::dvec2(size_) / glm::max(as_vector(box.high - box.low), 1.0);
    wanted_height_ = size_.y / std::max(zoom > 0 ? zoom : std::min({fits.x, fits.y, closest_fit}), farthest_zoom);
    wanted_centre_ = as_vector(box.low + box.high) / 2.0;
}

void Viewport::arrive() {
    centre_ = wanted_centre_;
    height_ = wanted_height_;
}

void Viewport::set_view(const View& view) {
    take_from(view, "x", wanted_centre_.x, -reach, reach);
    take_from(view, "y", wanted_centre_.y, -reach, reach);
    take_from(view, "height", wanted_height_, 1 / closest_zoom, 64 * reach);
    arrive();
}

Point Viewport::cell_at(glm::dvec2 pixel) const {
    const glm::dvec2 place = glm::floor(place_at(pixel));
    return {static_cast<int64_t>(place.x), static_cast<int64_t>(place.y)};
}

glm::dvec4 Viewport::pixels_of(const Box& box) const {
    const auto pixel = [&](Point cell) { return (as_vector(cell) - centre_) * zoom() + glm::dvec2(size_) / 2.0; };
    return {pixel(box.low), pixel(box.high)};
}

} // namespace kernelarium::life
