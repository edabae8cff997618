#pragma once

#include "app/session/file_dialog.hpp"
#include "app/session/session.hpp"
#include "app/session/sweep.hpp"

namespace kernelarium {

/// What the user can open and save from the window.
class Files {
public:
    explicit Files(Session& session) : session_(session) {}

    void open(const Path& file);
    void open_text(const std::string& file_name, const std::string& text);
    void ask_to_open();
    void ask_to_export();
    void ask_to_save_preset();
    /// To the scene's own file, if it has one. `then` follows a success.
    void save_scene(const std::function<void()>& then = [] {});
    /// Or as a preset, if the name says so.
    void ask_to_save_scene(const std::function<void()>& then = [] {});
    /// For a parameter that names a file.
    void ask_for_parameter(const std::string& name);
    void new_sketch();
    void write_out_sources();

    /// These go to new files in the current folder.
    void take_screenshot();
    void toggle_video();
    void toggle_recording();
    /// A folder with all that somebody else needs to see why this is slow.
    void save_report();
    /// Each is NAME=A,B,C.
    void run_sweep(const std::vector<std::string>& axes);
    const std::vector<Sweep::Row>& swept_rows() const { return swept_rows_; }
    /// The timings that the Record button started, or null.
    const Recording* recording() const { return recording_; }

    /// Looks for a dialog's answer, and for a recording that has reached its length.
    void keep_watch();

    Duration recording_duration;
    std::function<Image()> picture_of_window;

private:
    using Handler = std::function<void(const Path&)>;

    void ask(const std::string& title, const std::vector<std::string>& endings, const Path& suggestion, Handler handle);
    void ask_to_save(const std::string& title, const std::vector<std::string>& extensions, const Handler& save);
    void add_saving(const Path& file, const SimulationType& type, const Handler& save);
    void write(const OutputFile& output);
    void open_now(const Path& file);
    void open_preset(const Path& file);
    std::optional<glm::ivec2> chosen_size() const;
    void tell_written(const Path& file);

    Session& session_;
    std::optional<FileDialog> dialog_;
    Handler on_answer_;
    const Recording* recording_ = nullptr;
    std::vector<Sweep::Row> swept_rows_;
};

} // namespace kernelarium
