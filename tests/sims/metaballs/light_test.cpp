#include "engine/isosurface/rasteriser.hpp"
#include "engine/isosurface/second_hits.hpp"
#include "engine/rendering/backdrop.hpp"
#include "engine/sims/metaballs/field_viewer.hpp"
#include "tests/isosurface/meshes.hpp"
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
    Lighting lighting(device(), Tier::large);
    lighting.measure(grid, extractor.inside(), {.floor_height = -2});

    const auto light = device().allocate<Rgba>(mesh.size.vertices);
    lighting.light_vertices(mesh, light);
    const auto lit = device().read(light);
    const auto normals = extractor.read(mesh).normals;
    for (size_t i = 0; i < lit.size(); ++i) {
        const double facing = glm::dot(normals[i], key_lamp);
        EXPECT_TRUE((facing < 0.3 || lit[i].g > 240) && (facing > -0.9 || lit[i].g < 60)) << facing;
        EXPECT_GT(lit[i].r, 220); // Nothing hides a lone ball's sky.
    }

    const int side = lighting.floor_side();
    const auto shadow = device().allocate<uint32_t>(side * side);
    lighting.light_floor(shadow);
    const auto kept = device().read(shadow.as<Rgba>());
    const glm::vec4 frame = lighting.shadow_frame();
    const glm::vec2 behind = glm::vec2(key_lamp.x, key_lamp.z) * -2.0f / key_lamp.y;
    const glm::ivec2 texel((behind - glm::vec2(frame)) * glm::vec2(frame.z, frame.w) * static_cast<float>(side));
    EXPECT_LT(kept.at(texel.y * side + texel.x).r, 140);
    for (int i = 0; i < side; ++i) { // The square's edge must not show.
        EXPECT_GT(std::min({kept[i].r, kept[i * side].r, kept[i * side + side - 1].r, kept[(side - 1) * side + i].r}),
                  252);
    }
}

TEST_P(LightingKernels, ARefractedRayCrossesABallAsSnellsLawSays) {
    const Grid grid = cube_of(device(), 13, [](glm::dvec3 at) { return 0.75 - glm::length(at); });
    Extractor extractor(device(), grid.type);
    DeviceMesh mesh;
    extractor.extract(grid, 0, mesh);
    const glm::vec3 eye(1, 2, 4);
    const auto hits = device().allocate<Vertex>(mesh.size.vertices);
    SecondHits(device(), grid.type, Tier::large).find(grid, 0, mesh, eye, 1.5f, hits);

    const Mesh exits = extractor.read({.vertices = hits, .size = {mesh.size.vertices, 0}});
    const std::vector<glm::vec3> entries = extractor.read(mesh).positions;
    for (size_t i = 0; i < entries.size(); ++i) {
        const glm::vec3 view = glm::normalize(entries[i] - eye);
        if (glm::dot(view, entries[i]) < 0) {
            const glm::vec3 ray = glm::refract(view, glm::normalize(entries[i]), 1 / 1.5f);
            const glm::vec3 exit = entries[i] - 2 * glm::dot(entries[i], ray) * ray;
            EXPECT_LT(glm::distance(exits.positions[i], exit), 0.09f);
            EXPECT_GT(glm::dot(exits.normals[i], glm::normalize(exit)), 0.98f);
        }
    }
}

TEST_P(LightingKernels, MirrorsShowEachOtherOnlyOnTheSidesThatFace) {
    const Grid grid = cube_of(device(), 15, [](glm::dvec3 at) {
        return 0.42 - glm::distance(glm::abs(at), {0.5, 0, 0});
    });
    DeviceMesh mesh;
    Extractor(device(), grid.type).extract(grid, 0, mesh);
    const auto hits = device().allocate<Vertex>(mesh.size.vertices);
    const auto mirrored = device().allocate<Rgba>(mesh.size.vertices);
    SecondHits second_hits(device(), grid.type, Tier::large);
    second_hits.find(grid, 0, mesh, {0, 0, 9}, SecondHits::mirror, hits);
    second_hits.shade(mesh, hits, {0, 1, 0}, false, mirrored);

    const auto vertices = device().read(mesh.vertices);
    const auto seen = device().read(mirrored);
    EXPECT_GT(std::ranges::max(seen, {}, &Rgba::a).a, 25);
    for (size_t i = 0; i < seen.size(); ++i) {
        EXPECT_TRUE(std::abs(vertices[i].position.x) < 0.7f || seen[i].a < 3);
    }
}

TEST_P(LightingKernels, RasterisedPixelsHoldTheNormalsOfTheBallThatTheySee) {
    const Grid grid = cube_of(device(), 11, [](glm::dvec3 at) { return 0.75 - glm::length(at); });
    DeviceMesh mesh;
    Extractor(device(), grid.type).extract(grid, 0, mesh);
    const auto light = device().upload(std::vector(mesh.size.vertices, Rgba{10, 20, 30, 40}));
    const Camera camera({0.5f, 0.2f, 2}, {0, 0, -1}, {23, 17}, 0.1f); // The ball runs off two sides.
    const Rasteriser::Pictures pictures{device().allocate<uint32_t>(23 * 17), device().allocate<uint32_t>(23 * 17)};
    Rasteriser rasterise(device());
    rasterise(mesh, light, glm::translate(glm::dmat4(1), {1, 0, 0}), camera, pictures); // This must leave nothing.
    rasterise(mesh, light, glm::dmat4(1), camera, pictures);

    const auto normals = device().read(pictures.normals.as<Rgba>());
    const auto lit = device().read(pictures.light.as<Rgba>());
    for (int i = 0; i < 23 * 17; ++i) {
        const Ray ray = camera.ray_through(glm::vec2(glm::ivec2(i % 23, 16 - i / 23)) + 0.5f);
        const glm::vec3 nearest = ray.origin - glm::dot(ray.origin, ray.direction) * ray.direction;
        if (const float miss = glm::length(nearest); miss > 0.76f) {
            EXPECT_EQ(normals[i].a, 0) << i;
        } else if (miss < 0.68f) {
            const glm::vec3 normal = (nearest - std::sqrt(0.75f * 0.75f - miss * miss) * ray.direction) / 0.75f;
            EXPECT_LT(glm::distance(glm::vec3(normals[i].r, normals[i].g, normals[i].b) / 127.5f - 1.0f, normal), 0.12f)
                << i;
            EXPECT_EQ(lit[i], (Rgba{10, 20, 30, 40}));
        }
    }
}

INSTANTIATE_FOR_BOTH_LAYOUTS(LightingKernels);

} // namespace

} // namespace kernelarium::test
