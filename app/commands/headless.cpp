#include "app/commands/commands.hpp"
#include "app/run.hpp"
#include "engine/sims/registry.hpp"

#include <iostream>

namespace kernelarium {

void run_headless(const Options& options) {
    SceneRequest first = read_ahead(options.scene);
    const auto tell = [](const std::string& text) { std::cerr << "kernelarium: " << text << '\n'; };
    const HeadlessContext context;
    Run run(options, tell);
    run.start(std::exchange(first, {}));
    if (options.tour) {
        run.start_tour(find_simulation(options.scene.simulation));
    }
    const Surface surface = run.player().offscreen(options.size);
    run.play([&] {
        while (!run.is_over()) {
            if (run.tour() && run.tour()->is_due()) {
                run.continue_tour();
            }
            if (run.workshop().watch(run.scene()) && !run.workshop().problem().empty()) {
                tell(run.workshop().problem());
            }
            run.frame({.size = options.size, .seconds = step_seconds}, 1, surface);
            run.film(surface.output);
        }
    });
}

} // namespace kernelarium
