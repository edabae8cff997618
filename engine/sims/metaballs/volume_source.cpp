#include "engine/sims/metaballs/volume_source.hpp"

#include <fmt/core.h>
#include <glm/gtc/matrix_transform.hpp>

namespace kernelarium::metaballs {

namespace {

constexpr double longest_diagonal = 2.7; // In metres. A cube of the full two would not fit in the first view.

Document document_for(const SimulationContext& context) {
    const auto* opened = std::any_cast<Document>(&context.document);
    return opened != nullptr ? as_described(*opened, context.params)
                             : built_in_volume(by_tier(context.params.tier(), 96, 128, 192, 192));
}

/// A rotation that takes the axis that the `up` parameter names to +Y.
glm::dmat4 turn_upright(const std::string& up) {
    const int axis = up.back() - 'x';
    const double sign = up.starts_with("minus") ? -1 : 1;
    glm::dmat3 upright_to_file(0);
    upright_to_file[0][axis == 0 ? 2 : 0] = 1;
    upright_to_file[1][axis] = sign;
    upright_to_file[2] = glm::cross(upright_to_file[0], upright_to_file[1]);
    return glm::transpose(upright_to_file);
}

} // namespace

VolumeSource::VolumeSource(const SimulationContext& context)
    : device_(context.gpu.device), params_(context.params), document_(document_for(context)), grid_(upload(document_)) {
    params_.set_slider("iso", range());
}

Grid VolumeSource::upload(const Document& document) const {
    return Grid::upload(device_, document->volume, params_.flag("cap"), params_.integer("sample_step"));
}

void VolumeSource::parameter_changed(std::string_view name) {
    require_applicable_to_volume(document_, params_, name);
    const Document described = as_described(document_, params_);
    if (described != document_ || name == "cap" || name == "sample_step") {
        grid_ = upload(described);
        document_ = described;
        params_.set_slider("iso", range());
    }
}

Stage VolumeSource::stage() const {
    const Volume& volume = document_->volume;
    const glm::dmat4 turn = turn_upright(params_.text("up"));
    const Box box = Box{glm::dvec3(0), volume.size - 1}.through(turn * volume.to_world);
    const glm::dvec3 middle = (box.low + box.high) / 2.0;
    const double scale = std::min(2 / box.longest_side(), longest_diagonal / glm::length(box.extent()));
    const glm::dmat4 to_studio = glm::scale(glm::translate(glm::dmat4(1), {0, 1, 0}), glm::dvec3(scale));
    return {.placement = glm::translate(to_studio, -middle) * turn, .floor_height = 0.995 - scale * box.extent().y / 2};
}

Mesh VolumeSource::mesh_for_export() {
    const bool shows_all = params_.integer("sample_step") == 1;
    const Grid grid = shows_all ? grid_ : Grid::upload(device_, document_->volume, params_.flag("cap"));
    Extractor extractor(device_, grid.type);
    DeviceMesh mesh;
    extractor.extract(grid, params_.precise("iso"), mesh);
    Mesh exported = extractor.read(mesh);
    exported.frame = document_->volume.frame;
    return exported;
}

void VolumeSource::show_controls(Controls& controls) {
    const glm::ivec3 size = document_->volume.size;
    const Histogram& histogram = document_->histogram;
    controls.text(fmt::format("{}: {} × {} × {}, from {:.6g} to {:.6g}",
                              document_->path.empty() ? "Hydrogen's 4f orbital" : document_->path.filename().string(),
                              size.x, size.y, size.z, histogram.range.low, histogram.range.high));
    double iso = params_.precise("iso");
    if (controls.histogram("Values", histogram.heights, histogram.range, iso)) {
        controls.requests.set_parameter("iso", fmt::format("{:.7g}", iso));
    }
    if (controls.button("Suggest iso", "The value that the volume started with", true)) {
        controls.requests.set_parameter("iso", fmt::format("{}", document_->suggested_iso));
    }
}

} // namespace kernelarium::metaballs
