#include "engine/sims/metaballs/ball_source.hpp"

namespace kernelarium::metaballs {

namespace {

constexpr int least_resolution = 8;
constexpr Interval useful_isos{0.02, 1.5};
constexpr float graspable_share = 0.7f; // Of a ball's radius: a little more than shows of it.

glm::vec3 at_depth(const Ray& ray, const Camera& camera, float depth) {
    return ray.origin + ray.direction * (depth / glm::dot(ray.direction, camera.forward));
}

} // namespace

BallSource::BallSource(const SimulationContext& context)
    : device_(context.gpu.device), params_(context.params), balls_(device_, params_, context.seed), field_(device_) {
    context.params.set_slider("iso", useful_isos); // A volume may have moved it.
    field_.reshape(balls_.shape(params_.integer("resolution")));
}

bool BallSource::handle(const Input& input, const Camera& camera) {
    const Ray ray = camera.ray_through(input.pointer);
    if (input.left.pressed && !input.shift) {
        pick(ray, camera);
    }
    if (!input.left.down) {
        grip_ = {};
    }
    if (grip_.ball < 0) {
        return false;
    }
    const Box box = grid().box().through(grid().to_world); // Outside it, the ball would vanish.
    grip_.place = glm::clamp(glm::dvec3(at_depth(ray, camera, grip_depth_) + grip_offset_), box.low, box.high);
    is_stale_ = true;
    return true;
}

void BallSource::pick(const Ray& ray, const Camera& camera) {
    const std::vector<glm::vec4> balls = device_.read(balls_.balls());
    float nearest = INFINITY;
    for (size_t i = 0; i < balls.size(); ++i) {
        const glm::vec3 to_centre = glm::vec3(balls[i]) - ray.origin;
        const float along = glm::dot(to_centre, ray.direction);
        const float miss = glm::distance(to_centre, ray.direction * along);
        const float radius = graspable_share * std::abs(balls[i].w);
        if (along <= 0 || miss >= radius) {
            continue;
        }
        if (const float hit = along - std::sqrt(radius * radius - miss * miss); hit < nearest) {
            nearest = hit;
            grip_.ball = static_cast<int>(i);
            grip_depth_ = glm::dot(to_centre, camera.forward);
            grip_offset_ = glm::vec3(balls[i]) - at_depth(ray, camera, grip_depth_);
        }
    }
}

bool BallSource::advance(int steps, float lag) {
    const bool has_other_lag = std::exchange(lag_, lag) != lag;
    if (!std::exchange(is_stale_, false) && steps == 0 && !has_other_lag) {
        return false;
    }
    between_steps_.note_start(balls_.balls(), steps, lag);
    balls_.move(steps, grip_);
    between_steps_.move_back(balls_.balls(), balls_.velocities(), step_seconds * params_.real("speed"), lag);
    field_.sum(balls_.balls(), balls_.count());
    between_steps_.restore(balls_.balls());
    return true;
}

void BallSource::parameter_changed(std::string_view name) {
    field_.reshape(balls_.shape(params_.integer("resolution")));
    if (name == "colors") {
        balls_.load_palette();
    }
    is_stale_ = true;
}

Surface::Paint BallSource::paint() {
    return [this](const DeviceMesh& mesh) { field_.paint(balls_.colors(), mesh); };
}

Mesh BallSource::mesh_for_export() {
    const int asked = params_.integer("export_resolution");
    BallField field(device_);
    field.reshape(balls_.shape(asked == 0 ? params_.integer("resolution") : std::max(asked, least_resolution)));
    balls_.move(0, grip_);
    field.sum(balls_.balls(), balls_.count());

    Extractor extractor(device_, SampleType::float32);
    DeviceMesh mesh;
    extractor.extract(field.grid(), params_.precise("iso"), mesh);
    mesh.colors = device_.allocate<Rgba>(mesh.size.vertices);
    field.paint(balls_.colors(), mesh);
    return extractor.read(mesh);
}

} // namespace kernelarium::metaballs
