#include "engine/points/state.hpp"
#include "engine/sims/sketch/canvas.hpp"

namespace kernelarium::sketch {

void run_small_case(Device& device, const Recipe& recipe) {
    constexpr glm::ivec2 size{16, 12};
    SketchKernel kernel({device, recipe.params, recipe.seed, recipe.sketch, recipe.loads});
    const Shape shape = kernel.shape();
    Canvas canvas(device, kernel, size);
    const points::State state = points::State::allocate(device, size.x * size.y);
    state.clear(device);
    for (int frame = 0; frame < 2; ++frame) {
        kernel.own().step(size, 1);
        if (shape.moves_particles) {
            kernel.run({.size = size, .frame = frame, .kind = JOB_MOVE, .count = state.count()}, {},
                       {state.positions, state.velocities, state.colors});
            continue;
        }
        canvas.step(shape, {});
        if (shape.samples > 0) {
            canvas.refine(shape, {}, 1);
        }
        canvas.paint({}, state.colors);
    }
    device.finish();
}

} // namespace kernelarium::sketch
