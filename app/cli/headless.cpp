#include "app/cli/commands.hpp"
#include "app/session/recorder.hpp"
#include "engine/scene/registry.hpp"

#include <iostream>

namespace kernelarium {

void run_headless(const Options& options) {
    SceneRequest first = read_ahead(options.scene);
    const auto tell = [](const std::string& text) { std::cerr << "kernelarium: " << text << '\n'; };
    const HeadlessContext context;
    Scenes scenes(options, tell);
    Recorder recorder(options, scenes);
    scenes.start(scenes.recipe_for(std::exchange(first, {})));
    if (options.tour) {
        scenes.start_tour(find_simulation(options.scene.simulation));
    }
    FrameTarget target = scenes.runner().offscreen(options.size);
    target.is_unread = !recorder.reads_each_frame();
    recorder.record([&] {
        while (!recorder.is_over()) {
            if (scenes.tour() && scenes.tour()->is_due()) {
                scenes.continue_tour();
            }
            if (scenes.reloader().watch(scenes.shown())) {
                scenes.reloader().problem().empty() ? recorder.note_settings() : tell(scenes.reloader().problem());
            }
            scenes.frame({.size = options.size, .seconds = step_seconds}, 1, target);
            recorder.note_frame(options.size);
            recorder.film(target.output);
        }
    });
}

} // namespace kernelarium
