#include "engine/platform/temporary_folder.hpp"
#include "engine/sims/terrain/exports.hpp"
#include "engine/sims/terrain/simplify.hpp"
#include "tests/sims/terrain/test_terrain.hpp"
#include "tests/support/command.hpp"
#include "tests/support/refusal.hpp"

#include <glm/glm.hpp>

#include <set>

namespace kernelarium::test {

namespace {

using namespace terrain;
using testing::HasSubstr;

/// Twice the area, positive if the corners run counter-clockwise when seen from above.
int turning(glm::ivec2 a, glm::ivec2 b, glm::ivec2 c) {
    return (b.y - a.y) * (c.x - a.x) - (b.x - a.x) * (c.y - a.y);
}

/// Every edge inside the rectangle is met once each way, so there is no T-junction, hole or overlap.
void expect_watertight(const Triangulation& mesh, glm::ivec2 size) {
    std::set<std::pair<uint32_t, uint32_t>> edges;
    int area = 0;
    for (const glm::uvec3& corners : mesh.triangles) {
        const int doubled = turning(mesh.samples[corners.x], mesh.samples[corners.y], mesh.samples[corners.z]);
        ASSERT_GT(doubled, 0);
        area += doubled;
        edges.insert({{corners.x, corners.y}, {corners.y, corners.z}, {corners.z, corners.x}});
    }
    std::set<uint32_t> used;
    for (const auto& [from, to] : edges) {
        used.insert(from);
    }
    EXPECT_EQ(used.size(), mesh.samples.size());
    EXPECT_EQ(area, 2 * (size.x - 1) * (size.y - 1));
    for (const auto& [from, to] : edges) {
        const glm::ivec2 sum = mesh.samples[from] + mesh.samples[to];
        const bool is_on_rim = sum.x == 0 || sum.y == 0 || sum.x == 2 * (size.x - 1) || sum.y == 2 * (size.y - 1);
        ASSERT_NE(edges.contains({to, from}), is_on_rim);
    }
}

double worst_miss(const Triangulation& mesh, const std::vector<float>& heights, int width) {
    const auto height = [&](glm::ivec2 at) { return double{heights[at.y * width + at.x]}; };
    double worst = 0;
    for (const glm::uvec3& corners : mesh.triangles) {
        const auto [a, b, c] = std::tuple(mesh.samples[corners.x], mesh.samples[corners.y], mesh.samples[corners.z]);
        const glm::ivec2 low = glm::min(a, glm::min(b, c));
        const glm::ivec2 box = glm::max(a, glm::max(b, c)) - low + 1;
        for (int i = 0; i < box.x * box.y; ++i) {
            const glm::ivec2 at = low + glm::ivec2(i % box.x, i / box.x);
            const glm::dvec3 shares =
                glm::dvec3(turning(at, b, c), turning(a, at, c), turning(a, b, at)) / double(turning(a, b, c));
            if (shares.x >= 0 && shares.y >= 0 && shares.z >= 0) {
                worst = std::max(worst, std::abs(glm::dot(shares, {height(a), height(b), height(c)}) - height(at)));
            }
        }
    }
    return worst;
}

/// Returns the number of triangles.
size_t expect_simplified_within(TestTerrain& site, const Region& region, float tolerance) {
    const Shape shape(region.size, 1);
    const auto heights = site.field.device.allocate<float>(shape.values());
    site.field.sample({{region.grid()}}, shape, heights);
    const Triangulation mesh = simplify(site.field.device, heights, region.size, tolerance);
    expect_watertight(mesh, region.size);
    EXPECT_LE(worst_miss(mesh, site.field.heights(region), region.size.x), tolerance + 1e-4);
    return mesh.triangles.size();
}

using TerrainExportKernels = OnBothLayouts;
using TerrainExports = OnBothLayouts;

TEST_P(TerrainExportKernels, SimplifyWithinTheBound) {
    TestTerrain site(device(), {"octaves=3", "gullies=0", "warp=0"});
    EXPECT_LT(expect_simplified_within(site, {{0, 0}, 100, {14, 9}}, 20), 13 * 8 * 2);
}

TEST_P(TerrainExportKernels, DrawTheNormalsMaterialsAndColoursOfASlope) {
    TestTerrain site(device(), {"export_spacing=1", "vertical_scale=65.535", "snow_line=0", "rock_slope=85"});
    site.open(heightmap_of({9, 7}, [](int column, int row) { return 30000 + 500 * column + 250 * row; }));
    const Maps maps = make_maps(site.field, site.field.chosen_region());
    const glm::ivec3 normal = glm::round(127.5 + 127.5 * glm::normalize(glm::dvec3(-0.5, 0.25, 1)));
    const Rgba found = maps.normals.at(4, 3);
    EXPECT_EQ(glm::ivec3(found.r, found.g, found.b), normal);
    EXPECT_EQ(maps.weights.at(4, 3), (Rgba{0, 0, 0, 255}));
    EXPECT_EQ(maps.colors.at(4, 3), (Rgba{239, 241, 246, 255}));
}

TEST_P(TerrainExports, SimplifyAnySizeWithinTheBoundAndWithoutTJunctions) {
    TestTerrain site(device(), {});
    for (const glm::ivec2 size : {glm::ivec2(2, 2), {3, 2}, {33, 33}, {34, 65}, {100, 37}, {127, 127}}) {
        for (const float tolerance : {0.0f, 1.5f, 12.0f, 1000.0f}) {
            SCOPED_TRACE(testing::Message() << size.x << "x" << size.y << " within " << tolerance);
            expect_simplified_within(site, {{-300, 800}, 9, size}, tolerance);
        }
    }
    EXPECT_EQ(expect_simplified_within(site, {{0, 0}, 1, {129, 129}}, 1000), 2);
    EXPECT_LT(expect_simplified_within(site, {{0, 0}, 4, {257, 257}}, 2), 256 * 256 * 2 / 5);
}

TEST_P(TerrainExports, KeepALoneSpike) {
    TestTerrain site(device(), {"export_spacing=1"});
    for (const glm::ivec2 spike : {glm::ivec2(37, 11), {48, 20}, {0, 5}, {48, 40}}) {
        site.open(
            heightmap_of({49, 41}, [&](int column, int row) { return spike == glm::ivec2(column, row) ? 999 : 0; }));
        EXPECT_LT(expect_simplified_within(site, site.field.chosen_region(), 1), 400);
    }
}

TEST_P(TerrainExports, JoinTheirNeighboursExactlyAndSpanOneRange) {
    TestTerrain site(device(), {});
    const Region west{{-100.1, 1e7}, 0.7, {300, 300}};
    const Heightmap first = make_heightmap(site.field, west);
    const Heightmap east = make_heightmap(site.field, {{109.2, 1e7}, 0.7, west.size});
    const Heightmap south = make_heightmap(site.field, {{-100.1, 10000209.3}, 0.7, west.size});
    const std::vector<float> heights = site.field.heights(west);
    for (int i = 0; i < 300; ++i) {
        ASSERT_EQ(first.levels[i * 300 + 299], east.levels[i * 300]);
        ASSERT_EQ(first.levels[299 * 300 + i], south.levels[i]);
        ASSERT_NEAR(first.levels[i * 301], heights[i * 301] / first.placement->height_range * 65535, 0.5);
    }
}

TEST_P(TerrainExports, GiveBackEveryLevelOfAnOpenedHeightmap) {
    TestTerrain site(device(), {"export_spacing=0.3", "origin_x=-9999999.9", "vertical_scale=1234.5"});
    const Heightmap opened = random_heightmap({517, 263});
    site.open(opened);
    const Heightmap exported = make_heightmap(site.field, site.field.chosen_region());
    EXPECT_EQ(exported.size, opened.size);
    EXPECT_TRUE(exported.levels == opened.levels);
}

TEST_P(TerrainExports, WeighAllFourMaterialsToExactly255) {
    TestTerrain site(device(), {"sand_line=0.12"});
    glm::ivec4 most(0);
    for (const Rgba weights : make_maps(site.field, {{0, 0}, 120, {203, 300}}).weights.pixels) {
        ASSERT_EQ(weights.r + weights.g + weights.b + weights.a, 255);
        most = glm::max(most, {weights.r, weights.g, weights.b, weights.a});
    }
    EXPECT_EQ(most, glm::ivec4(255));
}

TEST(TerrainFiles, AreReadByGdalAsTheSame16BitLevels) {
    if (!is_installed("gdalinfo")) {
        GTEST_SKIP() << "gdalinfo is not installed";
    }
    const TemporaryFolder scratch;
    TestTerrain site(device(Layout::cpu), {"export_size=131"});
    export_region(site.field, scratch / "land.png");
    EXPECT_THAT(run_command({"gdalinfo", scratch / "land.png"}).output,
                testing::AllOf(HasSubstr("Size is 131, 131"), HasSubstr("Type=UInt16, ColorInterp=Gray")));
    run_command({"gdal_translate", "-of", "ENVI", scratch / "land.png", scratch / "gdal.raw"});
    export_region(site.field, scratch / "land.r16");
    EXPECT_TRUE(read_file(scratch / "gdal.raw", 1 << 20) == read_file(scratch / "land.r16", 1 << 20));
}

TEST(TerrainFiles, AreReadByAssimpWithEveryTriangle) {
    if (!is_installed("assimp")) {
        GTEST_SKIP() << "assimp is not installed";
    }
    const TemporaryFolder scratch;
    TestTerrain site(device(Layout::cpu), {"export_size=65"});
    const Mesh mesh = make_mesh(site.field, site.field.chosen_region(), site.params.real("mesh_error"));
    for (const char* name : {"land.glb", "land.obj", "land.ply"}) {
        export_region(site.field, scratch / name);
        EXPECT_THAT(run_command({"assimp", "info", scratch / name}).output,
                    testing::ContainsRegex("Faces: +" + std::to_string(mesh.triangles.size()) + "\n"));
    }
}

TEST(TerrainFiles, HoldAMeshInMetresThatFacesUp) {
    TestTerrain site(device(Layout::cpu), {"octaves=9", "export_size=17", "export_spacing=2", "origin_x=1e7"});
    const std::vector<float> heights = site.heights();
    const Mesh mesh = make_mesh(site.field, site.field.chosen_region(), 0.1f);
    for (const glm::vec3& position : mesh.positions) {
        EXPECT_EQ(position.y, heights.at(std::lround(position.z / 2 * 17 + position.x / 2)));
    }
    for (const glm::uvec3& corners : mesh.triangles) {
        const glm::vec3 first = mesh.positions[corners.x];
        const glm::vec3 face = glm::cross(mesh.positions[corners.y] - first, mesh.positions[corners.z] - first);
        EXPECT_GT(glm::dot(glm::normalize(face), mesh.normals[corners.x]), 0.8f);
    }
    EXPECT_THAT([&] { make_mesh(site.field, {{0, 0}, 1, {9000, 9000}}, 1); }, is_refused_with("export_size"));
}

INSTANTIATE_FOR_BOTH_LAYOUTS(TerrainExportKernels);
INSTANTIATE_FOR_BOTH_LAYOUTS(TerrainExports);

} // namespace

} // namespace kernelarium::test
