#include "engine/scene/frame_runner.hpp"

#include "engine/formats/image/image_file.hpp"

namespace kernelarium {

void FrameRunner::frame(Scene& scene, const Input& input, int steps, const FrameTarget& target, float lag) {
    Simulation& simulation = scene.simulation();
    profiler_.begin_frame(scene.type().name, steps);

    simulation.handle(input);
    if (gpu_.device.info().kind != DeviceKind::cpu) {
        gpu_.interop.wait_for(last_shown_); // A GPU would break off that frame's passes for these kernels.
    }
    scene.step(steps, target.output.size, gpu_.interop.order(), lag);

    profiler_.time_draw("scene", [&] { draw_scene(simulation, target.output); });
    profiler_.time_draw("post", [&] { compositor_.end(simulation.look(), target.output); });
    is_first_of_pair_ = !is_first_of_pair_ && target.is_unread && gpu_.interop.order() == Order::overlapped;
    if (target.present) {
        profiler_.time_draw("panels", target.draw_panels);
        present(target);
    } else if (!is_first_of_pair_) {
        gpu_.interop.finish_drawing();
    }
    profiler_.end_frame(is_first_of_pair_);
    check_gl("drawing");
}

void FrameRunner::present(const FrameTarget& target) {
    glFlush();
    gpu_.interop.wait_for_kernels(); // The desktop must never be given a picture that waits for a lost device.
    const GlFence drawn = GlFence::place();
    profiler_.time_present([&] {
        target.present();
        // Drivers would queue several frames, and input would show that much later.
        gpu_.interop.wait_for(std::exchange(last_shown_, drawn));
    });
}

void FrameRunner::draw_scene(Simulation& simulation, const Output& output) {
    compositor_.begin(simulation.look(), output);
    simulation.draw(output.size);
}

void FrameRunner::draw(Scene& scene, const Output& output) {
    draw_scene(scene.simulation(), output);
    compositor_.end(scene.simulation().look(), output);
    check_gl("drawing");
}

FrameTarget FrameRunner::offscreen(glm::ivec2 size) {
    offscreen_.resize(size, {GL_BGRA});
    return {{offscreen_.framebuffer(), size}};
}

Image FrameRunner::capture(Scene& scene, glm::ivec2 size) {
    RenderTarget target;
    target.resize(size, {});
    scene.step(0, size);
    draw(scene, {target.framebuffer(), size});
    profiler_.skip_idle_time();
    return read_pixels(target.framebuffer(), size);
}

void FrameRunner::take_screenshot(Scene& scene, glm::ivec2 size, const Path& path) {
    const std::string preset = format_preset(scene.preset(), scene.params(), Paths::names_only);
    write_png(path, capture(scene, size), preset);
}

} // namespace kernelarium
