#include "engine/isosurface/surface.hpp"
#include "engine/platform/temporary_folder.hpp"
#include "engine/sims/metaballs/balls.hpp"
#include "engine/sims/metaballs/open_volume.hpp"
#include "tests/isosurface/meshes.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/test_scene.hpp"

#include <numeric>

namespace kernelarium::test {

namespace {

using namespace metaballs;

SceneRequest request(const std::vector<std::string>& assignments, const Path& file = {}) {
    SceneRequest scene{.simulation = "metaballs", .settings = settings(assignments)};
    scene.file = file;
    return scene;
}

size_t exported_triangles(TestScene& stand) {
    const TemporaryFolder scratch;
    stand.scene.export_to(scratch / "a.stl");
    return (std::filesystem::file_size(scratch / "a.stl") - 84) / 50;
}

/// A ball of 1000 in a sea of -1000, cut by the volume's last layer.
Path write_scan(const TemporaryFolder& scratch, const std::string& name = "Scan_21x18x12_INT16.raw") {
    const Volume volume = make_volume({21, 18, 12}, SampleType::int16, [](glm::ivec3 at) {
        return glm::distance(glm::vec3(at), {10, 9, 8}) < 6.5f ? 1000 : -1000;
    });
    write_file(scratch / name, {reinterpret_cast<const char*>(volume.samples.data()), volume.samples.size()});
    return scratch / name;
}

TEST(Metaballs, EveryViewAndMaterialGivesAnotherPicture) {
    TestScene stand(request({"resolution=30"}));
    Image earlier = stand.picture();
    for (const Setting& setting :
         settings({"material=glass", "material=wax", "glow=2", "backdrop=#804020", "view=flat", "view=wireframe",
                   "view=normals", "view=points", "view=rays", "density=4", "view=smooth", "iso=0.6"})) {
        stand.scene.set(setting.name, setting.value);
        const Image picture = stand.picture();
        EXPECT_GT(share_changed(earlier, picture), 0.02) << setting.name << "=" << setting.value;
        earlier = picture;
    }
}

TEST(Metaballs, ADenseMeshLooksLikeASparseOne) {
    TestScene stand(request({"balls=1", "radius=1.6", "variety=0", "spread=0", "resolution=60", "view=normals"}));
    const Image sparse = stand.picture();
    stand.scene.set("resolution", "130");
    const Image dense = stand.picture();
    ASSERT_GT(stand.figure("triangles"), 70'000);
    const auto is_near = [](Rgba a, Rgba b) {
        return std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b) < 20 ? 1.0 : 0.0;
    };
    EXPECT_GT(std::transform_reduce(sparse.pixels.begin(), sparse.pixels.end(), dense.pixels.begin(), 0.0, std::plus(),
                                    is_near),
              0.98 * sparse.pixels.size());
}

TEST(Metaballs, RaysRefineToTheWholePictureOnceTheViewRests) {
    TestScene stand(request({"resolution=30", "view=rays"}));
    const Image whole = stand.picture();
    stand.scene.set("density", "3");
    stand.run(1, 0);
    stand.scene.set("density", "40");
    stand.run(16, 0);
    EXPECT_EQ(share_changed(whole, stand.picture()), 0);
}

TEST(Metaballs, DraggingMovesTheBallUnderThePointerAndOtherwiseTheCamera) {
    TestScene stand(request({"balls=1", "radius=0.5", "spread=0", "resolution=30", "view=normals"}));
    const Image before = stand.picture();
    const glm::vec2 middle(160, 92);
    stand.act({.pointer = middle, .left = {.down = true, .pressed = true}});
    stand.act({.pointer = middle + glm::vec2(45, 0), .motion = {45, 0}, .left = {.down = true}}, 1);
    const Image dragged = stand.picture();
    EXPECT_NEAR(dragged.at(205, 92).b, before.at(160, 92).b, 8);
    EXPECT_GT(dragged.at(205, 92).b, dragged.at(160, 92).b + 80);

    stand.run(60, 4); // Let go, it springs back.
    const Image returned = stand.picture();
    EXPECT_NEAR(returned.at(160, 92).r, before.at(160, 92).r, 2);
    stand.act({.pointer = {5, 5}, .motion = {60, 0}, .left = {.down = true, .pressed = true}});
    EXPECT_LT(stand.picture().at(160, 92).r, returned.at(160, 92).r - 30);
}

TEST(Metaballs, TheMeshOnScreenGrowsAndIsTheOneExported) {
    TestScene stand(request({"resolution=12"}));
    stand.run(2);
    const double coarse = stand.figure("triangles");
    stand.scene.set("resolution", "60");
    stand.run(1);
    EXPECT_GT(stand.figure("triangles"), 10 * coarse);
    EXPECT_EQ(exported_triangles(stand), stand.figure("triangles"));
    stand.scene.set("export_resolution", "120");
    EXPECT_NEAR(exported_triangles(stand) / stand.figure("triangles"), 4.2, 0.3);
}

TEST(Metaballs, BallsStayFiniteWithEachSliderAtEitherEnd) {
    for (const std::string motion : {"orbits", "lava", "fountain"}) {
        for (const std::string name : {"radius", "variety", "stiffness", "negative", "speed", "spread", "bounce"}) {
            Parameters params = parameters("metaballs", {"motion=" + motion});
            for (const double end : {params.describe(name).limits.low, params.describe(name).limits.high}) {
                params.set(name, end);
                Balls balls(gpu_context().device, params, 1);
                balls.move(400, {});
                BallField field(gpu_context().device);
                field.reshape(balls.shape(12));
                field.sum(balls.balls(), balls.count());
                const auto is_sane = [](float number) { return std::abs(number) < 1000; };
                EXPECT_TRUE(std::ranges::all_of(gpu_context().device.read(balls.balls().as<float>()), is_sane) &&
                            std::ranges::all_of(gpu_context().device.read(field.grid().samples.as<float>()), is_sane))
                    << motion << ", " << name << " = " << end;
            }
        }
    }
}

TEST(Metaballs, AHundredThousandBallsMakeASurface) {
    TestScene stand(request({"balls=100000", "resolution=48", "motion=fountain"}));
    stand.run(2);
    EXPECT_GT(stand.figure("triangles"), 1000);
}

TEST(Metaballs, AVolumeOpensAtAnIsoThatShowsSomething) {
    const TemporaryFolder scratch;
    TestScene stand(request({}, write_scan(scratch)));
    stand.run(1);
    EXPECT_NEAR(stand.scene.params().precise("iso"), 0, 10);
    EXPECT_EQ(stand.scene.params().describe("iso").slider.low, -1000);
    const double open = stand.figure("triangles");
    EXPECT_LT(open, 2 * stand.figure("vertices") - 4);

    stand.scene.set("cap", "true");
    stand.run(1);
    const double capped = stand.figure("triangles");
    EXPECT_EQ(capped, 2 * stand.figure("vertices") - 4); // Euler's formula for a closed ball.
    stand.scene.set("sample_step", "3");
    stand.run(1);
    EXPECT_LT(stand.figure("triangles"), open / 3);
    EXPECT_EQ(exported_triangles(stand), capped);

    stand.scene.set("iso", "1001");
    EXPECT_THAT([&] { exported_triangles(stand); }, is_refused_with("no surface at iso 1001"));
}

TEST(Metaballs, ARawFileNeedsItsSizeAndTypeStated) {
    const TemporaryFolder scratch;
    const Path file = write_scan(scratch, "scan.raw");
    EXPECT_THAT([&] { TestScene stand(request({}, file)); }, is_refused_with("does not say its size"));
    EXPECT_THAT([&] { TestScene stand(request({"raw_size=21x18x12"}, file)); },
                is_refused_with("the type of its samples"));
    EXPECT_THAT([&] { TestScene stand(request({"raw_size=21x18"}, file)); }, is_refused_with("three numbers"));

    TestScene stand(request({"raw_size=21, 18, 12", "raw_type=int16"}, file));
    EXPECT_THAT([&] { stand.scene.set("raw_type", "uint8"); }, is_refused_with("too long"));
    stand.scene.set("raw_type", "uint16");
    stand.scene.restart();
    EXPECT_EQ(stand.scene.params().describe("iso").slider.high, 65536 - 1000);
}

TEST(BallSkin, WrapsAnyBallsInAClosedSkin) {
    std::vector<glm::vec4> slab;
    slab.reserve(40 * 10 * 20);
    for (int i = 0; i < 40 * 10 * 20; ++i) {
        slab.emplace_back((glm::vec3(i % 40, i / 40 % 10, i / 400) + 0.5f) / 10.0f, 0.2f);
    }
    BallField field(gpu_context().device);
    field.reshape({{{0, 0, 0}, {4, 3, 2}}, 70, 0.2f});
    field.sum(gpu_context().device.upload(slab), slab.size());
    isosurface::Surface skin(gpu_context().interop, SampleType::float32, Tier::cpu);
    {
        AcquireScope scope(gpu_context().interop);
        skin.update(scope, field.grid(), 1.5, {});
    }
    const Mesh mesh = skin.read();
    EXPECT_TRUE(is_watertight(mesh));
    EXPECT_NEAR(volume_of(mesh), 8, 0.4);
    EXPECT_TRUE(mesh.colors.empty());
}

} // namespace

} // namespace kernelarium::test
