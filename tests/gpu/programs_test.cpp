#include "engine/gpu/compute/kernel.hpp"
#include "engine/platform/temporary_folder.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/refusal.hpp"

namespace kernelarium::test {

namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr const char* answer_source = "kernel void answer(global int* out, int term) { *out = ANSWER + term; }";

/// Starts as a new run of the program would, and returns the kernel's result and whether it was compiled.
std::pair<int, bool> run_through_cache(const Path& folder, const std::string& options) {
    Device& on = device(Layout::cpu);
    ProgramCache cache(on.info(), on.context(), folder);
    const auto out = on.allocate<int>(1);
    const auto program =
        std::make_shared<LiveProgram>(LiveProgram{.built = cache.build("answer.cl", answer_source, options)});
    Kernel(on, program, "answer", 1)(1, out, 0);
    return {on.read(out).front(), cache.compilations() > 0};
}

} // namespace

TEST(ProgramCache, ServesALaterRunUnlessTheOptionsDifferOrTheFileIsDamaged) {
    const TemporaryFolder scratch;
    EXPECT_EQ(run_through_cache(scratch.path(), "-DANSWER=42"), std::pair(42, true));
    EXPECT_EQ(run_through_cache(scratch.path(), "-DANSWER=42"), std::pair(42, false));

    const Path file = std::filesystem::directory_iterator(scratch / "programs")->path();
    std::string bytes = read_file(file, 1 << 26);
    bytes[bytes.size() - 20] ^= 1;
    write_file(file, bytes);
    EXPECT_EQ(run_through_cache(scratch.path(), "-DANSWER=42"), std::pair(42, true));
    EXPECT_EQ(run_through_cache(scratch.path(), "-DANSWER=43"), std::pair(43, true));
    EXPECT_EQ(run_through_cache("/proc/unwritable", "-DANSWER=43"), std::pair(43, true));
}

TEST(Program, AFailedBuildNamesTheFileAndLineDespiteIncludes) {
    const auto build = [] {
        program_from(device(Layout::cpu), "mine.cl", "#include \"common/random.cl\"\n\nint broken = ;\n");
    };
    EXPECT_THAT(build, ThrowsMessage<Error>(AllOf(HasSubstr("does not build"), HasSubstr("mine.cl:3"))));
}

TEST(Program, KeepsTheStoresToAStructThatALoopRefills) {
    Device& on = device(Layout::gpu);
    const auto out = on.allocate<int>(1);
    program_from(on, "pair.cl", R"(typedef struct { int x, y; } Pair;
        kernel void add(global int* out, int term) {
            Pair sum = {0, 0};
            for (int turn = 0; turn < 3; ++turn) sum = (Pair){sum.x + term, sum.y + term};
            *out = sum.y;
        })")
        .kernel("add", 1)(1, out, 5);
    EXPECT_EQ(on.read(out).front(), 15);
}

TEST(Kernel, WrongArgumentsAreReportedByName) {
    Device& on = device(Layout::cpu);
    Kernel answer = program_from(on, "answer.cl", answer_source, define("ANSWER", 1)).kernel("answer", 1);
    const auto out = on.allocate<int>(1);
    EXPECT_THAT([&] { answer(1, out); }, ThrowsMessage<Error>(HasSubstr("answer takes 2 arguments")));
    EXPECT_THAT([&] { answer(1, out, 1.0); }, ThrowsMessage<Error>(HasSubstr("argument 2 of the kernel answer")));
}

TEST(Devices, AreFoundByIndexOrByPartOfTheirName) {
    const std::vector<DeviceInfo> devices{{.index = 0, .name = "Some CPU"}, {.index = 1, .name = "RTX 3090"}};
    EXPECT_EQ(find_device(devices, "1").name, "RTX 3090");
    EXPECT_EQ(find_device(devices, "cpu").index, 0);
    EXPECT_EQ(find_device(devices, "3090").index, 1);
    EXPECT_THAT([&] { find_device(devices, "3"); }, is_refused_with("0 (Some CPU) or 1 (RTX 3090)"));
}

} // namespace kernelarium::test
