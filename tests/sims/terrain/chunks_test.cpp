#include "engine/formats/image/image_file.hpp"
#include "engine/sims/terrain/chunk_maker.hpp"
#include "engine/sims/terrain/daylight.hpp"
#include "tests/sims/terrain/reference.hpp"
#include "tests/sims/terrain/test_terrain.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace kernelarium::test {

namespace {

using namespace terrain;

constexpr Fineness tiny{.quads = 4, .texels = 16, .shadow_steps = 8, .finest_level = 0};

/// The vertices and tiles of a few chunks, in the order given.
class Made {
public:
    Made(TestTerrain& site, const std::vector<Chunk>& chunks) : device_(site.field.device), maker_(site.field, tiny) {
        for (const Chunk& chunk : chunks) {
            placed_.push_back({chunk, static_cast<int>(placed_.size())});
        }
    }

    std::vector<Bounds> shape() {
        const auto buffer = device_.allocate<Vertex>(placed_.size() * tiny.vertices());
        std::vector<Bounds> bounds = maker_.write_vertices(placed_, buffer);
        vertices_ = device_.read(buffer);
        return bounds;
    }

    void paint() {
        const auto buffer = device_.allocate<uint32_t>(placed_.size() * tiny.tile_size());
        maker_.paint_tiles(placed_, buffer);
        texels_ = device_.read(buffer.as<Rgba>());
    }

    const Vertex& vertex(int chunk, int x, int z) const {
        return vertices_[chunk * tiny.vertices() + z * (tiny.quads + 1) + x];
    }
    Rgba texel(int chunk, int x, int z) const { return texels_[chunk * tiny.tile_size() + z * tiny.tile_pitch() + x]; }

private:
    Device& device_;
    ChunkMaker maker_;
    std::vector<Placed> placed_;
    std::vector<Vertex> vertices_;
    std::vector<Rgba> texels_;
};

auto own_values(const Vertex& vertex) {
    return std::tuple(vertex.height, vertex.normal.x, vertex.normal.y, vertex.tangent.x, vertex.tangent.y);
}

auto coarse_values(const Vertex& vertex) {
    return own_values(
        {.height = vertex.coarse_height, .normal = vertex.coarse_normal, .tangent = vertex.coarse_tangent});
}

double light_of(uint8_t channel) {
    return std::pow(channel / 255.0, 2) * brightest_light;
}

using TerrainChunkKernels = OnBothLayouts;
using TerrainChunks = OnBothLayouts;

TEST_P(TerrainChunkKernels, WriteHeightsNormalsTangentsAndBounds) {
    TestTerrain site(device(), {"octaves=5", "gullies=0", "warp=0", "water_level=0"});
    const ReferenceLand reference(site.params, TestTerrain::seed);
    const Chunk chunk{9, -3, 2};
    const double quad = chunk.width() / tiny.quads;
    Made made(site, {chunk});
    const glm::vec2 bounds = made.shape().front()[3];
    std::vector<float> last_quarter;
    for (int i = 0; i < tiny.vertices(); ++i) {
        const glm::ivec2 at(i % 5, i / 5);
        const auto height = [&](int x, int z) {
            return reference.height(chunk.corner() + glm::dvec2(at.x + x, at.y + z) * quad);
        };
        const glm::dvec3 tangent = glm::normalize(glm::dvec3(2 * quad, height(1, 0) - height(-1, 0), 0));
        const glm::dvec3 normal = glm::normalize(glm::cross({0, height(0, 1) - height(0, -1), 2 * quad}, tangent));
        const Vertex& vertex = made.vertex(0, at.x, at.y);
        EXPECT_NEAR(vertex.height, height(0, 0), 0.01);
        EXPECT_LT(glm::distance(glm::dvec2(vertex.normal) / 32767.0, {normal.x, normal.z}), 2e-4);
        EXPECT_LT(glm::distance(glm::dvec2(vertex.tangent) / 32767.0, {tangent.x, tangent.y}), 2e-4);
        if (at.x >= 2 && at.y >= 2) {
            last_quarter.push_back(vertex.height);
        }
    }
    EXPECT_EQ(bounds, glm::vec2(std::ranges::min(last_quarter), std::ranges::max(last_quarter)));
}

// A mesa 32 m tall ends at x = 32, and a sun at 45° in the west throws its shadow as far as x = 64.
TEST_P(TerrainChunkKernels, PaintSunlightAndShadow) {
    TestTerrain site(device(), {"export_spacing=4", "origin_z=-8", "vertical_scale=32", "sun_azimuth=270",
                                "sun_elevation=45", "water_level=0", "snow_line=0", "rock_slope=85"});
    site.open(heightmap_of({32, 24}, [](int column, int /*row*/) { return column <= 8 ? 65535 : 16384; }));
    Made made(site, {{5, 1, 0}});
    made.paint();
    const Daylight daylight(site.params);
    const double snow = 0.88;
    const double shaded = snow * daylight.skylight.g;
    const double lit = shaded + snow * daylight.sunlight.g * std::sqrt(0.5);
    EXPECT_NEAR(light_of(made.texel(0, 8, 5).g), shaded, 0.02);
    EXPECT_NEAR(light_of(made.texel(0, 16, 5).g), lit, 0.03);
    EXPECT_EQ(made.texel(0, 16, 5).a, 0);
}

TEST_P(TerrainChunkKernels, PaintASkyThatIsBluestOverheadAndBrightestAtTheSun) {
    const Parameters params = parameters("terrain", {"clouds=0", "sun_azimuth=90", "sun_elevation=37"});
    constexpr int side = 24;
    const auto texels = device().allocate<Rgba>(size_t{side} * side);
    build_program(device(), params, "sky.cl")
        .kernel("paint_sky")(side * side / lanes(device()), params, Daylight(params), 1U, side, texels);
    const Image sky{side, side, device().read(texels)};
    EXPECT_GT(sky.at(11, 11).b - sky.at(11, 11).r, sky.at(0, 11).b - sky.at(0, 11).r + 10);
    EXPECT_GT(sky.at(18, 11).r, sky.at(5, 11).r + 20);
}

TEST_P(TerrainChunks, ShareEdgesBitForBitWithinAndBetweenLevels) {
    for (const int64_t far : {int64_t{-1}, int64_t{39'061}}) { // The second is 10,000 km out.
        TestTerrain site(device(), {"vertical_scale=100000"});
        const Chunk chunk{8, far, -4};
        Made made(site, {chunk, {8, far - 1, -4}, {8, far, -3}, {9, (far + 1) / 2, -2}});
        made.shape();
        for (int i = 0; i <= tiny.quads; ++i) {
            EXPECT_EQ(own_values(made.vertex(0, 0, i)), own_values(made.vertex(1, tiny.quads, i)));
            EXPECT_EQ(coarse_values(made.vertex(0, 0, i)), coarse_values(made.vertex(1, tiny.quads, i)));
            EXPECT_EQ(own_values(made.vertex(0, i, tiny.quads)), own_values(made.vertex(2, i, 0)));
            EXPECT_EQ(coarse_values(made.vertex(0, tiny.quads, i)), own_values(made.vertex(3, 0, i / 2)));
        }
    }
}

TEST_P(TerrainChunks, PaintTheSameTexelsAlongASharedEdge) {
    TestTerrain site(device(), {"sun_elevation=8"});
    Made made(site, {{10, -1, 3}, {10, 0, 3}, {10, -1, 4}});
    made.paint();
    EXPECT_NE(made.texel(0, 0, 0), made.texel(0, 9, 9));
    for (int i = 0; i <= tiny.texels; ++i) {
        EXPECT_EQ(made.texel(0, tiny.texels, i), made.texel(1, 0, i));
        EXPECT_EQ(made.texel(0, i, tiny.texels), made.texel(2, i, 0));
    }
}

TEST_P(TerrainChunks, ShowTheSeaAndFallenRainAsWater) {
    TestTerrain site(device(), {"export_spacing=1", "vertical_scale=10", "water_level=0.5", "brush_size=0.1"});
    site.open(heightmap_of({33, 33}, [](int column, int /*row*/) { return column < 8 ? 0 : 50000; }));
    site.editor.brush(Brush::rain, {24, 24}, 1);
    Made made(site, {{5, 0, 0}});
    made.shape();
    made.paint();
    EXPECT_EQ(made.texel(0, 1, 8).a, 255);
    EXPECT_EQ(made.vertex(0, 0, 2).height, 5);
    EXPECT_EQ(made.texel(0, 8, 8).a, 0);
    EXPECT_EQ(made.texel(0, 12, 12).a, 255);
    EXPECT_NEAR(made.vertex(0, 3, 3).height - made.vertex(0, 2, 2).height, 1.2, 1e-4);
}

const Frustum everything({0, 0, 0}, glm::mat4(0));

/// The level that draws each of the finest chunks in a square around the eye, or -1.
std::vector<int> levels_drawn(const Quadtree& tree, int reach) {
    const glm::i64vec2 first = glm::i64vec2(glm::floor(tree.eye)) - int64_t{reach};
    std::vector<int> levels(size_t{4} * reach * reach, -1);
    for (const auto& [chunk, quarters] : tree.select(everything)) {
        for (int quarter = 0; quarter < 4; ++quarter) {
            const Chunk part = chunk.child(quarter);
            const glm::ivec2 low = glm::clamp(part.corner() - glm::dvec2(first), 0.0, 2.0 * reach);
            const glm::ivec2 high = glm::clamp(part.corner() + part.width() - glm::dvec2(first), 0.0, 2.0 * reach);
            for (int i = 0; (quarters >> quarter & 1) != 0 && i < (high.x - low.x) * (high.y - low.y); ++i) {
                int& level = levels[(low.y + i / (high.x - low.x)) * 2 * reach + low.x + i % (high.x - low.x)];
                level = level == -1 ? chunk.level : -2;
            }
        }
    }
    return levels;
}

TEST(TerrainQuadtree, CoversTheGroundOnceAndJoinsLevelsOnlyWhereBothHaveOneShape) {
    std::mt19937 random(3);
    std::uniform_real_distribution<double> share(0, 1);
    constexpr int reach = 120;
    for (int trial = 0; trial < 40; ++trial) {
        const Quadtree tree{.eye = {(share(random) - 0.5) * 2e7, (share(random) - 0.5) * 100},
                            .altitude = trial % 2 * 30 * share(random),
                            .detail = Quadtree::least_detail + 3.5 * share(random),
                            .view_distance = 200,
                            .finest_level = 1};
        const std::vector<int> levels = levels_drawn(tree, reach);
        ASSERT_GE(std::ranges::min(levels), 1);
        for (int i = 0; i < std::ssize(levels); ++i) {
            const auto [fine, coarse] = std::minmax(levels[i], levels[i % (2 * reach) > 0 ? i - 1 : i]);
            if (fine != coarse) {
                const glm::dvec2 joint =
                    glm::floor(tree.eye) + glm::dvec2(i % (2 * reach) - reach, i / (2 * reach) - reach);
                const double range = glm::length(glm::dvec3(joint - tree.eye, tree.altitude));
                ASSERT_EQ(coarse, fine + 1);
                ASSERT_GE(range / Chunk{fine}.width(), tree.morph_range().y);
                ASSERT_LE(range / Chunk{coarse}.width(), tree.morph_range().x);
            }
        }
    }
}

TEST(TerrainQuadtree, LeavesOutWhatIsBehindTheCamera) {
    const Quadtree tree{.eye = {5, 5}, .detail = 4, .view_distance = 4000, .heights = {0, 10}};
    const std::vector<Piece> seen = tree.select(Frustum({5, 20, 5}, glm::perspective(1.0f, 1.0f, 1.0f, 2.0f)));
    EXPECT_LT(seen.size() * 3, tree.select(everything).size());
    EXPECT_TRUE(std::ranges::all_of(seen, [](const Piece& piece) { return piece.chunk.corner().y < 5; }));
}

INSTANTIATE_FOR_BOTH_LAYOUTS(TerrainChunkKernels);
INSTANTIATE_FOR_BOTH_LAYOUTS(TerrainChunks);

} // namespace

} // namespace kernelarium::test
