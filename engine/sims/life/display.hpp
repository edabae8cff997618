#pragma once

#include "engine/gpu/interop/gpu_context.hpp"
#include "engine/rendering/shader.hpp"
#include "engine/sims/life/painter.hpp"

namespace kernelarium::life {

/// Shows a universe: the painter writes a shared texture, and GL magnifies it and draws markers on top.
class Display {
public:
    Display(GpuContext& gpu, const Parameters& params);

    void prepare(AcquireScope& scope, Universe& universe, const Viewport& viewport);
    Painter& painter() { return painter_; }

    void draw(const Viewport& viewport, const Box& extent) const;
    /// With `stamp`, the box holds those cells, from its top left corner.
    void draw_marker(const Viewport& viewport, const Box& box, const std::shared_ptr<const Pattern>& stamp = nullptr);

private:
    void load_stamp(const Pattern& cells, const Box& box);

    Interop& interop_;
    const Parameters& params_;
    Painter painter_;
    SharedTexture texels_;
    ScreenPass small_cells_{"life/cells.frag", define("LARGE_CELLS", 0)};
    ScreenPass large_cells_{"life/cells.frag", define("LARGE_CELLS", 1)};
    ScreenPass marker_{"life/marker.frag"};
    std::shared_ptr<const Pattern> stamp_;
    GlTexture stamp_texture_;
};

} // namespace kernelarium::life
