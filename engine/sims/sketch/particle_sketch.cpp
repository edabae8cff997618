#include "engine/points/particle_view.hpp"
#include "engine/sims/sketch/sketch_kernel.hpp"

namespace kernelarium::sketch {

namespace {

class ParticleSketch final : public Simulation {
public:
    ParticleSketch(const SimulationContext& context, SketchKernel& kernel)
        : context_(context), kernel_(kernel), style_(points::default_style(context.params.tier())) {
        follow_parameters();
    }

    void handle(const Input& input) override { job_.mouse = view_->handle(input).value_or(glm::vec3(job_.mouse, 0)); }
    void draw(glm::ivec2 size) override { view_->draw(size); }
    Look look() const override { return view_->look(); }
    View view() const override { return view_->view(); }
    void set_view(const View& view) override { view_->set_view(view); }
    void parameter_changed(std::string_view /*name*/) override { follow_parameters(); }
    void code_changed() override { follow_parameters(); }
    std::vector<Figure> figures() override { return {{"alive", view_->count_alive()}}; }
    void export_to(const Path& path) override { view_->export_to(path); }

    void step(Frame& frame) override {
        view_->step(frame.shared, frame.size, frame.steps, frame.lag, [&](const points::State& state) {
            constexpr int row = 4096;
            job_.kind = JOB_MOVE;
            job_.size = {row, divide_up<int>(state.count(), row)};
            job_.count = state.count();
            job_.radius_or_lag = style_.real("radius");
            for (int step = 0; step < frame.steps; ++step, ++job_.frame, ++job_.still) {
                kernel_.run(job_, {}, {state.positions, state.velocities, state.colors});
            }
        });
    }

    void save(StateWriter& state) override {
        view_->save(state);
        state.add_value("sketch/frame", job_.frame);
    }

    void restore(const StateReader& state) override {
        view_->restore(state);
        job_.frame = job_.still = state.value<int>("sketch/frame", 0, INT32_MAX);
    }

    void require_exportable(const Path& path) const override {
        if (extension_of(path) != ".ply") {
            throw InputError("a particle sketch exports as .ply. Take a screenshot for its picture");
        }
    }

private:
    /// A sketch steers the renderers by declaring parameters with their names.
    void follow_parameters() {
        const Parameters before = style_;
        try {
            for (const Parameter& parameter : context_.params.schema()) {
                if (std::ranges::count(std::array{"count", "renderer", "radius", "brightness"}, parameter.name) > 0) {
                    style_.set(parameter.name, context_.params.format(parameter.name));
                }
            }
            if (!view_ || style_.value("count") != before.value("count")) {
                start();
            } else if (style_.value("renderer") != before.value("renderer")) {
                view_->change_renderer();
            }
        } catch (...) {
            style_ = before;
            throw;
        }
    }

    void start() {
        const points::Staging first{.camera = {{0, 0, 0}, 7.5f, {-0.7f, -0.2f}}, .floor = {.light = glm::vec3(0)}};
        auto next = std::make_unique<points::ParticleView>(context_.gpu, style_, view_ ? view_->staging : first);
        AcquireScope scope(context_.gpu.interop);
        next->acquire(scope).clear(context_.gpu.device);
        view_ = std::move(next);
        job_ = {};
    }

    SimulationContext context_;
    SketchKernel& kernel_;
    Parameters style_;
    std::unique_ptr<points::ParticleView> view_;
    Job job_;
};

} // namespace

std::unique_ptr<Simulation> make_particle_sketch(const SimulationContext& context, SketchKernel& kernel) {
    return std::make_unique<ParticleSketch>(context, kernel);
}

} // namespace kernelarium::sketch
