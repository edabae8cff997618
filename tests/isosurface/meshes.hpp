#pragma once

// Volumes to extract from, and measures of the meshes that come out.

#include "engine/isosurface/extractor.hpp"

#include <gtest/gtest.h>

namespace kernelarium::test {

/// `value` gives the sample at each index, and is converted to the type.
Volume make_volume(glm::ivec3 size, SampleType type, const std::function<double(glm::ivec3)>& value);

/// Whole numbers from `low` to `high`.
Volume random_volume(glm::ivec3 size, SampleType type, int low, int high, unsigned seed = 1);

double sample_at(const Volume& volume, glm::ivec3 at);

Mesh extract(Device& device, const Volume& volume, double iso, bool capped);

/// Every edge has exactly two triangles, in opposite directions; every vertex is used, finite, and at a place of its
/// own; and every triangle has an area.
testing::AssertionResult is_watertight(const Mesh& mesh);

double area_of(const Mesh& mesh);
/// Negative if the triangles face inwards.
double volume_of(const Mesh& mesh);

} // namespace kernelarium::test
