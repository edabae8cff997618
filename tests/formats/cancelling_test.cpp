#include "engine/core/progress.hpp"
#include "engine/formats/image/heightmap.hpp"
#include "engine/formats/life/files.hpp"
#include "engine/formats/mesh/mesh.hpp"
#include "engine/formats/volume/volume.hpp"
#include "engine/platform/temporary_folder.hpp"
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

TEST_F(Cancelling, StopsEachWriterAndKeepsTheEarlierFile) {
    Heightmap noise{{1024, 1024}, std::vector<uint16_t>(1 << 20)};
    std::ranges::generate(noise.levels, std::minstd_rand(1));
    const Mesh mesh{.positions = std::vector<glm::vec3>(3), .triangles = std::vector(200'000, glm::uvec3(0, 1, 2))};
    for (const char* name : {"a.png", "a.r16", "a.ply", "a.obj", "a.stl", "a.glb"}) {
        const Path path = scratch / name;
        const bool is_mesh = std::ranges::count(mesh_extensions(), extension_of(path)) > 0;
        write_file(path, "earlier");
        expect_cancelled([&] { is_mesh ? write_mesh(path, mesh) : write_heightmap(path, noise); });
        EXPECT_EQ(read_file(path, 100), "earlier") << name;
    }
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 6);
}

} // namespace
} // namespace kernelarium::test
