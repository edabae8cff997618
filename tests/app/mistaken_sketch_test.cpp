// Sketches that crash or never end. These must never run on a GPU, which they could hang.

#include "tests/app/running_app.hpp"
#include "tests/support/devices.hpp"

#include <gmock/gmock.h>

namespace kernelarium::test {

namespace {

using testing::HasSubstr;

const std::string crashing = "// @buffer int a[4]\n// @launch poke [4]\n"
                             "kernel void poke(global int* a) { a[(long)get_global_id(0) << 44] = 1; }\n";
const std::string endless = "// @buffer int a[1]\n// @launch spin [1]\n"
                            "kernel void spin(volatile global int* a) { while (*a == 0) {} }\n";

class AMistakenSketch : public InTheWindow {
protected:
    void SetUp() override {
        InTheWindow::SetUp();
        if (std::ranges::any_of(list_devices(), &DeviceInfo::is_gpu)) {
            GTEST_SKIP() << "this machine has a GPU, or a driver that acts as one";
        }
    }

    TemporaryFolder scratch;
    Path file = scratch / "lab.cl";
};

} // namespace

TEST_F(AMistakenSketch, ThatCrashesEndsAHeadlessRunWithItsName) {
    write_file(file, crashing);
    const CommandResult result = run_command({app_path(), file, "--headless"});
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.errors, HasSubstr("lab.cl crashed"));
}

TEST_F(AMistakenSketch, ThatNeverEndsGivesWayToOneSignal) {
    write_file(file, endless);
    Process app({app_path(), file, "--headless", "--timings", scratch / "t.csv"});
    ASSERT_TRUE(eventually([&] { return exists(scratch / "t.meta.json"); }));
    kill(app.id(), SIGTERM);
    EXPECT_TRUE(eventually([&] { return app.status().has_value(); }));
}

TEST_F(AMistakenSketch, LeavesAWindowInWhichItCanBeCorrected) {
    for (const auto& mistake : {std::pair(crashing, "it crashed"), std::pair(endless, "it did not finish")}) {
        write_file(file, "float3 pixel(Sketch s, Params p) { return 0; }");
        RunningApp app({file});
        write_file(file, mistake.first);
        ASSERT_TRUE(eventually([&] { return app.errors().find(mistake.second) != std::string::npos; })) << app.errors();
        EXPECT_THAT(app.errors(), HasSubstr("lab.cl is stopped"));
        int saves = 0;
        EXPECT_TRUE(eventually([&] {
            if (saves++ % 10 == 0) { // The new start must have seen the file before it can notice a change.
                write_file(file, fmt::format("float3 pixel(Sketch s, Params p) {{ return 1; }} // {}", saves));
            }
            return app.picture().pixels.front() == Rgba(255, 255, 255, 255);
        }));
    }
}

} // namespace kernelarium::test
