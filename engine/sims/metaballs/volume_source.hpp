#pragma once

#include "engine/sims/metaballs/open_volume.hpp"
#include "engine/sims/metaballs/source.hpp"

namespace kernelarium::metaballs {

/// The field of the volume that is open, or of the built-in one.
class VolumeSource final : public Source {
public:
    explicit VolumeSource(const SimulationContext& context);

    bool advance(int /*steps*/, float /*lag*/) override { return false; }
    void parameter_changed(std::string_view name) override;

    const Grid& grid() const override { return grid_; }
    Stage stage() const override;
    Interval range() const override { return document_->histogram.range; }
    Mesh mesh_for_export() override;
    void show_controls(Controls& controls) override;

private:
    Grid upload(const Document& document) const;

    Device& device_;
    Parameters& params_;
    Document document_;
    Grid grid_;
};

} // namespace kernelarium::metaballs
