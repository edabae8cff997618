// The app on devices that are limited or broken, as tests/stand_ins/other_gpu.cpp plays them.

#include "engine/scene/registry.hpp"
#include "tests/app/running_app.hpp"
#include "tests/support/devices.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace kernelarium::test {

namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

struct Outcome {
    Json stats;
    std::string errors;
};

class AnotherGpu : public testing::Test {
protected:
    void SetUp() override {
        if (preloading("other_gpu").empty() || !gpu_context().gl.is_software || gpu_context().device.is_gpu()) {
            GTEST_SKIP() << "this needs libother_gpu.so, and PoCL and llvmpipe to do its work";
        }
        // The probes start afresh, while built programs are shared, which keeps this quick.
        fs::create_directories(scratch / "kernelarium");
        for (const char* kept : {"pocl", "kernelarium/programs", "mesa_shader_cache"}) {
            fs::create_directories(cache_folder().parent_path() / kept);
            fs::create_directory_symlink(cache_folder().parent_path() / kept, scratch / kept);
        }
        environment = {preloading("other_gpu"), "XDG_CACHE_HOME=" + scratch.path().string()};
    }

    void play(const std::string& role) { environment.push_back("KERNELARIUM_STAND_IN=" + role); }

    /// As the GPU that draws, with a measured speed that has been put in the cache.
    void play_quick_gpu(const std::string& role) {
        play(role);
        environment.emplace_back("force_gl_renderer=Stand-in");
        run_headless({"sketch"});
        for (const auto& entry : fs::directory_iterator(scratch / "kernelarium/devices")) {
            Json findings = read_json(entry.path());
            findings.update({{"bytes_per_second", 1e12}, {"operations_per_second", 50e12}});
            write_file(entry.path(), findings.dump());
        }
    }

    Outcome run(Words arguments) const {
        arguments.insert(arguments.end(), {"--stats", scratch / "stats.json"});
        const CommandResult result = run_app(arguments, environment);
        EXPECT_EQ(result.status, 0) << arguments.front() << ": " << result.errors;
        return {read_json(scratch / "stats.json"), result.errors};
    }

    Outcome run_headless(Words arguments) const {
        arguments.insert(arguments.end(),
                         {"--headless", "--frames", "2", "--size", "96x64", "--screenshot", scratch / "a.png"});
        return run(arguments);
    }

    /// Returns what the last one left. Each must draw something.
    Outcome run_every_simulation(bool on_stand_in) const {
        Outcome outcome;
        for (const SimulationType& type : simulation_types()) {
            outcome = run_headless({type.name});
            EXPECT_EQ(outcome.stats["device"] == "Stand-in", on_stand_in) << type.name;
            const Image picture = read_image(scratch / "a.png");
            EXPECT_LT(std::ranges::count(picture.pixels, picture.pixels.front()), picture.pixels.size()) << type.name;
        }
        return outcome;
    }

    /// Those whose kernels the default scenes leave out.
    void run_other_kernels() const {
        for (const char* preset : {"galaxies", "dam-break", "orbital", "erosion", "seahorses"}) {
            EXPECT_EQ(run_headless({"--preset", preset}).stats["device"], "Stand-in");
        }
        run_headless({"metaballs", "--set", "resolution=200"}); // Dense enough for kernels to rasterise it.
        run_headless({"terrain", "--set", "export_size=65", "--export", scratch / "land.glb"});
    }

    TemporaryFolder scratch;
    Words environment;
};

} // namespace

TEST_F(AnotherGpu, ThatCrashesInTheProbeIsPassedOverAndNotProbedAgain) {
    play("crashes-in-kernels");
    EXPECT_THAT(run_every_simulation(false).errors, AllOf(HasSubstr("Stand-in is passed over"), HasSubstr("crashed")));

    environment.push_back("TMPDIR=" + (scratch / "missing").string()); // A probe needs a temporary folder.
    EXPECT_THAT(run_headless({"sketch"}).errors, HasSubstr("crashed"));
    const CommandResult named = run_app({"--headless", "--device", "Stand-in"}, environment);
    EXPECT_EQ(named.status, 1);
    EXPECT_THAT(named.errors, HasSubstr("Stand-in cannot serve: its driver crashed"));
}

TEST_F(AnotherGpu, ThatHangsInTheProbeIsPassedOver) {
    play("hangs");
    EXPECT_THAT(run_headless({"sketch"}).errors, HasSubstr("stopped answering"));
}

TEST_F(AnotherGpu, WhoseDriverCrashesAsItIsLoadedIsLeftOut) {
    fs::copy("/etc/OpenCL/vendors", scratch / "vendors");
    write_file(scratch / "vendors/broken.icd", Path(app_path()).replace_filename("libother_gpu.so").string() + "\n");
    environment.front() = "OCL_ICD_VENDORS=" + (scratch / "vendors").string();
    play("crashes-when-loaded");
    EXPECT_THAT(run_every_simulation(false).errors, HasSubstr("broken.icd is left out: it crashed"));
}

TEST_F(AnotherGpu, ThatCrashesOnOneRouteTakesTheNext) {
    play("crashes-when-mapping");
    EXPECT_EQ(run_every_simulation(true).stats["interop"], "copy");
}

TEST_F(AnotherGpu, OfIntelsFindsGlAmongTheGlobalSymbols) {
    play("intel");
    EXPECT_EQ(run_every_simulation(true).stats["interop"], "mapped");
    // The look-up has passed if the probe came as far as the second fault.
    EXPECT_THAT(run_app({"--headless", "--interop", "gl-sharing"}, environment).errors,
                HasSubstr("while trying gl-sharing"));
}

TEST_F(AnotherGpu, WithAnOldLanguageIsPassedOver) {
    play("opencl-c-1.1");
    EXPECT_THAT(run_every_simulation(false).errors, HasSubstr("OpenCL C 1.1, and 1.2 is needed"));
}

TEST_F(AnotherGpu, WithLittleMemoryTakesSizesThatFit) {
    play_quick_gpu("512-mb");
    EXPECT_EQ(run_headless({"particles"}).stats["tier"], "cpu");
    environment.pop_back(); // Passing for a GPU, llvmpipe takes minutes over the terrain's anisotropic filtering.
    run_every_simulation(true);
}

TEST_F(AnotherGpu, WithSmallWorkGroupsRunsEverything) {
    play("small-groups");
    run_every_simulation(true);
    run_other_kernels();
}

TEST_F(AnotherGpu, WithoutDoublesOr64BitAtomicsRunsEverything) {
    play("no-extensions");
    run_every_simulation(true);
    run_other_kernels();
}

TEST_F(AnotherGpu, StepsDownUntilTheSceneFitsUnlessTheSizeWasGiven) {
    play_quick_gpu("small-allocations");
    EXPECT_EQ(run_headless({"sketch"}).stats["tier"], "large");
    const Outcome outcome = run_headless({"--preset", "nebula"});
    EXPECT_EQ(outcome.stats["tier"], "small");
    EXPECT_THAT(outcome.errors, HasSubstr("does not fit in the device's memory at the large tier"));

    EXPECT_EQ(run_app({"--headless", "--tier", "large"}, environment).status, 2);
    EXPECT_EQ(run_app({"--headless", "--set", "count=20000000"}, environment).status, 2);
}

TEST_F(AnotherGpu, StepsDownInAWindowThatStaysSlow) {
    if (!RunningApp::is_possible()) {
        GTEST_SKIP() << "this needs a display";
    }
    play_quick_gpu("slow");
    const Words window{"--preset", "mandelbrot", "--size", "480x320", "--seconds", "4"};
    const Outcome outcome = run(window);
    EXPECT_NE(outcome.stats["tier"], "large");
    EXPECT_THAT(outcome.errors, HasSubstr("stayed under 30 frames/s at the large tier"));

    Words fixed = window;
    fixed.insert(fixed.end(), {"--tier", "large"});
    EXPECT_THAT(run(fixed).errors, Not(HasSubstr("steps down")));
}

TEST_F(AnotherGpu, IsLeftForAnotherInTheWindowWithTheSettingsAndTheRecording) {
    if (!RunningApp::is_possible()) {
        GTEST_SKIP() << "this needs a display";
    }
    constexpr glm::ivec2 device_picker{50, 700};
    constexpr glm::ivec2 last_device{50, 672};
    play("sound");
    {
        RunningApp app({"life", "--set", "density=0.25", "--stats", scratch / "stats.json"}, scratch.path(),
                       environment);
        app.click(device_picker);
        app.click(last_device);
        EXPECT_THAT(app.preset(), HasSubstr("density = 0.25"));
        const int64_t rows = app.frames_drawn();
        EXPECT_TRUE(eventually([&] { return app.frames_drawn() > rows; }));
    }
    EXPECT_EQ(read_json(scratch / "stats.json")["device"], gpu_context().device.info().name);

    RunningApp({"--stats", scratch / "again.json"}, scratch.path(), environment).quit();
    EXPECT_EQ(read_json(scratch / "again.json")["device"], gpu_context().device.info().name);
}

TEST(LittleAddressSpace, RefusesALargeCountAndRunsTheUsualOne) {
#ifdef KERNELARIUM_SANITIZED
    GTEST_SKIP() << "AddressSanitizer reserves terabytes";
#endif
    if (gpu_context().device.info().kind == DeviceKind::discrete_gpu || gpu_context().device.info().compute_units > 8) {
        GTEST_SKIP() << "this needs a driver that takes little address space for itself";
    }
    const auto run_with = [](const char* count) {
        return run_command({"bash", "-c", R"(ulimit -v 4000000; exec "$@")", "bash", app_path(), "--headless", "--size",
                            "96x64", "--set", count});
    };
    EXPECT_EQ(run_with("count=400000").status, 0);
    const CommandResult large = run_with("count=100000000");
    EXPECT_EQ(large.status, 2);
    EXPECT_THAT(large.errors, HasSubstr("has room for"));
}

} // namespace kernelarium::test
