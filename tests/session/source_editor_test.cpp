#include "app/session/source_editor.hpp"

#include "engine/platform/temporary_folder.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/test_scene.hpp"

namespace kernelarium::test {

namespace {

class Editing : public testing::Test {
protected:
    static std::string text_of(const Path& path) { return read_file(path, 1 << 20); }

    void SetUp() override {
        write_file(file, "first");
        editor.open(reloader, {file, "first"});
    }

    SourceEditor reopened() {
        editor.keep_draft();
        SourceEditor next;
        next.open(reloader, editor.running());
        return next;
    }

    TemporaryFolder scratch;
    Path file = scratch / "mine.cl";
    KernelFiles files;
    KernelReloader reloader{gpu_context().device, files, scratch / "edits"};
    SourceEditor editor;
};

TEST_F(Editing, TypingNeverReplacesAnotherEditorsSave) {
    editor.text() = "mine";
    write_file(file, "theirs");
    EXPECT_THAT([&] { editor.save(reloader); }, is_refused_with("changed on disk"));
    EXPECT_EQ(text_of(file), "theirs");
    EXPECT_EQ(text_of(editor.keep_mine(reloader)), "theirs");
    EXPECT_EQ(text_of(file), "mine");
    EXPECT_FALSE(editor.has_conflict());
}

TEST_F(Editing, ASaveWithNothingTypedKeepsAnotherEditorsText) {
    write_file(file, "theirs, which does not build");
    editor.save(reloader);
    EXPECT_EQ(text_of(file), "theirs, which does not build");
}

TEST_F(Editing, ADraftComesBackAndAsksIfItsFileHasChanged) {
    editor.text() = "half typed";
    EXPECT_EQ(reopened().text(), "half typed");
    EXPECT_FALSE(reopened().has_conflict());

    write_file(file, "theirs");
    editor = reopened();
    ASSERT_TRUE(editor.has_conflict());
    EXPECT_EQ(text_of(editor.take_theirs(reloader)), "half typed");
    EXPECT_EQ(reopened().text(), "theirs");
}

TEST_F(Editing, RevertingKeepsEveryVersion) {
    editor.text() = "unsaved";
    EXPECT_EQ(text_of(editor.revert(reloader)), "unsaved");
    EXPECT_EQ(editor.text(), "first");

    const std::string name = "kernels/life/edges.cl";
    editor.open(reloader, {name, std::string(asset(name))});
    for (const char* text : {"one", "two"}) {
        editor.text() = text;
        editor.save(reloader);
        editor.revert(reloader);
        EXPECT_EQ(editor.text(), asset(name));
    }
    EXPECT_EQ(text_of(reloader.path_of(name + ".reverted")), "one");
    EXPECT_EQ(text_of(reloader.path_of(name + ".reverted-2")), "two");
}

} // namespace

} // namespace kernelarium::test
