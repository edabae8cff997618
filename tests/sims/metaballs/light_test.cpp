#include "engine/sims/metaballs/field_viewer.hpp"
#include "tests/sims/metaballs/meshes.hpp"
#include "tests/support/devices.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace kernelarium::test {

namespace {

using namespace metaballs;

/// The cube from -1 to 1, whose values are a function of the place.
Grid cube_of(Device& device, int side, const std::function<double(glm::dvec3)>& value) {
    const double step = 2.0 / (side - 1);
    Volume volume = make_volume(glm::ivec3(side), SampleType::float32,
                                [&](glm::ivec3 at) { return value(glm::dvec3(at) * step - 1.0); });
    volume.to_world = glm::scale(glm::translate(glm::dmat4(1), glm::dvec3(-1)), glm::dvec3(step));
    return Grid::upload(device, volume, false);
}

using ViewerKernels = OnBothLayouts;

TEST_P(ViewerKernels, RaysAreAbsorbedAsBeersLawSays) {
    // Matter fills the far half. Its first quarter is leapt over in whole blocks.
    const Grid grid = cube_of(device(), 35, [](glm::dvec3 at) { return at.z < 0 ? 1 : 0; });
    FieldViewer viewer(device(), grid.type);
    viewer.look_at(grid, {}, *Gradient::parse("0:#ff000000 1:#ff0000"), {0, 1});
    const Camera camera({0, 0, 50}, {0, 0, -1}, {11, 5}, 1, 2);
    const auto picture = device().allocate<uint32_t>(11 * 5);
    for (const float density : {0.5f, 2.0f}) {
        viewer.march_rays(camera, density, {}, picture);
        const auto pixels = device().read(picture.as<Rgba>());
        const Rgba middle = pixels[2 * 11 + 5];
        EXPECT_NEAR(middle.a / 255.0, 1 - std::exp(-density), 0.03);
        EXPECT_GT(middle.r, 100);
        EXPECT_EQ(middle.g, 0);
        EXPECT_EQ(pixels[2 * 11], Rgba{}); // This ray misses the cube.
    }
}

TEST_P(ViewerKernels, PointsTakeTheColourOfTheValueAtTheirPlace) {
    const Grid grid = cube_of(device(), 5, [](glm::dvec3 at) { return at.x + 2 * at.y - at.z; });
    FieldViewer viewer(device(), grid.type);
    viewer.look_at(grid, {}, *Gradient::parse("0:#ffffff00 1:#ffffff"), {-4, 4});
    const auto points = device().allocate<glm::vec4>(3 * 5 * 7);
    viewer.sample_points({3, 5, 7}, points);
    const auto read = device().read(points);
    EXPECT_LT(glm::distance(glm::vec3(read.back()), {2.0f / 3, 4.0f / 5, 6.0f / 7}), 1e-5f);
    for (const glm::vec4& point : read) {
        EXPECT_NEAR(std::bit_cast<Rgba>(point.w).a, (point.x + 2 * point.y - point.z + 4) / 8 * 255, 1.1);
    }
}

INSTANTIATE_FOR_BOTH_LAYOUTS(ViewerKernels);

using LightingKernels = OnBothLayouts;

TEST_P(LightingKernels, ABallShadesItsFarSideAndTheFloorBehindIt) {
    const Grid grid = cube_of(device(), 11, [](glm::dvec3 at) { return 0.75 - glm::length(at); });
    Extractor extractor(device(), grid.type);
    DeviceMesh mesh;
    extractor.extract(grid, 0, mesh);
    Lighting lighting(device());
    lighting.measure(grid, extractor.inside(), {.floor_height = -2});

    const auto light = device().allocate<Rgba>(mesh.size.vertices);
    lighting.light_vertices(mesh, light);
    const auto lit = device().read(light);
    const auto normals = extractor.read(mesh).normals;
    for (size_t i = 0; i < lit.size(); ++i) {
        const double facing = glm::dot(glm::dvec3(normals[i]), key_lamp());
        EXPECT_TRUE((facing < 0.3 || lit[i].g > 240) && (facing > -0.9 || lit[i].g < 60)) << facing;
        EXPECT_GT(lit[i].r, 220); // Nothing hides a lone ball's sky.
    }

    const int side = lighting.floor_side();
    const auto shadow = device().allocate<uint32_t>(side * side);
    lighting.light_floor(shadow);
    const auto kept = device().read(shadow.as<Rgba>());
    const glm::dvec4 behind =
        glm::inverse(lighting.shadow_to_studio()) * glm::dvec4(key_lamp() * -2.0 / key_lamp().y, 1);
    EXPECT_LT(kept.at(static_cast<int>(behind.z * side) * side + static_cast<int>(behind.x * side)).r, 140);
    for (int i = 0; i < side; ++i) { // The square's edge must not show.
        EXPECT_GT(std::min({kept[i].r, kept[i * side].r, kept[i * side + side - 1].r, kept[(side - 1) * side + i].r}),
                  252);
    }
}

INSTANTIATE_FOR_BOTH_LAYOUTS(LightingKernels);

} // namespace

} // namespace kernelarium::test
