#pragma once

#include "app/devices/catalog.hpp"
#include "app/options.hpp"
#include "app/recording.hpp"
#include "app/tour.hpp"
#include "engine/formats/video.hpp"
#include "engine/sims/player.hpp"
#include "engine/sims/workshop.hpp"
#include "engine/timing/trace.hpp"

#include <list>

namespace kernelarium {

/// What a run in a window and a headless one share: the machine, the scenes, and the files that were asked for.
/// Needs a current GL context for as long as it lives.
class Run {
public:
    /// Tries a new simulation out before it is shown. `replaced` is the scene whose place it will take, or null.
    using Rehearsal = std::function<void(Simulation& fresh, Tier tier, const Scene* replaced)>;
    /// Tells the user of something that the run has decided for itself.
    using Notifier = std::function<void(const std::string&)>;

    /// There is no scene until start() has succeeded. `usual_device` is a name, taken if that device still serves.
    Run(const Options& options, Notifier notify, const std::string& usual_device = "");
    ~Run();

    const Options& options() const { return options_; }
    DeviceCatalog& catalog() { return catalog_; }
    Machine& machine() { return open_->machine; }
    Player& player() { return open_->player; }
    Workshop& workshop() { return open_->workshop; }
    /// The one on show.
    Scene& scene() { return open_->guest ? *open_->guest : open_->scenes.at(shown_); }
    /// One for each simulation that has been started.
    const std::map<const SimulationType*, Scene>& scenes() const { return open_->scenes; }
    void set_rehearsal(Rehearsal rehearsal) { rehearsal_ = std::move(rehearsal); }

    /// Replaces a simulation's scene, and shows it. If this throws, the current scene goes on.
    void start(const SceneRequest& request);
    /// Shows a simulation as it was left. False if it has not been started.
    bool resume(const SimulationType& type);

    /// The one that new scenes start at.
    Tier tier() const { return fixed_tier_.value_or(open_->tier); }
    /// Nothing while the tier follows the device, when a scene may also step down from it.
    std::optional<Tier> fixed_tier() const { return fixed_tier_; }
    /// These start scenes again, with their settings and their camera. If they throw, nothing has changed.
    void switch_device(int index);
    void set_tier(std::optional<Tier> tier);
    void restart_at(Tier tier);

    /// A tour's scenes are guests: they replace nothing. With `only`, it keeps to that simulation.
    void start_tour(const SimulationType* only);
    void continue_tour();
    void end_tour();
    const std::optional<Tour>& tour() const { return tour_; }

    void start_video(const Path& path, glm::ivec2 size);
    /// Adds the picture to the video, if one is being recorded. A failure ends the video.
    void film(const Output& picture);
    void finish_video();
    /// Null unless one is being recorded.
    const VideoWriter* video() const { return video_.get(); }

    /// The result is good until it is stopped.
    Recording& start_recording(const Path& path, Duration duration = {});
    void stop_recording(const Recording& recording);
    bool is_recording() const { return !recordings_.empty() || video_ || trace_; }
    /// Lets recordings note what the user has just changed.
    void note_settings();

    /// Returns the earlier frames whose timings have now arrived.
    std::vector<FrameRecord> frame(const Input& input, int steps, const Surface& surface);
    /// True once --frames or --seconds is reached, or after Ctrl-C.
    bool is_over() const;

    /// Calls `run_frames`, then writes the files that were asked for. The timings are saved even if it throws.
    void play(const std::function<void()>& run_frames);

private:
    /// All that belongs to one device.
    struct OpenDevice {
        OpenDevice(const CheckedDevice& device, std::optional<RouteKind> route);

        Machine machine;
        Tier tier;
        Player player{machine};
        Workshop workshop{machine.device, data_folder() / "edits"};
        std::map<const SimulationType*, Scene> scenes;
        std::optional<Scene> guest;
    };

    std::unique_ptr<OpenDevice> open(const CheckedDevice& device, std::optional<RouteKind> route);
    const CheckedDevice& first_device(const std::string& usual_device);
    Scene make_scene(Recipe recipe, bool is_guest);
    Scene make_fitting_scene(const Recipe& recipe, bool is_guest);
    Json settings();
    void note(const std::vector<FrameRecord>& records);
    [[noreturn]] void end_with_lost_device(const std::exception& failure);
    void save_what_was_recorded();
    void close_timings();
    void write_outputs();

    const Options& options_;
    Notifier notify_;
    DeviceCatalog catalog_;
    std::optional<Tier> fixed_tier_;
    std::unique_ptr<OpenDevice> open_;
    const SimulationType* shown_ = nullptr;
    Rehearsal rehearsal_;
    std::optional<Tour> tour_;
    std::unique_ptr<VideoWriter> video_;
    int64_t frames_ = 0;
    double started_at_ = 0;
    glm::ivec2 picture_size_;
    Distribution frame_ms_;
    std::list<Recording> recordings_;
    std::optional<TraceWriter> trace_;
};

} // namespace kernelarium
