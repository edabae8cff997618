#include "engine/scene/kernel_reloader.hpp"

#include "tests/app/running_app.hpp"
#include "tests/support/test_scene.hpp"

#include <gmock/gmock.h>

#include <fstream>

namespace kernelarium::test {

namespace {

using testing::HasSubstr;

/// Red counts the steps so far, green is a parameter, and blue is the expression given.
std::string sketch_with(const std::string& blue, const std::string& more_parameters = "") {
    return "// @param int green = 10 [0, 255] Green.\n" + more_parameters +
           "\n#define PASSES 1\n"
           "float4 pass1(Sketch s, Params p) { return state(s, 1, s.pixel) + 1; }\n"
           "float3 pixel(Sketch s, Params p) { return (float3)(state(s, 1, s.pixel).x, p.green, " +
           blue + ") / 255; }\n";
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

class LiveEditing : public testing::Test {
protected:
    void start(const SceneRequest& request) {
        stand.emplace(request, own_gpu);
        reloader.watch(stand->scene);
    }

    /// Paused frames go on until the build has ended.
    void wait_for_build() {
        ASSERT_TRUE(eventually([&] {
            stand->run(1, 0);
            return reloader.watch(stand->scene);
        }));
    }

    Rgba color() { return stand->picture().at(5, 5); }

    TemporaryFolder scratch;
    std::shared_ptr<KernelFiles> files = built_in_kernels();
    GpuContext own_gpu{{gpu_context().device.info()}, std::nullopt, files};
    KernelReloader reloader{own_gpu.device, *files, scratch / "edits"};
    std::optional<TestScene> stand;
};

} // namespace

TEST_F(LiveEditing, ASketchFollowsItsFileThroughABreakAndKeepsItsStateAndValues) {
    const Path file = scratch / "live.cl";
    write_file(file, sketch_with("1"));
    start({.sketch = file});
    stand->scene.set("green", "77");
    stand->run(3);
    EXPECT_EQ(color(), (Rgba{3, 77, 1, 255}));

    std::ofstream(file) << sketch_with("2"); // In place.
    wait_for_build();
    EXPECT_EQ(color(), (Rgba{3, 77, 2, 255}));

    write_file(file, sketch_with("oops")); // By writing another file and renaming it, as editors do.
    wait_for_build();
    EXPECT_THAT(reloader.problem(), HasSubstr(file.string() + ":5"));
    stand->run(1);
    EXPECT_EQ(color(), (Rgba{4, 77, 2, 255}));

    write_file(file, sketch_with("p.blue", "// @param int blue = 300 [0, 255] Blue."));
    wait_for_build();
    EXPECT_THAT(reloader.problem(), HasSubstr(file.string() + ":2: blue must be"));

    write_file(file, sketch_with("p.blue", "// @param int blue = 200 [0, 255] Blue."));
    wait_for_build();
    EXPECT_EQ(reloader.problem(), "");
    EXPECT_EQ(color(), (Rgba{4, 77, 200, 255}));
    stand->scene.restart();
    EXPECT_EQ(color(), (Rgba{1, 77, 200, 255}));
}

TEST_F(LiveEditing, ABuiltInKernelCanGainAParameterAndBeReverted) {
    start({.settings = settings({"count=3000"})});
    stand->run(10, 4);
    const Image original = stand->picture();
    reloader.write_out();
    const auto edit = [&](const std::string& name, const std::string& from, const std::string& to) {
        write_file(reloader.path_of(name), replaced(read_file(reloader.path_of(name), 1 << 20), from, to));
        wait_for_build();
    };

    edit("kernels/particles/emitter.cl", "colors[particle] = color;", "colors[particle] = color & params.mask;");
    EXPECT_THAT(reloader.problem(), HasSubstr("kernels/particles/emitter.cl:"));
    edit("kernels/particles/particles.cl", "// @group Look",
         "// @param int mask = 0 [-1, 0] Hides them.\n// @group Look");
    EXPECT_EQ(reloader.problem(), "");
    EXPECT_GT(share_changed(original, stand->picture()), 0);
    stand->scene.set("mask", "-1");
    EXPECT_EQ(share_changed(original, stand->picture()), 0);

    edit("kernels/particles/particles.cl", "float gravity", "int gravity = 1 [0, 2] Was.\n// float");
    EXPECT_THAT(reloader.problem(), HasSubstr("relies on gravity"));
    reloader.revert("kernels/particles/particles.cl");
    reloader.revert("kernels/particles/emitter.cl");
    wait_for_build();
    EXPECT_EQ(reloader.problem(), "");
    EXPECT_EQ(share_changed(original, stand->picture()), 0);

    reloader.write_out();
    edit("kernels/particles/emitter.cl", "void move_particles", "void renamed");
    EXPECT_THAT(reloader.problem(), HasSubstr("move_particles is gone"));
}

TEST_F(LiveEditing, EarlierEditsAreKeptButNeverRunByThemselves) {
    const std::string name = "kernels/particles/flight.cl";
    KernelReloader earlier(own_gpu.device, *files, scratch / "edits");
    earlier.save(name, "this crashed");
    start({.settings = settings({"count=100"})});
    EXPECT_FALSE(reloader.is_building());
    const SourceFile running = *std::ranges::find(reloader.files(), name, &SourceFile::name);
    EXPECT_THAT(running.text, HasSubstr("curl_noise"));
    EXPECT_EQ(reloader.read_from_disk(name), "this crashed");
}

TEST_F(LiveEditing, APausedMeshFollowsItsKernels) {
    start({.simulation = "metaballs", .settings = settings({"resolution=24"})});
    stand->run(1);
    const double before = stand->figure("triangles");
    const std::string name = "kernels/metaballs/metaballs.cl";
    reloader.save(name, replaced(std::string(asset(name)), "@param float  radius = 1.4", "@param float  radius = 0.9"));
    wait_for_build();
    stand->run(1, 0);
    EXPECT_LT(stand->figure("triangles"), before);
}

TEST_F(LiveEditing, ASketchMayHaveSpacesFromAWebPage) {
    std::string pasted;
    for (const char letter : sketch_with("1")) {
        pasted += letter == ' ' ? "\u00a0" : std::string(1, letter);
    }
    write_file(scratch / "pasted.cl", "\u200b" + pasted);
    start({.sketch = scratch / "pasted.cl"});
    stand->run(3);
    EXPECT_EQ(color(), (Rgba{3, 10, 1, 255}));
}

} // namespace kernelarium::test
