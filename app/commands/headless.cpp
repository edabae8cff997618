#include "app/commands/commands.hpp"
#include "app/run.hpp"

#include <iostream>

namespace kernelarium {

void run_headless(const Options& options) {
    const HeadlessContext context;
    Run run(options);
    const Surface surface = run.player().offscreen(options.size);
    run.play([&] {
        while (!run.is_over()) {
            if (run.workshop().watch(run.scene()) && !run.workshop().problem().empty()) {
                std::cerr << "kernelarium: " << run.workshop().problem() << '\n';
            }
            run.frame({.size = options.size, .seconds = step_seconds}, 1, surface);
        }
    });
}

} // namespace kernelarium
