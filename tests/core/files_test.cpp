#include "engine/core/files.hpp"

#include "engine/core/temporary_folder.hpp"
#include "tests/support/refusal.hpp"

namespace kernelarium::test {

TEST(Files, AFailedWriteLeavesTheEarlierFileWholeAndNoLitter) {
    const TemporaryFolder scratch;
    write_file(scratch / "mesh.ply", "earlier");
    const auto fail_half_way = [](std::ostream& stream) {
        stream << "half";
        throw Error("stopped");
    };
    EXPECT_THROW(write_file(scratch / "mesh.ply", fail_half_way), Error);
    EXPECT_EQ(read_file(scratch / "mesh.ply", 100), "earlier");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 1);
}

TEST(Files, AreWrittenThroughALink) {
    const TemporaryFolder scratch;
    write_file(scratch / "target", "earlier");
    std::filesystem::create_symlink("target", scratch / "link");
    write_file(scratch / "link", "later");
    EXPECT_EQ(read_file(scratch / "target", 100), "later");
}

TEST(Files, RefusalsNameTheCause) {
    const TemporaryFolder scratch;
    write_file(scratch / "long", "0123456789");
    EXPECT_THAT([&] { read_file(scratch / "long", 9); }, is_refused_with("limit"));
    EXPECT_THAT([&] { read_file(scratch / "missing", 9); }, is_refused_with("No such file"));
    EXPECT_THAT([&] { require_writable(scratch / "missing/a.png"); }, is_refused_with("No such file"));
    EXPECT_THAT([&] { require_writable(scratch.path()); }, is_refused_with("folder"));
}

} // namespace kernelarium::test
