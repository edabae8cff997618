#pragma once

#include "engine/sims/terrain/spectrum.hpp"

namespace kernelarium::test {

/// The noise of kernels/common/noise.cl in double precision, at a position in cells.
double reference_gradient_noise(glm::dvec2 at, uint32_t seed);
double reference_cellular_noise(glm::dvec2 at, uint32_t seed);
double reference_value_noise(glm::dvec2 at, uint32_t seed);

/// The generated land in double precision, one point at a time, with no blocks and no fixed point.
class ReferenceLand {
public:
    ReferenceLand(const Parameters& params, uint32_t seed)
        : params_(params), spectrum_(terrain::Spectrum::of(params, seed)) {}

    double height(glm::dvec2 place) const;

private:
    double noise(glm::dvec2 cells, uint32_t seed) const;
    double signal(double noise, double weight) const;
    double response(double noise, double weight) const;
    double gully_cut(glm::dvec2 place, glm::dvec2 slope) const;
    double reshape(double height) const;

    const Parameters& params_;
    terrain::Spectrum spectrum_;
};

} // namespace kernelarium::test
