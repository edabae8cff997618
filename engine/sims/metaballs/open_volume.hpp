#pragma once

#include "engine/params/parameters.hpp"
#include "engine/sims/metaballs/histogram.hpp"
#include "engine/sims/metaballs/starting_iso.hpp"

#include <any>
#include <memory>

namespace kernelarium::metaballs {

/// A volume that the simulation shows.
struct OpenVolume {
    Path path;                              ///< Empty for the built-in one.
    std::optional<VolumeLayout> raw_layout; ///< What a raw file was read as.
    Volume volume;
    glm::dvec3 given_spacing{1}; ///< For a header without one.
    Histogram histogram{volume};
    double suggested_iso = starting_iso(volume, histogram.range);
};

using Document = std::shared_ptr<const OpenVolume>;

/// Bare samples are read as the parameters describe them.
Document open_volume(const Path& path, const Parameters& params);
/// For SimulationType::fit_to.
void fit_to_volume(const std::any& document, Parameters& params);
void require_applicable_to_volume(const std::any& document, const Parameters& params, std::string_view name);
std::vector<Path> files_behind_volume(const std::any& document);

/// `document` itself, unless it is a file that the parameters now describe differently: that is read again.
Document as_described(const Document& document, const Parameters& params);

/// What stands in while no file is open: the electron density of hydrogen's 4f orbital, from 0 to 1.
Document built_in_volume(int side);

} // namespace kernelarium::metaballs
