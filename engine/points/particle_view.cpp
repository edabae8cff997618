#include "engine/points/particle_view.hpp"

#include "engine/assets/assets.hpp"
#include "engine/points/state.hpp"
#include "kernels/common.hpp"

namespace kernelarium::points {

namespace {

constexpr int most_points = 20'000'000;

/// The best-looking renderer that is still quick at this count.
std::string choose_renderer(GpuContext& gpu, const Parameters& params, const Staging& staging) {
    const int count = params.integer("count");
    const bool is_software = gpu.gl.is_software;
    if (params.text("behaviour") == "liquid") {
        return "surface";
    }
    if (params.text("behaviour") == "gravity") {
        return "stars";
    }
    if (staging.box) {
        return "spheres";
    }
    return count > (is_software ? 6'000 : 500'000) ? "splat" : "sprites";
}

std::unique_ptr<Renderer> make_renderer(GpuContext& gpu, const Parameters& params, const Staging& staging) {
    const std::string& wanted = params.text("renderer");
    const std::string name = wanted == "auto" ? choose_renderer(gpu, params, staging) : wanted;
    if (name == "splat") {
        return make_splat_renderer(gpu, params);
    }
    if (name == "stars") {
        if (params.text("behaviour") != "gravity") {
            throw InputError("stars need bodies in orbit: set behaviour to gravity");
        }
        return make_star_renderer(gpu, params);
    }
    if (name == "surface") {
        if (!staging.box) {
            throw InputError("a surface needs particles in a box: set behaviour to liquid or collisions");
        }
        return make_surface_renderer(gpu, params, *staging.box, staging.particle_radius);
    }
    require_few_points(params);
    return name == "spheres" ? make_sphere_renderer(gpu, params, staging) : make_sprite_renderer(gpu, params);
}

} // namespace

Parameters default_style(Tier tier) {
    constexpr const char* file = "kernels/particles/particles.cl";
    return {parse_schema(file, asset(file)), tier};
}

void require_few_points(const Parameters& params) {
    if (params.integer("count") > most_points) {
        throw InputError("sprites and spheres are limited to a count of {}. Set renderer to splat", most_points);
    }
}

ParticleView::ParticleView(GpuContext& gpu, const Parameters& params, const Staging& first)
    : staging(first), gpu_(gpu), params_(params), renderer_(make_renderer(gpu, params, staging)) {}

std::optional<glm::vec3> ParticleView::handle(const Input& input) {
    staging.camera.handle(input);
    const Camera camera = staging.camera.camera(input.size);
    const Ray ray = camera.ray_through(input.pointer);
    const float range = staging.camera.distance / glm::dot(ray.direction, camera.forward);
    return input.hovering ? std::optional(ray.origin + ray.direction * range) : std::nullopt;
}

State ParticleView::acquire(AcquireScope& scope) {
    State state = renderer_->acquire(scope);
    state.velocities = velocities_;
    between_steps_.restore(state.positions);
    return state;
}

void ParticleView::step(AcquireScope& scope, glm::ivec2 size, int steps, float lag,
                        const std::function<void(const State&)>& move) {
    const State state = acquire(scope);
    between_steps_.note_start(state.positions, steps, lag);
    move(state);
    between_steps_.move_back(state.positions, state.velocities, staging.pace * common_cl::STEP_SECONDS, lag);
    seconds_ += steps * double{common_cl::STEP_SECONDS};
    seconds_behind_ = lag * common_cl::STEP_SECONDS;
    size_ = size;
    renderer_->prepare(scope, state, viewpoint(size));
}

void ParticleView::draw(glm::ivec2 size) {
    renderer_->draw(viewpoint(size));
    if (staging.box) {
        outline_.use()
            .set("view_projection", viewpoint(size).camera.view_projection())
            .set("low", glm::vec3(staging.box->low))
            .set("high", glm::vec3(staging.box->high));
        no_attributes_.bind();
        glDrawArrays(GL_LINES, 0, 24);
    }
}

View ParticleView::view() const {
    View view = staging.camera.view();
    if (staging.box) {
        view["box_height"] = staging.box->high.y;
    }
    return view;
}

// A box grows with the count, and a view of another box grows with it.
void ParticleView::set_view(const View& view) {
    View scaled = view;
    if (staging.box) {
        double box_height = staging.box->high.y;
        take_from(view, "box_height", box_height, 1e-3, 1e6);
        for (auto& [key, number] : scaled) {
            number *= key == "yaw" || key == "pitch" ? 1 : staging.box->high.y / box_height;
        }
    }
    staging.camera.set_view(scaled);
}

void ParticleView::save(StateWriter& writer) {
    AcquireScope scope(gpu_.interop);
    const State state = acquire(scope);
    writer.add_buffer("particles/positions", state.positions);
    writer.add_buffer("particles/velocities", state.velocities);
    writer.add_buffer("particles/colors", state.colors);
    writer.add_value("particles/seconds", seconds_);
}

void ParticleView::restore(const StateReader& reader) {
    AcquireScope scope(gpu_.interop);
    const State state = acquire(scope);
    reader.fill(gpu_.device, "particles/positions", state.positions);
    reader.fill(gpu_.device, "particles/velocities", state.velocities);
    reader.fill(gpu_.device, "particles/colors", state.colors);
    seconds_ = reader.value<double>("particles/seconds");
}

void ParticleView::change_renderer() {
    auto next = make_renderer(gpu_, params_, staging);
    {
        AcquireScope scope(gpu_.interop);
        const State from = acquire(scope);
        const State to = next->acquire(scope);
        gpu_.device.copy(from.positions, to.positions, from.count());
        gpu_.device.copy(from.colors, to.colors, from.count());
    }
    renderer_ = std::move(next);
}

int64_t ParticleView::count_alive() {
    AcquireScope scope(gpu_.interop);
    return static_cast<int64_t>(count_alive_(acquire(scope).positions, velocities_.size()));
}

void ParticleView::export_to(const Path& path) {
    if (extension_of(path) == ".ply") {
        AcquireScope scope(gpu_.interop);
        write_mesh(path, read_point_cloud(gpu_.device, acquire(scope)));
    } else {
        if (seconds_behind_ > 0) {
            AcquireScope scope(gpu_.interop);
            step(scope, size_, 0, 0, [](const State&) {});
        }
        write_mesh(path, renderer_->surface()->read());
    }
}

} // namespace kernelarium::points
