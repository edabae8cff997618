// These check where time is put down, never how much there is: each compares a frame with far lighter ones.

#include "engine/gpu/compute/kernel.hpp"
#include "engine/platform/temporary_folder.hpp"
#include "engine/timing/trace.hpp"
#include "tests/support/test_scene.hpp"

#include <nlohmann/json.hpp>

namespace kernelarium::test {

namespace {

constexpr const char* source = R"(
// @param int kernel_rounds = 1 [1, 100] Work for the first kernel.
// @param int shader_rounds = 1 [1, 100] Work for the shader.
float churn(float x, int rounds) {
    for (int i = 0; i < rounds * 2000; ++i) {
        x = x * x * 0.25f + 0.5f;
    }
    return x;
}
kernel void variable(Params params, global float* x) { x[get_global_id(0)] = churn(get_global_id(0) % 2, params.kernel_rounds); }
kernel void steady(global float* x) { x[get_global_id(0)] = churn(get_global_id(0) % 2, 1); }
)";

class Busy final : public Simulation {
public:
    explicit Busy(const SimulationContext& context)
        : params_(context.params), program_(program_from(context.gpu.device, "busy.cl", source, params_.declaration())),
          values_(context.gpu.interop, context.gpu.device.is_gpu() ? 262144 : 512) {}

    void handle(const Input& /*input*/) override {}
    void step(Frame& frame) override {
        const auto values = frame.shared.acquire(values_);
        variable_(values.size(), params_, values);
        steady_(values.size(), values);
    }
    void draw(glm::ivec2 /*size*/) override {
        pass_.use().set("rounds", params_.integer("shader_rounds"));
        pass_.draw();
    }
    Look look() const override { return {Look::Kind::flat}; }
    std::vector<Figure> figures() override { return {}; }

private:
    const Parameters& params_;
    Program program_;
    Kernel variable_ = program_.kernel("variable");
    Kernel steady_ = program_.kernel("steady");
    SharedBuffer<float> values_;
    ScreenPass pass_{"bench/spin.frag"};
};

constexpr int frames = 9;
constexpr int heavy_frame = 5;

/// Frames of the same work, but for one in which a parameter is ten times larger.
std::vector<FrameRecord> record_with_heavy(const char* parameter, bool is_unread = false) {
    const SimulationType type{.name = "busy", .create = create<Busy>};
    Scene scene(gpu_context(), {&type, {parse_schema("busy.cl", source), Tier::cpu}});
    FrameRunner runner(gpu_context());
    FrameTarget surface = runner.offscreen({400, 300});
    runner.frame(scene, {}, 1, surface); // Drivers compile more at first use.
    runner.profiler().take_all();
    surface.is_unread = is_unread;
    for (int frame = 0; frame < frames; ++frame) {
        scene.set(parameter, frame == heavy_frame ? "10" : "1");
        runner.frame(scene, {}, 1, surface);
    }
    return runner.profiler().take_all();
}

using Measure = std::function<double(const FrameRecord&)>;

Measure stage(Stage wanted) {
    return [wanted](const FrameRecord& record) { return *record.stage_ms(wanted); };
}

Measure slice(const std::string& name) {
    return [name](const FrameRecord& record) {
        return std::ranges::find(record.slices, name, &Slice::name)->duration * 1000;
    };
}

/// For each frame, the least that it took in several runs. Another program can only add time.
std::vector<double> least_of(const std::vector<std::vector<FrameRecord>>& runs, const Measure& measure) {
    std::vector<double> least(frames, std::numeric_limits<double>::max());
    for (const auto& run : runs) {
        std::ranges::transform(run, least, least.begin(),
                               [&](const auto& record, double ms) { return std::min(measure(record), ms); });
    }
    return least;
}

void expect_blame(const char* parameter, const std::vector<Measure>& guilty, const std::vector<Measure>& innocent) {
    std::vector<std::vector<FrameRecord>> runs(5);
    std::ranges::generate(runs, [&] { return record_with_heavy(parameter); });
    double added_ms = 0;
    for (const Measure& measure : guilty) {
        const auto ms = least_of(runs, measure);
        EXPECT_EQ(std::ranges::max_element(ms) - ms.begin(), heavy_frame);
        EXPECT_GT(ms[heavy_frame], 2 * std::ranges::min(ms));
        added_ms = ms[heavy_frame] - std::ranges::min(ms);
    }
    for (const Measure& measure : innocent) {
        const auto ms = least_of(runs, measure);
        const double noise_ms = std::ranges::min(ms) / 4; // A slow device's can exceed all that was added.
        EXPECT_LT(ms[heavy_frame] - std::ranges::min(ms), added_ms / 2 + noise_ms);
    }
}

} // namespace

TEST(Profiler, AHeavierKernelShowsInItsOwnRowAndInComputeOnTheRightFrame) {
    expect_blame("kernel_rounds", {slice("variable"), stage(Stage::compute)},
                 {slice("steady"), stage(Stage::interop), stage(Stage::draw)});
}

TEST(Profiler, AHeavierShaderShowsInDraw) {
    expect_blame("shader_rounds", {slice("scene"), stage(Stage::draw)}, {stage(Stage::compute), stage(Stage::interop)});
}

TEST(Profiler, GivesEachFrameOfAPairTheTimeOfItsOwnWork) {
    gpu_context().interop.set_order(Order::overlapped);
    std::vector<std::vector<FrameRecord>> runs(3);
    std::ranges::generate(runs, [] { return record_with_heavy("kernel_rounds", true); });
    gpu_context().interop.set_order(gpu_context().usual_order());
    const auto ms = least_of(runs, &FrameRecord::frame_ms);
    EXPECT_EQ(std::ranges::max_element(ms) - ms.begin(), heavy_frame);
    for (size_t frame = 1; frame < frames; ++frame) {
        EXPECT_NEAR(runs[0][frame - 1].start + runs[0][frame - 1].duration, runs[0][frame].start, 1e-6);
    }
}

TEST(Trace, SlicesNestAndLieWithinTheirFrameOnAllThreeClocks) {
    const TemporaryFolder scratch;
    TraceWriter writer(scratch / "trace.json");
    std::ranges::for_each(record_with_heavy("kernel_rounds"), [&](const FrameRecord& record) { writer.add(record); });
    writer.finish();

    constexpr double clock_slack_us = 200;
    std::map<int, double> busy_until;
    std::map<std::string, int> counts;
    double frame_start = 0;
    double frame_end = 0;
    const auto trace = nlohmann::json::parse(read_file(scratch / "trace.json", 1 << 24));
    for (const auto& event : trace["traceEvents"]) {
        if (event["ph"] != "X") {
            continue;
        }
        const double start = event["ts"];
        const double end = start + event["dur"].get<double>();
        ++counts[event["name"]];
        if (event["name"] == "frame") {
            EXPECT_GE(start, frame_end);
            frame_start = start;
            frame_end = end;
            continue;
        }
        const double slack = event["tid"] == 1 ? 0 : clock_slack_us;
        EXPECT_TRUE(start >= frame_start - slack && end <= frame_end + slack) << event;
        EXPECT_GE(start, std::exchange(busy_until[event["tid"]], end)) << event;
    }
    for (const char* name : {"frame", "acquire", "variable", "steady", "release", "scene", "post"}) {
        EXPECT_EQ(counts[name], frames) << name;
    }
}

} // namespace kernelarium::test
