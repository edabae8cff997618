#include "engine/sims/terrain/navigator.hpp"

#include "engine/scene/simulation.hpp"

namespace kernelarium::terrain {

namespace {

constexpr int survey_side = 8;
constexpr double least_clearance = 2;
constexpr double survey_range = 0.04; // Of the height over the ground.
constexpr double farthest = 1.5e9;    // Positions in fixed point reach a little over 2e9 m.
constexpr glm::dvec2 start_in_scales{0.38, 1};
constexpr float cruising_pitch = -0.09f;
constexpr float circling_pitch = -0.5f;
constexpr double circling_radians_per_second = 0.04;
constexpr double circling_distance = 0.7; // In widths of the region.
constexpr double seconds_ahead = 6;
constexpr double climb_stiffness = 0.5; // Per second.

glm::dvec2 ahead_on_map(const Heading& heading) {
    return {-std::sin(heading.yaw), -std::cos(heading.yaw)};
}

} // namespace

void Navigator::visit_region() {
    if (field_.edits.exist()) {
        look_over(field_.edited_region());
        return;
    }
    // A fixed way in from the corner, so that the view does not depend on the size of the export.
    const glm::dvec2 start = field_.chosen_region().origin + start_in_scales * params_.precise("horizontal_scale");
    camera_.heading = {0, cruising_pitch};
    camera_.position = {start.x, 0, start.y};
    camera_.position.y = cruising_height();
    climb_ = 0;
    measure_altitude(1);
}

void Navigator::look_over(const Region& region) {
    circle(region, 0);
    measure_altitude(1);
}

glm::dvec2 Navigator::focus(glm::ivec2 picture_size) {
    return ground_at(glm::vec2(picture_size) / 2.0f, picture_size)
        .value_or(place() + ahead_on_map(camera_.heading) * field_.chosen_region().width());
}

void Navigator::handle(const Input& input) {
    const bool looks = (input.left.down || input.right.down) && input.motion != glm::vec2(0);
    if (looks || input.move != glm::vec3(0)) {
        params_.set("autopilot", "false");
    }
    camera_.speed = params_.real("flight_speed");
    camera_.handle(input);
    if (input.scroll != 0) {
        params_.set("flight_speed", std::max(std::round(camera_.speed * 10.0) / 10, 1.0));
    }
}

void Navigator::advance(int steps, float lag) {
    const FlyCamera before = camera_;
    if (params_.flag("autopilot") && steps > 0) {
        if (field_.edits.exist()) {
            circle(field_.edits.region, steps);
        } else {
            cruise(steps);
        }
    }
    camera_.position = glm::clamp(camera_.position, -farthest, farthest);
    measure_altitude(0.05 * steps);
    lag_ = lag;
    if (steps > 0) {
        last_step_.position = (camera_.position - before.position) / static_cast<double>(steps);
        last_step_.heading.yaw = (camera_.heading.yaw - before.heading.yaw) / steps;
        last_step_.heading.pitch = (camera_.heading.pitch - before.heading.pitch) / steps;
    }
}

double Navigator::highest_around(glm::dvec2 centre, double reach) {
    const Region square{centre - reach, 2 * reach / (survey_side - 1), glm::ivec2(survey_side)};
    return std::max<double>(std::ranges::max(field_.heights(square)),
                            params_.precise("water_level") * params_.precise("vertical_scale"));
}

// Asking the device makes a GPU switch between OpenGL and OpenCL, so a survey lasts until the camera has moved a
// little.
const Navigator::Survey& Navigator::survey() {
    const glm::dvec3 eye = camera_.position;
    if (!survey_ || glm::distance(eye, survey_->from) > survey_range * (survey_->from.y - survey_->below)) {
        const double below = highest_around(place(), least_clearance);
        const double reach = params_.precise("flight_speed") * seconds_ahead / 2;
        survey_ = {eye, below, highest_around(place(), std::max(eye.y - below, least_clearance)),
                   highest_around(place() + ahead_on_map(camera_.heading) * reach, reach)};
    }
    return *survey_;
}

// A critically damped spring follows the ground ahead, while the course swings slowly from side to side.
void Navigator::cruise(int steps) {
    const double wanted = cruising_height();
    for (int step = 0; step < steps; ++step) {
        seconds_flown_ += step_seconds;
        camera_.heading.yaw += static_cast<float>(0.025 * std::sin(seconds_flown_ / 14)) * step_seconds;
        const glm::dvec2 move = ahead_on_map(camera_.heading) * params_.precise("flight_speed");
        climb_ += climb_stiffness * (climb_stiffness * (wanted - camera_.position.y) - 2 * climb_) * step_seconds;
        camera_.position += glm::dvec3(move.x, climb_, move.y) * double{step_seconds};
    }
}

// With no steps it jumps to its place on the circle, and otherwise it eases there.
void Navigator::circle(const Region& region, int steps) {
    const double easing = steps == 0 ? 1 : 0.03 * steps;
    camera_.heading.yaw += static_cast<float>(circling_radians_per_second * steps * step_seconds);
    camera_.heading.pitch += (circling_pitch - camera_.heading.pitch) * static_cast<float>(easing);
    const glm::dvec3 target(region.centre().x, 0.5 * highest_around(region.centre(), region.width() / 2),
                            region.centre().y);
    const glm::dvec3 wanted = target - glm::dvec3(camera_.heading.forward()) * (circling_distance * region.width());
    camera_.position = glm::mix(camera_.position, wanted, easing);
}

// The altitude is eased, since every bump under the camera would otherwise make all the chunks morph.
void Navigator::measure_altitude(double easing) {
    const Survey& ground = survey();
    camera_.position.y = std::max(camera_.position.y, ground.below + least_clearance);
    const double clearance = camera_.position.y - ground.below;
    // A peak beside the camera can be much nearer than the valley under it.
    const double now = std::clamp(camera_.position.y - ground.beside, 0.4 * clearance, clearance);
    altitude_ = std::clamp(glm::mix(altitude_, now, easing), now / 2, now * 1.5);
}

View Navigator::view() const {
    View view = camera_.view();
    view.erase("speed"); // That is a parameter.
    view["altitude"] = altitude_;
    return view;
}

void Navigator::set_view(const View& view) {
    camera_.set_view(view);
    forget_ground();
    camera_.position = glm::clamp(camera_.position, -farthest, farthest);
    measure_altitude(1);
    take_from(view, "altitude", altitude_, altitude_ / 2, altitude_ * 1.5);
}

void Navigator::save(StateWriter& state) const {
    state.add_array("flight/motion", std::array{camera_.position.y, altitude_, climb_, seconds_flown_});
    if (survey_) {
        const auto& [from, below, beside, ahead] = *survey_;
        state.add_array("flight/survey", std::array{from.x, from.y, from.z, below, beside, ahead});
    }
}

void Navigator::restore(const StateReader& state) {
    const auto numbers = [&](const char* name, size_t count) {
        const auto read = state.array<double>(name, count);
        state.require(std::ranges::all_of(read, [](double number) { return std::abs(number) < 2 * farthest; }), name);
        return read;
    };
    const auto motion = numbers("flight/motion", 4);
    state.require(motion[1] > 0, "flight/motion");
    std::tie(camera_.position.y, altitude_, climb_, seconds_flown_) =
        std::tie(motion[0], motion[1], motion[2], motion[3]);
    forget_ground();
    if (state.has("flight/survey")) {
        const auto ground = numbers("flight/survey", 6);
        survey_ = {{ground[0], ground[1], ground[2]}, ground[3], ground[4], ground[5]};
    }
}

Viewpoint Navigator::viewpoint(glm::ivec2 picture_size) const {
    FlyCamera shown = camera_;
    shown.position -= last_step_.position * double{lag_};
    shown.heading.yaw -= last_step_.heading.yaw * lag_;
    shown.heading.pitch -= last_step_.heading.pitch * lag_;
    return {shown.position, altitude_, shown.camera(picture_size, 0.25f)};
}

// Samples the ray at distances that grow by a fixed factor, and then once more between the two around the ground.
std::optional<glm::dvec2> Navigator::ground_at(glm::vec2 pixel, glm::ivec2 picture_size) {
    constexpr int samples = 64;
    const glm::dvec3 direction = camera_.camera(picture_size).ray_through(pixel).direction;
    const auto on_map = [&](double range) { return place() + glm::dvec2(direction.x, direction.z) * range; };
    double near = std::min(altitude_ / 4, params_.precise("view_distance") / 2);
    double far = params_.precise("view_distance");
    for (int pass = 0; pass < 2; ++pass) {
        const double factor = std::pow(far / near, 1.0 / samples);
        std::vector<Grid> points;
        for (int i = 1; i <= samples; ++i) {
            points.push_back(Grid::at(on_map(near * std::pow(factor, i)), 0));
        }
        const std::vector<float> heights = field_.heights(points, {1, 1});
        int above = 0;
        while (above < samples && camera_.position.y + direction.y * near * factor > heights[above]) {
            near *= factor;
            ++above;
        }
        if (above == samples && pass == 0) {
            return std::nullopt;
        }
        far = near * factor;
    }
    return on_map(near);
}

} // namespace kernelarium::terrain
