#include "engine/core/progress.hpp"
#include "engine/core/temporary_folder.hpp"
#include "engine/formats/heightmap.hpp"
#include "engine/formats/life_files.hpp"
#include "engine/formats/mesh.hpp"
#include "engine/formats/volume.hpp"
#include "engine/timing/timings_csv.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace kernelarium::test {
namespace {

class Cancelling : public testing::Test {
protected:
    static void expect_cancelled(const std::function<void()>& work) {
        Progress progress;
        progress.cancel();
        const Progress::Scope scope(progress);
        EXPECT_THROW(work(), Cancelled);
    }

    const TemporaryFolder scratch;
};

TEST_F(Cancelling, StopsEachReader) {
    const std::string blank_lines(3 << 20, '\n');
    write_file(scratch / "a.rle", "o!");
    write_file(scratch / "a.raw", "12345678");
    write_heightmap(scratch / "a.png", {{2, 2}, {1, 2, 3, 4}});
    write_heightmap(scratch / "a.r16", {{2, 2}, {1, 2, 3, 4}});
    expect_cancelled([&] { life::read_pattern(scratch / "a.rle"); });
    expect_cancelled([&] { life::parse_pattern("o!"); });
    expect_cancelled([&] { life::parse_pattern("O" + blank_lines); });
    expect_cancelled([&] { read_raw_volume(scratch / "a.raw", {.size = {2, 2, 2}}); });
    expect_cancelled([&] { read_heightmap(scratch / "a.png"); });
    expect_cancelled([&] { read_heightmap(scratch / "a.r16"); });
    expect_cancelled([&] { parse_timings("a.csv", "simulation,frame_ms" + blank_lines); });
}

} // namespace
} // namespace kernelarium::test
