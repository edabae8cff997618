#pragma once

#include "engine/sims/metaballs/ball_field.hpp"
#include "engine/sims/metaballs/surface.hpp"

namespace kernelarium::metaballs {

/// A closed skin around any balls in device memory, such as the particles of a liquid. Nothing but the mesh's size
/// goes through the host. Draw it with draw(), then the backdrop, then draw_shadow().
class BallSurface : public Surface {
public:
    explicit BallSurface(Interop& interop) : Surface(interop, SampleType::float32), field_(interop.device()) {}

    /// Each ball is its centre and the radius at which its field ends; a radius of 0 leaves it out. With the cubic
    /// falloff, a lone ball's skin at an `iso` of 0.25 has 0.61 of that radius. The shadow falls on the box's bottom.
    void wrap(AcquireScope& scope, const Buffer<glm::vec4>& balls, size_t count, const FieldShape& shape, double iso) {
        field_.reshape(shape);
        field_.sum(balls, count);
        update(scope, field_.grid(), iso, {.floor_height = shape.box.low.y});
    }

private:
    BallField field_;
};

} // namespace kernelarium::metaballs
