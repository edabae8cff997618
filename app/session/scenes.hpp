#pragma once

#include "app/session/devices/catalog.hpp"
#include "app/session/options.hpp"
#include "app/session/tour.hpp"
#include "engine/platform/watchdog.hpp"
#include "engine/scene/frame_runner.hpp"
#include "engine/scene/kernel_reloader.hpp"

namespace kernelarium {

/// One unseen frame of a new scene, since drivers leave much of their compiling and allocating to a first use.
struct WarmUp {
    glm::ivec2 room;
    Quality quality;
    int steps;
};

/// The open device, and a scene on it for each simulation that has been started.
/// Needs a current GL context for as long as it lives. If a change throws, the current scene goes on.
class Scenes {
public:
    /// Tells the user of something that has been decided for them.
    using Notifier = std::function<void(const std::string&)>;

    /// There is no scene until start() has succeeded. `usual_device` is a name, taken if that device still serves.
    Scenes(const Options& options, Notifier notify, const std::string& usual_device = "");

    DeviceCatalog& catalog() { return catalog_; }
    GpuContext& gpu() { return open_->gpu; }
    KernelFiles& kernel_files() { return *open_->kernel_files; }
    FrameRunner& runner() { return open_->runner; }
    Profiler& profiler() { return runner().profiler(); }
    KernelReloader& reloader() { return open_->reloader; }
    Scene& shown() { return open_->toured ? *open_->toured : open_->scenes.at(shown_); }
    std::map<const SimulationType*, Scene>& all() { return open_->scenes; }
    void notify(const std::string& text) const { notify_(text); }

    Recipe recipe_for(const SceneRequest& request) { return Recipe::from(request, tier(), kernel_files().edits); }
    /// Replaces a simulation's scene, and shows it. It may step down a tier to fit in memory.
    void start(const Recipe& recipe, std::optional<WarmUp> warm_up = {});
    /// Replaces the one on show, at the recipe's own tier.
    void restart(const Recipe& recipe, std::optional<WarmUp> warm_up) { shown() = make(recipe, warm_up); }
    /// Shows a simulation as it was left. False if it has not been started.
    bool resume(const SimulationType& type);
    /// Starts every scene again there, with its settings and its camera.
    void switch_device(int index, std::optional<WarmUp> warm_up);

    Tier device_tier() const { return open_->tier; }
    /// The one that new scenes start at.
    Tier tier() const { return fixed_tier.value_or(device_tier()); }

    /// A tour's scenes replace nothing. With `only`, it keeps to that simulation.
    void start_tour(const SimulationType* only, std::optional<WarmUp> warm_up = {});
    void continue_tour(std::optional<WarmUp> warm_up = {});
    void end_tour();
    const std::optional<Tour>& tour() const { return tour_; }

    /// Keep the result for as long as the scene's kernels may run.
    Watchdog::Watch watch(const Scene& scene, bool is_timed = false);
    void run_warm_up(Scene& scene, const WarmUp& warm_up);
    /// What the last warm-up drew, if that was of the scene on show and no frame has followed.
    std::optional<Output> take_warm_up_picture();

    void frame(const Input& input, int steps, const FrameTarget& target, float lag = 0);
    int64_t frames() const { return frames_; }

    /// Nothing while the tier follows the device.
    std::optional<Tier> fixed_tier;

private:
    /// All that belongs to one device.
    struct OpenDevice {
        OpenDevice(const CheckedDevice& device, std::optional<RouteKind> route)
            : gpu(device, route, kernel_files), tier(tier_of(device, gpu.gl)) {}

        std::shared_ptr<KernelFiles> kernel_files = built_in_kernels();
        GpuContext gpu;
        Tier tier;
        FrameRunner runner{gpu};
        KernelReloader reloader{gpu.device, *kernel_files, data_folder() / "edits"};
        std::map<const SimulationType*, Scene> scenes;
        std::optional<Scene> toured;
    };

    Scene make(const Recipe& recipe, std::optional<WarmUp> warm_up);
    Scene make_fitting(const Recipe& recipe, std::optional<WarmUp> warm_up);

    Notifier notify_;
    DeviceCatalog catalog_;
    std::unique_ptr<OpenDevice> open_;
    const SimulationType* shown_ = nullptr;
    std::optional<Tour> tour_;
    const Simulation* warmed_up_ = nullptr;
    Output warm_up_picture_;
    int64_t frames_ = 0;
};

} // namespace kernelarium
