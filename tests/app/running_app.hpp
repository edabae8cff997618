#pragma once

#include "engine/core/temporary_folder.hpp"
#include "engine/formats/image.hpp"
#include "tests/support/command.hpp"

#include <glm/vec2.hpp>

#include <future>

namespace kernelarium::test {

/// The real program in a 1280x720 window, worked with xdotool. Its current folder is a scratch one.
class RunningApp {
public:
    /// Whether this machine has a display and the tools.
    static bool is_possible();

    explicit RunningApp(const std::vector<std::string>& arguments);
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

    std::string title() const;
    /// A part of the window that no panel, tooltip or message covers.
    Image picture() const;
    std::vector<Path> files_ending(const std::string& extension) const;
    /// Asks it to end, as Ctrl-C would.
    CommandResult quit();

private:
    bool has_ended() const;
    int64_t frames_drawn() const;
    void act(std::vector<std::string> xdotool_words);
    void point_at(glm::ivec2 at);

    TemporaryFolder folder_;
    TemporaryFolder private_folder_;
    std::future<CommandResult> result_;
    std::string window_;
};

/// Polls until `condition` holds. False if it still does not after 90 s.
bool eventually(const std::function<bool()>& condition);

} // namespace kernelarium::test
