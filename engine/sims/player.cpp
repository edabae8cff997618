#include "engine/sims/player.hpp"

namespace kernelarium {

void Player::frame(Scene& scene, const Input& input, int steps, const Surface& surface) {
    Simulation& simulation = scene.simulation();
    profiler_.begin_frame(scene.type().name, steps);

    simulation.handle(input);
    scene.step(steps, surface.output.size);

    profiler_.time_draw("scene", [&] { draw_scene(simulation, surface.output); });
    profiler_.time_draw("post", [&] { compositor_.end(simulation.look(), surface.output); });
    if (surface.present) {
        profiler_.time_draw("panels", surface.draw_panels);
        profiler_.time_present(surface.present);
    } else {
        glFinish(); // With no swap to wait for, the drawing would otherwise count towards the next frame.
    }
    profiler_.end_frame();
    check_gl("drawing");
}

void Player::draw_scene(Simulation& simulation, const Output& output) {
    compositor_.begin(simulation.look(), output);
    simulation.draw(output.size);
}

void Player::draw(Scene& scene, const Output& output) {
    draw_scene(scene.simulation(), output);
    compositor_.end(scene.simulation().look(), output);
    check_gl("drawing");
}

void Player::rehearse(Simulation& simulation, int steps, glm::ivec2 size) {
    {
        AcquireScope shared(machine_.interop);
        Frame frame{shared, steps, size};
        simulation.step(frame);
    }
    const Output output = offscreen(size).output;
    draw_scene(simulation, output);
    compositor_.end(simulation.look(), output);
    glFinish();
    check_gl("drawing");
    profiler_.skip_idle_time();
}

Surface Player::offscreen(glm::ivec2 size) {
    offscreen_.resize(size, {GL_BGRA});
    return {{offscreen_.framebuffer(), size}};
}

Image Player::capture(Scene& scene, glm::ivec2 size) {
    RenderTarget target;
    target.resize(size, {});
    scene.step(0, size);
    draw(scene, {target.framebuffer(), size});
    profiler_.skip_idle_time();
    return read_pixels(target.framebuffer(), size);
}

void Player::take_screenshot(Scene& scene, glm::ivec2 size, const Path& path) {
    const std::string preset = format_preset(scene.preset(), scene.params(), Paths::names_only);
    write_png(path, capture(scene, size), preset);
}

} // namespace kernelarium
