#include "engine/platform/files.hpp"

#include "engine/core/progress.hpp"
#include "engine/platform/temporary_folder.hpp"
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

TEST(Files, ACancelledWriteLeavesTheEarlierFileWhole) {
    const TemporaryFolder scratch;
    write_file(scratch / "mesh.ply", "earlier");
    Progress progress;
    const Progress::Scope watched(progress);
    const std::string bytes(3 << 20, 'x');
    const auto cancel_half_way = [&](std::ostream& stream) {
        stream << bytes;
        progress.cancel();
        stream << bytes;
    };
    EXPECT_THROW(write_file(scratch / "mesh.ply", cancel_half_way), Cancelled);
    EXPECT_EQ(progress.state().activity, "Writing mesh.ply");
    EXPECT_EQ(read_file(scratch / "mesh.ply", 100), "earlier");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 1);
}

TEST(Files, AFullDiskIsReportedHoweverLittleIsWritten) {
    for (const size_t size : {1, 3 << 20}) {
        EXPECT_THAT([&] { write_file("/dev/full", std::string(size, 'x')); },
                    testing::ThrowsMessage<Error>(testing::HasSubstr("No space left")));
    }
}

TEST(Files, APrivateFileStaysPrivateWhenItIsReplaced) {
    const TemporaryFolder scratch;
    const auto mine = std::filesystem::perms::owner_read | std::filesystem::perms::owner_write;
    write_file(scratch / "scan.ply", "earlier");
    std::filesystem::permissions(scratch / "scan.ply", mine);
    write_file(scratch / "scan.ply", "later");
    EXPECT_EQ(std::filesystem::status(scratch / "scan.ply").permissions(), mine);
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
