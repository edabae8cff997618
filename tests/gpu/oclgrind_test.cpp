// Runs this program's own kernel tests again on Oclgrind, a simulated device that reports races and stray accesses.

#include "engine/gpu/compute/kernel.hpp"
#include "engine/platform/temporary_folder.hpp"
#include "tests/support/command.hpp"
#include "tests/support/devices.hpp"

#include <gmock/gmock.h>

namespace kernelarium::test {

namespace {

/// Oclgrind exits with 0 after a finding, so its log is the verdict.
std::string findings_in(const std::string& filter) {
    const TemporaryFolder scratch;
    const CommandResult result =
        run_command({"env", "XDG_CACHE_HOME=" + scratch.path().string(), "oclgrind", "--data-races", "--max-errors",
                     "5", "--log", scratch / "log", std::filesystem::read_symlink("/proc/self/exe"),
                     "--gtest_also_run_disabled_tests", "--gtest_filter=" + filter});
    EXPECT_EQ(result.status, 0) << result.output << result.errors;
    EXPECT_THAT(result.output, testing::HasSubstr("[       OK ]"));
    return read_file(scratch / "log", 1 << 26);
}

class Oclgrind : public testing::Test {
protected:
    void SetUp() override {
        if (!is_installed("oclgrind")) {
            GTEST_SKIP() << "oclgrind is not installed";
        }
    }
};

} // namespace

TEST_F(Oclgrind, FindsNothingInAnyKernel) {
    EXPECT_EQ(findings_in("*Kernels.*"), "");
}

TEST_F(Oclgrind, FindsADeliberateRace) {
    EXPECT_THAT(findings_in("DeliberateRace.*"), testing::HasSubstr("data race"));
}

// Run only by the test above.
TEST(DeliberateRace, DISABLED_EveryItemWritesOneNumber) {
    Device& on = device(Layout::gpu);
    const auto out = on.allocate<uint32_t>(1);
    program_from(on, "race.cl", "kernel void race(global uint* out) { *out = get_global_id(0); }")
        .kernel("race", 8)(8, out);
    EXPECT_LT(on.read(out).front(), 8);
}

} // namespace kernelarium::test
