#include "engine/scene/kernel_reloader.hpp"
#include "engine/sims/sketch/expression.hpp"
#include "tests/app/running_app.hpp"
#include "tests/support/buffers.hpp"
#include "tests/support/refusal.hpp"

namespace kernelarium::test {

namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string counting = "// @param int n = 3 [1, 100]\n"
                             "// @buffer int a[n]\n"
                             "// @launch count [n]\n"
                             "kernel void count(global int* a) { a[get_global_id(0)] += 1; }\n";

class OwnLaunches : public testing::Test {
protected:
    SceneRequest sketch(const std::string& text) const {
        write_file(file, text);
        return {.sketch = file};
    }

    CommandResult run_headless(std::vector<std::string> words) const {
        words.insert(words.begin(), {app_path(), file, "--headless", "--size", "16x16"});
        return run_command(words);
    }

    TemporaryFolder scratch;
    Path file = scratch / "lab.cl";
};

} // namespace

TEST(Expression, FollowsTheRulesOfC) {
    const sketch::Variables variables{{"n", 7}};
    EXPECT_EQ(sketch::evaluate("(n + 63) / 64 * 64 - -n % 4", variables), 67);
    EXPECT_EQ(sketch::evaluate("1<<n+1>>2", variables), 64);
    for (const char* wrong : {"n / (n - 7)", "1 << 99", "(n", "m", "1.5", "n n", ""}) {
        EXPECT_THROW(sketch::evaluate(wrong, variables), InputError) << wrong;
    }
}

TEST_F(OwnLaunches, BindEveryKindOfArgumentByName) {
    TestScene stand(sketch(R"(
        // @param float gain = 2.5 [0, 9]
        // @buffer float seen[6]
        // @buffer uint grid[2, 3, 5]
        // @launch number [5, 3, 2] once
        // @launch look [1] repeat=3 out=seen half_width=width/2
        /* kernel void gone(int x) {} */
        __kernel void number(__global unsigned int *grid) {
            const int i = (get_global_id(2) * 3 + get_global_id(1)) * 5 + get_global_id(0);
            grid[i] += i;
        }
        kernel void look(int turn, Params p, float gain, global float* restrict out, int frame, long half_width) {
            out[0] += turn, out[1] = p.gain, out[2] = gain, out[3] = frame, out[4] = half_width, out[5] = get_global_size(0);
        })"));
    stand.run(2);
    EXPECT_THAT(numbers_in(stand, "seen", 6), ElementsAre(6, 2.5, 2.5, 1, 160, 1));
    EXPECT_EQ(numbers_in(stand, "grid", 30).back(), 29);
}

TEST_F(OwnLaunches, StartAgainOnlyWhenASizeChangesAndGoOnFromAScene) {
    TestScene stand(sketch(counting + "// @param float other = 0 [0, 1]\n"));
    stand.run(2);
    stand.scene.set("other", "1");
    stand.scene.save(scratch / "lab.kscene");
    TestScene reopened({.preset = scratch / "lab.kscene", .sketch = file});
    reopened.run(1);
    EXPECT_THAT(numbers_in(reopened, "a", 3), ElementsAre(3, 3, 3));
    stand.scene.set("n", "2");
    stand.run(1);
    EXPECT_THAT(numbers_in(stand, "a", 2), ElementsAre(1, 1));
}

TEST_F(OwnLaunches, ThatAreWrongAreRefusedWithTheirLineAndTheLastProgramGoesOn) {
    TestScene stand(sketch(counting));
    KernelReloader reloader(gpu_context().device, dynamic_cast<KernelFiles&>(gpu_context().device.source()),
                            scratch.path());
    const auto save = [&](const std::string& text) {
        reloader.watch(stand.scene);
        reloader.save(file, text);
        EXPECT_TRUE(eventually([&] { return reloader.watch(stand.scene); }));
        stand.run(1);
        return reloader.problem();
    };
    const std::map<std::string, std::string> mistakes{{"@buffer float3 b[n]", "vectors of 2, 4"},
                                                      {"@buffer float b[n", "not closed"},
                                                      {"@buffer float b[m]", "not 'm'"},
                                                      {"@buffer float b[n - 3]", "at least 1"},
                                                      {"@buffer float b[1 << 40]", "has room for"},
                                                      {"@launch cuont [n]", "no kernel named"},
                                                      {"@launch count [n] group=[65536]", "does not fit"},
                                                      {"@launch count [n] a=b", "has no buffer"},
                                                      {"@launch count [1 << 40]", "limited to"},
                                                      {"@launch k [1]\nkernel void k(int what) {}", "has no value"},
                                                      {"@launch k [1]\nkernel void k(global float* a) {}", "holds int"},
                                                      {"@check a == b\n// @buffer int b[4]", "cannot be compared"}};
    for (const auto& [line, cause] : mistakes) {
        EXPECT_THAT(save(fmt::format("{}// {}\n", counting, line)),
                    testing::AllOf(HasSubstr("lab.cl:5: "), HasSubstr(cause)));
    }
    EXPECT_THAT(numbers_in(stand, "a", 3), testing::Each(mistakes.size()));

    EXPECT_EQ(save("// @buffer int b[2]\n// @buffer int c[1]\n// @launch put [2]\nkernel void put(global int* b) { "
                   "b[get_global_id(0)] = 1; }\n"
                   "kernel void idle() {}\nfloat3 pixel(Sketch s, Params p) { return s.buffers.b[1]; }"),
              "");
    EXPECT_EQ(stand.picture().pixels.front(), Rgba(255, 255, 255, 255));
    EXPECT_THAT(stand.scene.simulation().warnings(),
                ElementsAre(HasSubstr("lab.cl:5: the kernel idle is never launched")));
}

TEST_F(OwnLaunches, AreLoadedAndDumpedAndAFailedCheckFailsTheRun) {
    sketch(counting + "// @buffer int b[n]\n// @check a == b\n");
    const auto load = [&](const std::string& buffer, const std::vector<double>& numbers) {
        write_npy(scratch / (buffer + ".npy"), {'f', 8}, {numbers.size()}, std::as_bytes(std::span(numbers)));
        return fmt::format("{}={}.npy", buffer, (scratch / buffer).string());
    };
    const std::string dump = "a=" + (scratch / "out.npy").string();
    EXPECT_EQ(run_headless({"--load", load("a", {4, 5, 6}), "--load", load("b", {5, 6, 7})}).status, 0);
    const CommandResult failed = run_headless({"--load", load("b", {1, 8, 9}), "--dump", dump});
    EXPECT_EQ(failed.status, 1);
    EXPECT_THAT(failed.errors, HasSubstr("lab.cl:6: the check has failed: a[1] is 1 and b[1] is 8"));
    EXPECT_THAT(read_file(scratch / "out.npy", 999),
                HasSubstr("'descr': '<i4', 'fortran_order': False, 'shape': (3,)"));
    EXPECT_THAT(run_headless({"--load", load("a", {1, 2.5, 3})}).errors, HasSubstr("2.5 at index 1"));
    EXPECT_THAT(run_headless({"--load", load("a", {1, 2})}).errors, HasSubstr("has 2 numbers"));
    EXPECT_THAT(run_headless({"--load", dump, "--dump", dump}).errors, HasSubstr("which this run reads"));
    EXPECT_THAT(run_headless({"--dump", "z" + dump}).errors, HasSubstr("Choose a or b"));
}

TEST_F(OwnLaunches, ShowABufferAsAHeatMapWhereNaNIsGreen) {
    TestScene stand(sketch("// @buffer float a[1, 3]\n// @launch put [1]\nkernel void put(global float* a) { a[0] = "
                           "-1, a[1] = NAN, a[2] = 5; }"));
    stand.run(1);
    const Image picture = stand.picture();
    EXPECT_LT(picture.pixels[10].r, 30);
    EXPECT_EQ(picture.pixels[160], Rgba(0, 255, 0, 255));
    EXPECT_GT(picture.pixels[310].r, 230);
}

TEST_F(OwnLaunches, HaveTheirRacesAndStrayAccessesListedByLine) {
    if (!is_installed("oclgrind")) {
        GTEST_SKIP() << "oclgrind is not installed";
    }
    sketch("// @buffer int a[4]\n// @launch step [4]\nkernel void step(global int* a) {\n    a[0] = "
           "get_global_id(0);\n    a[get_global_id(0) + 1] = 1;\n}\n");
    const CommandResult result = run_command({app_path(), "check", file});
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.output,
                testing::AllOf(HasSubstr("lab.cl:4: Write-write data race"), HasSubstr("lab.cl:5: Invalid write")));
}

TEST(NumPyFile, IsReadInEitherOrderOfBytesAndOfAxes) {
    const std::string header = "{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3), }\n";
    const std::string file = std::string("\x93NUMPY\1\0", 8) + static_cast<char>(header.size()) + '\0' + header +
                             std::string("\0a\0d\0b\0e\0c\0f", 12);
    const auto bytes = parse_npy("a.npy", file, {'u', 1}, 6);
    EXPECT_EQ(std::string(reinterpret_cast<const char*>(bytes.data()), 6), "abcdef");
    EXPECT_THAT(
        [&] {
            parse_npy("a.npy", file.substr(0, file.size() - 1), {'u', 1}, 6);
        },
        is_refused_with("cut short"));
}

} // namespace kernelarium::test
