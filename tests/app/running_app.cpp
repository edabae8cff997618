#include "tests/app/running_app.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <csignal>
#include <thread>

namespace kernelarium::test {

namespace {

std::string output_of(const std::vector<std::string>& words) {
    return std::string(trim(run_command(words).output));
}

} // namespace

bool eventually(const std::function<bool()>& condition) {
    using namespace std::chrono_literals;
    for (const auto deadline = std::chrono::steady_clock::now() + 90s; std::chrono::steady_clock::now() < deadline;) {
        if (condition()) {
            return true;
        }
        std::this_thread::sleep_for(30ms);
    }
    return false;
}

std::string probe_video(const Path& file, const std::string& entries) {
    return output_of({"ffprobe", "-v", "error", "-show_entries", "stream=" + entries, "-of", "csv=p=0", file});
}

void stand_in_for(const std::string& program, const Path& home, const std::string& script) {
    write_file(home / program, "#!/bin/sh\n" + script + "\n");
    std::filesystem::permissions(home / program, std::filesystem::perms::owner_all);
}

bool RunningApp::is_possible() {
    return is_installed("import") && run_command({"xdotool", "getmouselocation"}).status == 0;
}

// Its own --timings file is how these tests know that the app has moved on.
RunningApp::RunningApp(const std::vector<std::string>& arguments, const Path& home,
                       const std::vector<std::string>& environment)
    : home_(home.empty() ? private_folder_.path() : home) {
    stand_in_for("zenity", home_, R"(cat "$(dirname "$0")/answer")");
    std::vector<std::string> words{"env",
                                   "-C",
                                   folder_.path(),
                                   "XDG_CONFIG_HOME=" + home_.string(),
                                   "XDG_DATA_HOME=" + home_.string(),
                                   fmt::format("PATH={}:{}", home_.string(), std::getenv("PATH"))};
    words.insert(words.end(), environment.begin(), environment.end());
    words.insert(words.end(), {app_path(), "--timings", private_folder_ / "frames.csv"});
    words.insert(words.end(), arguments.begin(), arguments.end());
    process_.emplace(words);
    if (!eventually([&] { return frames_drawn() > 0 || has_ended(); }) || has_ended()) {
        throw Error("the app drew no frame: {}", quit().errors);
    }
    window_ = output_of({"xdotool", "search", "--onlyvisible", "--name", "^Kernelarium"});
    act({"windowmove", window_, "0", "0", "windowfocus", window_});
}

RunningApp::~RunningApp() {
    quit();
}

CommandResult RunningApp::quit(int signal) {
    if (!has_ended()) {
        kill(process_->id(), signal);
    }
    return {process_->wait(), process_->output(), process_->errors()};
}

int64_t RunningApp::frames_drawn() const {
    const Path timings = private_folder_ / "frames.csv";
    return std::filesystem::exists(timings) ? std::ranges::count(read_file(timings, 1 << 28), '\n') - 1 : 0;
}

void RunningApp::send(std::vector<std::string> xdotool_words) {
    xdotool_words.insert(xdotool_words.begin(), "xdotool");
    run_command(xdotool_words);
}

void RunningApp::act(std::vector<std::string> xdotool_words) {
    send(std::move(xdotool_words));
    for (int flush = 0; flush < 2; ++flush) { // The first may hold only frames from before.
        const int64_t before = frames_drawn();
        if (!eventually([&] { return frames_drawn() > before || has_ended(); }) || has_ended()) {
            throw Error("the app stopped drawing: {}", quit().errors);
        }
    }
}

void RunningApp::point_at(glm::ivec2 at) {
    act({"mousemove", std::to_string(at.x), std::to_string(at.y)});
}

void RunningApp::click(glm::ivec2 at) {
    point_at(at);
    act({"mousedown", "1"});
    act({"mouseup", "1"});
}

void RunningApp::drag(glm::ivec2 from, glm::ivec2 to) {
    point_at(from);
    act({"mousedown", "1"});
    point_at(to);
    act({"mouseup", "1"});
}

void RunningApp::scroll_down(glm::ivec2 at, int notches) {
    point_at(at);
    act({"click", "--repeat", std::to_string(notches), "--delay", "5", "5"});
}

void RunningApp::press(const std::string& keys) {
    std::vector<std::string> words{"key", "--delay", "120"};
    for (const std::string_view key : split(keys, ' ')) {
        words.emplace_back(key);
    }
    act(words);
}

void RunningApp::resize(glm::ivec2 size) {
    act({"windowsize", window_, std::to_string(size.x), std::to_string(size.y)});
}

void RunningApp::choose(const std::string& keys, const Path& file) {
    write_file(home_ / "answer", file.string() + "\n");
    press(keys);
}

std::string RunningApp::preset() {
    const Path file = private_folder_ / "saved.toml";
    std::filesystem::remove(file);
    choose("ctrl+s", file);
    eventually([&] { return std::filesystem::exists(file); });
    return read_file(file, 1 << 20);
}

std::string RunningApp::geometry() const {
    return output_of({"xdotool", "getwindowgeometry", window_});
}

std::string RunningApp::title() const {
    return output_of({"xdotool", "getwindowname", window_});
}

Image RunningApp::picture() const {
    run_command({"import", "-window", window_, "-crop", "600x400+660+180", private_folder_ / "window.png"});
    return read_image(private_folder_ / "window.png");
}

std::vector<Path> RunningApp::files_ending(const std::string& extension) const {
    std::vector<Path> files;
    std::ranges::copy_if(std::filesystem::directory_iterator(folder_.path()), std::back_inserter(files),
                         [&](const Path& file) { return file.extension() == extension; });
    std::ranges::sort(files);
    return files;
}

} // namespace kernelarium::test
