#include "engine/sims/simulation.hpp"
#include "engine/sims/terrain/pilot.hpp"

namespace kernelarium::terrain {

namespace {

class Terrain final : public Simulation {
public:
    explicit Terrain(const Setup& setup)
        : params_(setup.params), world_(setup.machine.device, params_, setup.seed),
          landscape_(setup.machine, world_, setup.seed), pilot_(world_, params_) {}

    void handle(const Input& input) override { pilot_.handle(input); }

    void step(Frame& frame) override {
        seconds_ += frame.steps * double{step_seconds};
        pilot_.advance(frame.steps);
        landscape_.prepare(frame.shared, pilot_.viewpoint(frame.size), frame.steps > 0);
    }

    void draw(glm::ivec2 size) override {
        const Viewpoint viewpoint = pilot_.viewpoint(size);
        landscape_.draw_ground(viewpoint, {}, seconds_);
        landscape_.draw_sky(viewpoint.camera);
    }

    void parameter_changed(std::string_view /*name*/) override {
        world_.reshape();
        landscape_.chunks().forget_all();
        landscape_.repaint_sky();
    }

    std::vector<Figure> figures() override {
        return {{"triangles", landscape_.triangles()}, {"chunks", landscape_.chunks_in_view()}};
    }

private:
    Parameters& params_;
    World world_;
    Landscape landscape_;
    Pilot pilot_;
    double seconds_ = 0;
};

} // namespace

SimulationType type() {
    return {.name = "terrain",
            .title = "Terrain",
            .key = 4,
            .mouse_help = "Drag to look, W A S D Q E to fly, scroll for speed",
            .create = create<Terrain>};
}

} // namespace kernelarium::terrain
