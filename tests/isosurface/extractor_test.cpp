#include "engine/platform/temporary_folder.hpp"
#include "tests/isosurface/meshes.hpp"
#include "tests/support/command.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/refusal.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <gmock/gmock.h>

#include <numbers>

namespace kernelarium::test {

namespace {

using namespace isosurface;
using enum SampleType;
using Edge = std::array<int, 4>; // Its first sample, and its axis.

/// Marching cubes one cell at a time, as a book would give it.
struct Reference {
    Reference(const Volume& of, double at) : volume(of), iso(at) {
        const CaseTable table(false);
        const glm::ivec3 cells = volume.size - 1;
        for (int cell = 0; cell < cells.x * cells.y * cells.z; ++cell) {
            const glm::ivec3 first(cell % cells.x, cell / cells.x % cells.y, cell / cells.x / cells.y);
            const auto corner = [&](int number) {
                return first + glm::ivec3(number & 1, number >> 1 & 1, number >> 2 & 1);
            };
            int inside = 0;
            for (int number = 0; number < 8; ++number) {
                inside |= sample_at(volume, corner(number)) >= iso ? 1 << number : 0;
            }
            for (int k = 0; k < 3 * table.triangle_counts[inside]; ++k) {
                const int edge = table.edges[inside * CaseTable::most_triangles + k / 3][k % 3];
                corners.push_back({corner(edge).x, corner(edge).y, corner(edge).z, edge / 8});
            }
        }
    }

    glm::dvec3 gradient(glm::ivec3 at) const {
        glm::dvec3 slope;
        for (int axis = 0; axis < 3; ++axis) {
            glm::ivec3 low = at;
            glm::ivec3 high = at;
            low[axis] = std::max(at[axis] - 1, 0);
            high[axis] = std::min(at[axis] + 1, volume.size[axis] - 1);
            slope[axis] = (sample_at(volume, high) - sample_at(volume, low)) / (high[axis] - low[axis]);
        }
        return slope;
    }

    /// The position and the gradient.
    std::pair<glm::dvec3, glm::dvec3> vertex(const Edge& edge) const {
        const glm::ivec3 from(edge[0], edge[1], edge[2]);
        glm::ivec3 to = from;
        ++to[edge[3]];
        const double exact = (iso - sample_at(volume, from)) / (sample_at(volume, to) - sample_at(volume, from));
        const double share = std::clamp(exact, 1.0 / 256, 255.0 / 256);
        return {glm::mix(glm::dvec3(from), glm::dvec3(to), share), glm::mix(gradient(from), gradient(to), share)};
    }

    const Volume& volume;
    double iso;
    std::vector<Edge> corners; ///< Three for each triangle, cell by cell.
};

void expect_reference_mesh(Device& device, const Volume& volume, double iso) {
    const Mesh mesh = extract(device, volume, iso, false);
    const Reference reference(volume, iso);
    ASSERT_EQ(3 * mesh.triangles.size(), reference.corners.size());
    std::map<Edge, uint32_t> numbers;
    for (size_t i = 0; i < reference.corners.size(); ++i) {
        const uint32_t number = mesh.triangles[i / 3][static_cast<int>(i % 3)];
        ASSERT_EQ(numbers.try_emplace(reference.corners[i], number).first->second, number) << "not welded";
    }
    ASSERT_EQ(mesh.positions.size(), numbers.size());
    for (const auto& [edge, number] : numbers) {
        const auto [position, gradient] = reference.vertex(edge);
        ASSERT_LT(glm::distance(glm::dvec3(mesh.positions.at(number)), position), 1e-4);
        if (glm::length(gradient) > 0.1) {
            ASSERT_LT(glm::distance(glm::dvec3(mesh.normals[number]), -glm::normalize(gradient)), 1e-3);
        }
    }
}

/// Falls by one for each step away from a sphere that fills most of the grid.
Volume sphere(int side) {
    const double middle = (side - 1) / 2.0;
    Volume volume = make_volume(glm::ivec3(side), float32,
                                [&](glm::ivec3 at) { return 0.8 * middle - glm::length(glm::dvec3(at) - middle); });
    volume.to_world = glm::translate(glm::scale(glm::dmat4(1), glm::dvec3(1 / (0.8 * middle))), glm::dvec3(-middle));
    return volume;
}

using ExtractorKernels = OnBothLayouts;

TEST_P(ExtractorKernels, MatchTheReference) {
    expect_reference_mesh(device(), random_volume({2, 3, 2}, int16, -9, 9), 0.5);
    expect_reference_mesh(device(), random_volume({35, 5, 5}, float32, -9, 9), 0.5);
}

TEST_P(ExtractorKernels, JoinTilesAndCapTheRim) {
    const Volume rod = make_volume({3, 2, 140}, float32, [](glm::ivec3 at) { return at.z > 120 ? at.x : 0; });
    EXPECT_TRUE(is_watertight(extract(device(), rod, 0.5, true)));
}

INSTANTIATE_FOR_BOTH_LAYOUTS(ExtractorKernels);

using Extraction = OnBothLayouts;

TEST_P(Extraction, MatchesTheReferenceAtAwkwardSizes) {
    for (const glm::ivec3 size :
         {glm::ivec3(2, 2, 2), {31, 4, 3}, {32, 3, 4}, {33, 2, 5}, {96, 7, 30}, {101, 23, 9}, {2, 101, 96}}) {
        SCOPED_TRACE(testing::Message() << size.x << "x" << size.y << "x" << size.z);
        expect_reference_mesh(device(), random_volume(size, float32, -50, 50), 0.25);
    }
}

TEST_P(Extraction, IsoBeyondTheValuesGivesNothingOrTheWholeBox) {
    const Volume volume = random_volume({9, 5, 4}, uint8, 0, 255);
    for (const double iso : {-1e38, -1.0, 0.0, 255.5, 300.0, 1e38}) {
        EXPECT_THAT(extract(device(), volume, iso, false).triangles, testing::IsEmpty()) << iso;
        EXPECT_NEAR(volume_of(extract(device(), volume, iso, true)), iso <= 0 ? 8 * 4 * 3 : 0, 0.6) << iso;
    }
}

TEST_P(Extraction, RandomFieldsAreWatertightEvenWhenIsoEqualsSamples) {
    for (unsigned seed = 1; seed <= 4; ++seed) {
        const Volume volume = random_volume({29 + seed, 17, 13}, uint8, 0, 3, seed);
        for (const double iso : {1.0, 1.5, 2.0, 3.0}) {
            const Mesh mesh = extract(device(), volume, iso, true);
            EXPECT_TRUE(is_watertight(mesh)) << "seed " << seed << ", iso " << iso;
            EXPECT_GT(volume_of(mesh), 0);
        }
    }
}

TEST_P(Extraction, EveryPairOfCellsIsWatertightAlongEveryAxis) {
    for (int axis = 0; axis < 3; ++axis) { // All 4096 patterns of 3x2x2 samples, with empty space between them.
        const auto turned = [axis](glm::ivec3 v) { return glm::ivec3(v[axis], v[(axis + 1) % 3], v[(axis + 2) % 3]); };
        const Volume volume = make_volume({64, 64, 64}, uint8, [&](glm::ivec3 index) {
            const glm::ivec3 at = turned(index) % 4;
            const int pattern = index.x / 4 + 16 * (index.y / 4) + 256 * (index.z / 4);
            return at.x < 3 && at.y < 2 && at.z < 2 ? pattern >> (at.x + 3 * at.y + 6 * at.z) & 1 : 0;
        });
        EXPECT_TRUE(is_watertight(extract(device(), volume, 0.5, true))) << "axis " << axis;
    }
}

TEST_P(Extraction, SamplesThatAreNotFiniteLeaveASoundMesh) {
    const Volume choices = random_volume({20, 12, 11}, uint8, 0, 7);
    const Volume volume = make_volume(choices.size, float32, [&](glm::ivec3 at) {
        return std::array<double, 8>{NAN, INFINITY, -INFINITY, 3e38, -3e38, 1e-42, 0, 1}.at(sample_at(choices, at));
    });
    EXPECT_TRUE(is_watertight(extract(device(), volume, 0.5, true)));
}

TEST_P(Extraction, SphereConvergesToTheFormulas) {
    double earlier_error = 0.2;
    for (const int side : {13, 26, 51, 101}) {
        const Mesh mesh = extract(device(), sphere(side), 0, false);
        const double error = std::abs(area_of(mesh) / (4 * std::numbers::pi) - 1) +
                             std::abs(volume_of(mesh) / (4 * std::numbers::pi / 3) - 1);
        EXPECT_LT(error, earlier_error / 3) << side;
        earlier_error = error;
    }
    EXPECT_LT(earlier_error, 1e-3);
}

TEST_P(Extraction, FacesAndNormalsPointOutwardsWhateverTheAxes) {
    for (const glm::dvec3 scale : {glm::dvec3(1, 2, 3), {-1, 2, 3}, {1, -2, -3}, {-1, -2, -3}}) {
        Volume volume = sphere(30);
        const glm::dmat4 stretch = glm::scale(glm::rotate(glm::dmat4(1), 0.7, {1, 2, 3}), scale);
        volume.to_world = stretch * volume.to_world;
        const Mesh mesh = extract(device(), volume, 0, false);
        EXPECT_NEAR(volume_of(mesh), 8 * std::numbers::pi, 0.2);
        const glm::mat3 to_sphere(glm::inverse(stretch));
        for (size_t i = 0; i < mesh.positions.size(); ++i) {
            const glm::vec3 outward = glm::normalize(glm::transpose(to_sphere) * to_sphere * mesh.positions[i]);
            ASSERT_GT(glm::dot(mesh.normals[i], outward), 0.999f);
        }
    }
}

TEST_P(Extraction, VerticesStayApartFarFromTheOrigin) {
    Volume volume = random_volume({14, 9, 8}, uint8, 0, 2);
    volume.to_world = glm::scale(glm::translate(glm::dmat4(1), {5000, -9000, 100}), glm::dvec3(0.05));
    EXPECT_TRUE(is_watertight(extract(device(), volume, 1, true)));
}

TEST_P(Extraction, BoundaryIsOpenUnlessCapped) {
    const Volume ramp = make_volume({5, 4, 7}, uint8, [](glm::ivec3 at) { return at.z; });
    EXPECT_NEAR(area_of(extract(device(), ramp, 5.5, false)), 4 * 3, 1e-4); // In the very last layer of cells.
    const Mesh capped = extract(device(), ramp, 5.5, true);
    EXPECT_TRUE(is_watertight(capped));
    EXPECT_NEAR(volume_of(capped), 4 * 3 * 0.5, 0.1);
}

TEST_P(Extraction, FullBuffersGrowAndNeverHoldACutMesh) {
    const Volume volume = random_volume({40, 30, 20}, uint8, 0, 255);
    const Grid grid = Grid::upload(device(), volume, true);
    Extractor extractor(device(), uint8);
    DeviceMesh mesh;
    extractor.extract(grid, 254.5, mesh);
    const Mesh few = extractor.read(mesh);
    const auto no_room = [](DeviceMesh& /*mesh*/, MeshSize /*needed*/) { throw std::bad_alloc(); };
    EXPECT_THROW(extractor.extract(grid, 128, mesh, no_room), std::bad_alloc);
    EXPECT_TRUE(extractor.read(mesh) == few);

    extractor.extract(grid, 128, mesh);
    EXPECT_GT(mesh.size.triangles, 50 * few.triangles.size());
    EXPECT_TRUE(is_watertight(extractor.read(mesh)));
    extractor.extract(grid, 254.5, mesh);
    EXPECT_TRUE(extractor.read(mesh) == few);
}

TEST_P(Extraction, ScratchTakesUnderTwoBytesASample) {
    const Grid grid = Grid::upload(device(), random_volume({101, 96, 50}, uint8, 0, 255), false);
    const size_t before = device().bytes_in_use();
    Extractor extractor(device(), uint8);
    DeviceMesh mesh;
    extractor.extract(grid, 128, mesh);
    EXPECT_LT(device().bytes_in_use() - before - mesh.vertices.bytes() - mesh.triangles.bytes(),
              2 * product(grid.size));
}

INSTANTIATE_FOR_BOTH_LAYOUTS(Extraction);

// Each type is another program to build, so this takes only the layout that suits the device.
TEST(SampleTypes, AllMatchTheReference) {
    Device& native = gpu_context().device;
    const glm::ivec3 size(37, 6, 5);
    expect_reference_mesh(native, random_volume(size, uint8, 0, 255), 199.5);
    expect_reference_mesh(native, random_volume(size, int8, -128, 127), -20);
    expect_reference_mesh(native, random_volume(size, uint16, 0, 65535), 40000.25);
    expect_reference_mesh(native, random_volume(size, int16, -3000, 3000), -1000.5);
    expect_reference_mesh(native, random_volume(size, int32, -999999, 999999), -7);
    expect_reference_mesh(native, make_volume(size, uint32, [](glm::ivec3 at) { return 1e8 * (at.x + at.y); }), 3.05e9);
}

TEST(HugeGrids, AreIndexedBeyond32BitsAndRefusedIfTheMeshIsNot) {
    Device& native = gpu_context().device;
    Grid grid{.size = {2048, 2048, 1030}, .type = uint8};
    if (!native.is_gpu() || native.info().max_allocation_bytes < 2 * grid.padded_count()) {
        GTEST_SKIP() << "this takes a GPU with 10 GB to spare";
    }
    grid.samples = native.allocate<std::byte>(grid.padded_count());
    native.fill(grid.samples.as<uint32_t>(), 0);
    native.write(grid.samples, std::vector{std::byte{2}}, 1028 * grid.slice() + 2000 * grid.row() + 31);
    Extractor extractor(native, uint8);
    DeviceMesh mesh;
    extractor.extract(grid, 1, mesh);
    const Mesh speck = extractor.read(mesh);
    EXPECT_TRUE(is_watertight(speck));
    EXPECT_THAT(speck.positions, testing::Contains(glm::vec3(31.5f, 2000, 1028)));

    native.fill(grid.samples.as<uint32_t>(), 0x00020002); // Stripes: 13 billion vertices and triangles.
    EXPECT_THAT([&] { extractor.extract(grid, 1, mesh); }, is_refused_with("million triangles"));
}

TEST(ExportedStl, NeedsNoRepair) {
    if (!is_installed("admesh")) {
        GTEST_SKIP() << "admesh is not installed";
    }
    const TemporaryFolder scratch;
    Volume volume = random_volume({21, 14, 12}, uint8, 0, 4);
    volume.to_world = glm::scale(glm::translate(glm::dmat4(1), {-120, 80, 300}), {0.7, -0.7, 2.5});
    write_mesh(scratch / "a.stl", extract(device(Layout::cpu), volume, 3, true));
    const std::string report = run_command({"admesh", scratch / "a.stl"}).output;
    for (const std::string repair :
         {"Degenerate facets", "Edges fixed", "Facets removed", "Facets added", "Facets reversed", "Backwards edges",
          "Normals fixed", "Total disconnected facets"}) {
        EXPECT_THAT(report, testing::ContainsRegex(repair + " +: +0[^0-9]"));
    }
}

} // namespace

} // namespace kernelarium::test
