#pragma once

#include "engine/formats/image/image_file.hpp"
#include "engine/platform/process.hpp"
#include "engine/platform/temporary_folder.hpp"
#include "tests/support/command.hpp"

#include <glm/vec2.hpp>

#include <gtest/gtest.h>

#include <csignal>

namespace kernelarium::test {

/// The real program in a 1280x720 window, worked with xdotool. Its current folder is a scratch one.
class RunningApp {
public:
    /// Whether this machine has a display and the tools.
    static bool is_possible();

    /// `home` holds its settings, and any stand-ins for the programs that it starts. By default it has its own.
    explicit RunningApp(const std::vector<std::string>& arguments, const Path& home = {},
                        const std::vector<std::string>& environment = {});
    ~RunningApp();
    RunningApp(const RunningApp&) = delete;
    RunningApp& operator=(const RunningApp&) = delete;

    /// Each of these returns once the app has drawn frames that saw it.
    void click(glm::ivec2 at);
    void drag(glm::ivec2 from, glm::ivec2 to);
    void scroll_down(glm::ivec2 at, int notches);
    /// Spaces separate several.
    void press(const std::string& keys);
    void resize(glm::ivec2 size);
    /// Presses keys that open a file dialog, and chooses this file in it.
    void choose(const std::string& keys, const Path& file);
    /// The text of the preset that Ctrl+S saves now.
    std::string preset();
    /// Does not wait, for when the app may draw no more frames.
    static void send(std::vector<std::string> xdotool_words);

    std::string title() const;
    std::string geometry() const;
    std::string errors() const { return process_->errors(); }
    bool has_ended() { return process_->status().has_value(); }
    int64_t frames_drawn() const;
    /// A part of the window that no panel, tooltip or message covers.
    Image picture() const;
    std::vector<Path> files_ending(const std::string& extension) const;
    /// Asks it to end, as Ctrl-C would.
    CommandResult quit(int signal = SIGINT);

private:
    void act(std::vector<std::string> xdotool_words);
    void point_at(glm::ivec2 at);

    TemporaryFolder folder_;
    TemporaryFolder private_folder_;
    Path home_;
    std::optional<Process> process_;
    std::string window_;
};

class InTheWindow : public testing::Test {
protected:
    void SetUp() override {
        if (!RunningApp::is_possible()) {
            GTEST_SKIP() << "this needs a display, xdotool and ImageMagick";
        }
    }
};

/// A shell script in `home`, which the app will find before the real program of that name.
void stand_in_for(const std::string& program, const Path& home, const std::string& script);

/// What ffprobe says of a video, such as "640,400" for "width,height".
std::string probe_video(const Path& file, const std::string& entries);

/// Polls until `condition` holds. False if it still does not after 90 s.
bool eventually(const std::function<bool()>& condition);

} // namespace kernelarium::test
