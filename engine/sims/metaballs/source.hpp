#pragma once

#include "engine/isosurface/surface.hpp"
#include "engine/scene/simulation.hpp"

namespace kernelarium::metaballs {

using namespace isosurface;

/// Where the field comes from: moving balls, or a volume.
class Source {
public:
    virtual ~Source() = default;

    /// True if it has taken the left button, which then must not turn the camera.
    virtual bool handle(const Input& /*input*/, const Camera& /*camera*/) { return false; }
    /// Brings the grid up to date. True if it has changed.
    virtual bool advance(int steps, float lag) = 0;
    /// Throws, and changes nothing, if the new value does not fit.
    virtual void parameter_changed(std::string_view name) = 0;
    /// The next advance() must compute the grid again.
    virtual void code_changed() {}
    virtual void save(StateWriter& /*state*/) const {}
    virtual void restore(const StateReader& /*state*/) {}

    virtual const Grid& grid() const = 0;
    /// Fits the grid into the box that is two metres wide and stands on the floor.
    virtual Stage stage() const { return {}; }
    /// The values that the transfer function runs over.
    virtual Interval range() const = 0;
    /// Empty if the surface has one colour.
    virtual Surface::Paint paint() { return {}; }

    /// The surface at the export's resolution.
    virtual Mesh mesh_for_export() = 0;
    virtual void show_controls(Controls& /*controls*/) {}
};

} // namespace kernelarium::metaballs
