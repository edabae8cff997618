#include "engine/platform/temporary_folder.hpp"
#include "engine/points/splatter.hpp"
#include "engine/points/state.hpp"
#include "engine/scene/bench.hpp"
#include "engine/sims/particles/collisions.hpp"
#include "engine/sims/particles/emitter.hpp"
#include "engine/sims/particles/gravity.hpp"
#include "engine/sims/particles/liquid.hpp"

#include <fmt/core.h>

namespace kernelarium::particles {

namespace {

constexpr uint32_t bench_seed = 1;

/// A behaviour with its own state, outside any scene.
template <typename Kind>
struct Subject {
    Subject(Bench& bench, const char* name, int wanted_count)
        : device(bench.gpu.device),
          params(bench.parameters({{"behaviour", name}, {"count", std::to_string(wanted_count)}})),
          state(State::allocate(device, params.integer("count"))), behaviour(device, params, bench_seed) {
        behaviour.start(state);
    }

    uint64_t count_where(const std::string& condition) {
        return Reduce<uint64_t>(device, "float4", condition)(state.positions, state.count());
    }

    Device& device;
    Parameters params;
    State state;
    Kind behaviour;
};

void fill_the_air(Subject<Emitter>& emitter) {
    for (float seconds = 0; seconds < emitter.params.real("lifetime"); seconds += 12 * step_seconds) {
        emitter.behaviour.advance(emitter.state, 12);
    }
}

void measure_emitter(Bench& bench, int count, Trial& trial) {
    Subject<Emitter> emitter(bench, "emitter", count);
    fill_the_air(emitter);
    const OrbitCamera orbit = emitter.behaviour.staging().camera;
    const Camera camera = orbit.camera(emitter.device.is_gpu() ? glm::ivec2(1920, 1080) : glm::ivec2(1280, 720));
    const auto light = emitter.device.allocate<SharedLightTexture::Element>(camera.size.x * camera.size.y);
    Splatter splatter(emitter.device, emitter.params);
    trial.measure([&] {
        emitter.behaviour.advance(emitter.state, 1);
        splatter(emitter.state, camera, orbit.distance, 1, light);
    });
    trial.count(emitter.state.count(), "particles");
    trial.bytes = 68.0 * emitter.state.count(); // The state in and out.
    trial.check(emitter.count_where("x.w > 0 && x.y >= 0") > emitter.state.count() / 2);
}

void measure_export(Bench& bench, int count, Trial& trial) {
    Subject<Emitter> emitter(bench, "emitter", count);
    fill_the_air(emitter);
    const TemporaryFolder folder;
    trial.measure([&] { write_mesh(folder / "cloud.ply", read_point_cloud(emitter.device, emitter.state)); });
    const uint64_t alive = emitter.count_where("x.w > 0");
    trial.count(alive, "particles");
    trial.check(std::filesystem::file_size(folder / "cloud.ply") > alive * sizeof(glm::vec3));
}

void measure_gravity(Bench& bench, int count, Trial& trial) {
    Subject<Gravity> gravity(bench, "gravity", count);
    const double energy = gravity.behaviour.energy(gravity.state);
    trial.measure([&] { gravity.behaviour.advance(gravity.state, 1); });
    trial.count(std::pow(gravity.state.count(), 2.0), "interactions");
    trial.float_operations = trial.items * 15; // 7.5 instructions, each in the slot of a multiply-add.
    trial.check(std::abs(gravity.behaviour.energy(gravity.state) / energy - 1) < 0.01);
}

/// One substep, with its sort, after the block has fallen and spread for a while.
template <typename Kind>
void measure_tank(Bench& bench, const char* name, int count, Trial& trial) {
    Subject<Kind> tank(bench, name, count);
    tank.behaviour.advance(tank.state, tank.device.is_gpu() ? 150 : 30);
    constexpr int in_a_row = 4; // As in a frame, where the host runs ahead of the device.
    trial.measure([&] {
        for (int i = 0; i < in_a_row; ++i) {
            tank.behaviour.substep(tank.state);
        }
    });
    trial.median_ms /= in_a_row;
    trial.fastest_ms /= in_a_row;
    trial.count(tank.state.count(), "particles");
    trial.bytes = 64.0 * tank.state.count();
    const glm::vec4 high = tank.behaviour.description().high;
    trial.check(tank.count_where(fmt::format("fabs(x.x) < {:f}f && x.y > 0 && x.y < {:f}f && fabs(x.z) < {:f}f", high.x,
                                             high.y, high.z)) == tank.state.count());
}

} // namespace

void run_benchmarks(Bench& bench) {
    if (bench.document.has_value()) {
        return;
    }
    using Measure = std::function<void(int, Trial&)>;
    const auto offer = [&](const char* name, int usual, std::initializer_list<int> large, const Measure& measure) {
        bench.run(fmt::format("particles/{}/{}", name, usual), [&](Trial& trial) { measure(usual, trial); });
        for (const int count : large) {
            bench.run_large(fmt::format("particles/{}/{}", name, count), [&](Trial& trial) { measure(count, trial); });
        }
    };
    offer("emitter", 1'000'000, {20'000'000, 200'000'000},
          [&](int count, Trial& trial) { measure_emitter(bench, count, trial); });
    offer("gravity", 4096, {16'384, 65'536, 270'336},
          [&](int count, Trial& trial) { measure_gravity(bench, count, trial); });
    offer("collisions", 4096, {262'144},
          [&](int count, Trial& trial) { measure_tank<Collisions>(bench, "collisions", count, trial); });
    offer("liquid", 4096, {2'000'000},
          [&](int count, Trial& trial) { measure_tank<Liquid>(bench, "liquid", count, trial); });
    offer("export", 200'000, {5'000'000}, [&](int count, Trial& trial) { measure_export(bench, count, trial); });
}

} // namespace kernelarium::particles
