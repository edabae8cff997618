#include "engine/sims/life/viewport.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cmath>

namespace kernelarium::life {

namespace {

constexpr double reach = Pattern::reach;
constexpr double farthest_zoom = 256 / reach;
constexpr double closest_zoom = 128;
constexpr double closest_fit = 20;
constexpr double fit_share = 0.85;
constexpr double zoom_per_notch = 1.35;
constexpr double glide_seconds = 0.06;
constexpr double key_pixels_per_second = 700;

glm::dvec2 as_vector(Point point) {
    return {point.x, point.y};
}

} // namespace

void Viewport::handle(const Input& input, bool left_pans) {
    size_ = input.size;
    if (input.hovering && input.scroll != 0) {
        const glm::dvec2 from_centre = glm::dvec2(input.pointer) - glm::dvec2(size_) / 2.0;
        wanted_zoom_ = std::clamp(wanted_zoom_ * std::pow(zoom_per_notch, input.scroll), farthest_zoom, closest_zoom);
        wanted_centre_ = place_at(input.pointer) - from_centre / wanted_zoom_;
    }
    glm::dvec2 pan =
        glm::dvec2(input.move.x, -input.move.z) * (input.control ? 0 : key_pixels_per_second * input.seconds);
    if (input.right.down || input.middle.down || (left_pans && input.left.down)) {
        pan -= input.motion;
    }
    centre_ = glm::clamp(centre_ + pan / zoom_, -reach, reach);
    wanted_centre_ = glm::clamp(wanted_centre_ + pan / zoom_, -reach, reach);

    // Moving the centre in step with the size of a pixel keeps the place under the pointer still.
    const double progress = 1 - std::exp(-input.seconds / glide_seconds);
    const double zoom = zoom_ * std::pow(wanted_zoom_ / zoom_, progress);
    const bool is_zooming = std::abs(std::log(wanted_zoom_ / zoom_)) > 1e-3;
    const double share = is_zooming ? (1 / zoom - 1 / zoom_) / (1 / wanted_zoom_ - 1 / zoom_) : progress;
    centre_ = glm::mix(centre_, wanted_centre_, share);
    zoom_ = zoom;
    if (!is_zooming && glm::distance(centre_, wanted_centre_) * zoom_ < 0.5) {
        arrive();
    }
}

void Viewport::show(const Box& box, double zoom) {
    const glm::dvec2 fits = fit_share * glm::dvec2(size_) / glm::max(as_vector(box.high - box.low), 1.0);
    wanted_zoom_ = std::max(zoom > 0 ? zoom : std::min({fits.x, fits.y, closest_fit}), farthest_zoom);
    wanted_centre_ = as_vector(box.low + box.high) / 2.0;
}

void Viewport::arrive() {
    centre_ = wanted_centre_;
    zoom_ = wanted_zoom_;
}

void Viewport::set_view(const View& view) {
    take_from(view, "x", wanted_centre_.x, -2 * reach, 2 * reach);
    take_from(view, "y", wanted_centre_.y, -2 * reach, 2 * reach);
    take_from(view, "zoom", wanted_zoom_, farthest_zoom, closest_zoom);
    arrive();
}

Point Viewport::cell_at(glm::dvec2 pixel) const {
    const glm::dvec2 place = glm::floor(place_at(pixel));
    return {static_cast<int64_t>(place.x), static_cast<int64_t>(place.y)};
}

glm::dvec4 Viewport::pixels_of(const Box& box) const {
    const auto pixel = [&](Point cell) { return (as_vector(cell) - centre_) * zoom_ + glm::dvec2(size_) / 2.0; };
    return {pixel(box.low), pixel(box.high)};
}

} // namespace kernelarium::life
