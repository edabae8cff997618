#include "engine/platform/temporary_folder.hpp"
#include "engine/scene/bench.hpp"
#include "engine/sims/metaballs/balls.hpp"
#include "engine/sims/metaballs/field_viewer.hpp"
#include "engine/sims/metaballs/open_volume.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

namespace kernelarium::metaballs {

namespace {

constexpr double ball_volume_iso = 63.75;

/// Balls at random in the middle of the unit cube, as large together as 64 of radius 0.12.
struct RandomBalls {
    RandomBalls(Device& device, size_t count, int resolution, float radius_factor = 1)
        : shape{.box = {glm::dvec3(0), glm::dvec3(1)},
                .resolution = resolution,
                .largest_radius = radius_factor * 0.48f / std::cbrt(static_cast<float>(count)),
                .stiffness = 255} {
        std::mt19937 random(45); // With 64 balls, this gives as many triangles as the volume that peers are timed on.
        const auto coordinate = [&] { return 0.15f + 0.7f * 0x1p-32f * static_cast<float>(random()); };
        std::vector<glm::vec4> placed(count);
        std::ranges::generate(placed, [&] {
            return glm::vec4{coordinate(), coordinate(), coordinate(), shape.largest_radius};
        });
        balls = device.upload(placed);
    }

    FieldShape shape;
    Buffer<glm::vec4> balls;
};

/// The field of 64 such balls, as an uncapped volume of floats.
Grid ball_volume(Device& device, int side) {
    const RandomBalls random(device, 64, side);
    BallField field(device);
    field.reshape(random.shape);
    field.sum(random.balls, random.balls.size());
    Grid grid = field.grid();
    grid.capped = false;
    return grid;
}

/// The same with whole numbers up to 255. `side` is a multiple of 32.
Volume ball_volume_of_bytes(Device& device, int side) {
    const std::vector<float> field = device.read(ball_volume(device, side).samples.as<float>());
    Volume volume{.size = glm::ivec3(side), .samples = std::vector<std::byte>(field.size())};
    std::ranges::transform(field, volume.samples.begin(), [](float value) {
        return static_cast<std::byte>(static_cast<int>(std::min(value, 255.0f)));
    });
    return volume;
}

/// The number of vertices that a volume's open surface must have.
size_t count_crossed_edges(const Volume& volume, double iso) {
    return volume.visit([&](auto samples) {
        const std::array<size_t, 3> strides{1, static_cast<size_t>(volume.size.x), volume.count() / volume.size.z};
        size_t crossed = 0;
        for (int axis = 0; axis < 3; ++axis) {
            const size_t run = strides[axis] * volume.size[axis];
            for (size_t first = 0; first < samples.size(); first += run) {
                for (size_t i = first; i + strides[axis] < first + run; ++i) {
                    crossed += (samples[i] >= iso) != (samples[i + strides[axis]] >= iso) ? 1 : 0;
                }
            }
        }
        return crossed;
    });
}

/// In a closed mesh every edge is walked once in each direction, so a sum that changes sign with the direction is zero.
bool is_closed(Device& device, const DeviceMesh& mesh) {
    uint64_t balance = 0;
    uint32_t highest = 0;
    for (const glm::uvec3& triangle : device.read(mesh.triangles, 0, mesh.size.triangles)) {
        for (int corner = 0; corner < 3; ++corner) {
            const uint64_t from = triangle[corner];
            const uint64_t to = triangle[(corner + 1) % 3];
            balance += from * to * (from - to);
            highest = std::max(highest, triangle[corner]);
        }
    }
    return balance == 0 && highest > 0 && highest + 1 == mesh.size.vertices;
}

void describe_work(Trial& trial, const Grid& grid, const DeviceMesh& mesh) {
    trial.count(mesh.size.triangles, "triangles");
    trial.bytes = static_cast<double>(product(grid.size) * bytes_of(grid.type) + mesh.size.vertices * sizeof(Vertex) +
                                      mesh.size.triangles * sizeof(glm::uvec3));
}

DeviceMesh measure_extraction(Trial& trial, Device& device, const Grid& grid, double iso) {
    Extractor extractor(device, grid.type);
    DeviceMesh mesh;
    trial.measure([&] { extractor.extract(grid, iso, mesh); });
    describe_work(trial, grid, mesh);
    return mesh;
}

void measure_volume(Trial& trial, Device& device, const Volume& volume, double iso, bool capped) {
    const DeviceMesh mesh = measure_extraction(trial, device, Grid::upload(device, volume, capped), iso);
    trial.check(capped ? mesh.size.triangles == 0 || is_closed(device, mesh)
                       : mesh.size.vertices == count_crossed_edges(volume, iso));
}

/// A whole step: motion, bins, field, mesh, exact normals and colours.
void measure_moving_balls(Trial& trial, Device& device, const Parameters& params) {
    Balls balls(device, params, 1);
    BallField field(device);
    field.reshape(balls.shape(params.integer("resolution")));
    Extractor extractor(device, SampleType::float32);
    DeviceMesh mesh;
    trial.measure([&] {
        balls.move(1, {});
        field.sum(balls.balls(), balls.count());
        extractor.extract(field.grid(), params.precise("iso"), mesh, [&](DeviceMesh& small, MeshSize needed) {
            small = {device.allocate<Vertex>(2 * needed.vertices), device.allocate<glm::uvec3>(2 * needed.triangles),
                     device.allocate<Rgba>(2 * needed.vertices)};
        });
        field.paint(balls.colors(), mesh);
    });
    describe_work(trial, field.grid(), mesh);
    trial.bytes += static_cast<double>(product(field.grid().size) * sizeof(float));
    trial.check(is_closed(device, mesh));
}

/// Field and mesh of balls packed as a liquid's are: each reaches about thirty others.
void measure_dense_balls(Trial& trial, Device& device, size_t count, int resolution) {
    const RandomBalls random(device, count, resolution, 2.8f);
    BallField field(device);
    field.reshape(random.shape);
    Extractor extractor(device, SampleType::float32);
    DeviceMesh mesh;
    trial.measure([&] {
        field.sum(random.balls, count);
        extractor.extract(field.grid(), 2 * ball_volume_iso, mesh);
    });
    trial.count(static_cast<double>(count), "balls");
    trial.check(is_closed(device, mesh));
}

/// From the samples on the device to the closed file.
void measure_export(Trial& trial, Device& device, const Grid& grid, double iso, const std::string& extension) {
    const TemporaryFolder folder;
    const Path file = folder / ("surface" + extension);
    Extractor extractor(device, grid.type);
    size_t triangles = 0;
    trial.measure([&] {
        DeviceMesh mesh;
        extractor.extract(grid, iso, mesh);
        write_mesh(file, extractor.read(mesh));
        triangles = mesh.size.triangles;
    });
    trial.count(static_cast<double>(triangles), "triangles");
    trial.check(std::filesystem::file_size(file) > triangles * sizeof(glm::uvec3));
}

/// From the file to samples on the device, with their histogram.
void measure_opening(Trial& trial, Bench& bench, const Path& path, const Volume& expected) {
    Document document;
    trial.measure([&] {
        document = open_volume(path, bench.parameters());
        Grid::upload(bench.gpu.device, document->volume, false);
    });
    trial.count(static_cast<double>(expected.count()), "samples");
    trial.check(document->volume.samples == expected.samples);
}

/// Every pixel of a picture in which the grid stands as the simulation would show it.
void measure_rays(Trial& trial, Bench& bench, const Grid& grid, Interval range) {
    Device& device = bench.gpu.device;
    const Box box = grid.box().through(grid.to_world);
    const OrbitCamera orbit{.target = (box.low + box.high) / 2.0,
                            .distance = 1.65f * static_cast<float>(box.longest_side())};
    const Camera camera = orbit.camera(device.is_gpu() ? glm::ivec2(1920, 1080) : glm::ivec2(640, 360));
    const Parameters params = bench.parameters();
    const auto picture = device.allocate<uint32_t>(camera.size.x * camera.size.y);
    FieldViewer viewer(device, grid.type);
    viewer.look_at(grid, {}, params.gradient("transfer"), range);
    const auto density = static_cast<float>(params.precise("density") * 2 / box.longest_side());
    trial.measure([&] { viewer.march_rays(camera, density, {}, picture); });
    trial.count(static_cast<double>(picture.size()), "rays");
    trial.check(std::ranges::max(device.read(picture)) > 0);
}

void run_file_benchmarks(Bench& bench, const OpenVolume& opened) {
    Device& device = bench.gpu.device;
    const Parameters params = bench.parameters();
    const double iso = params.precise("iso");
    const auto upload = [&] { return Grid::upload(device, opened.volume, params.flag("cap")); };
    bench.run("metaballs/extract/file",
              [&](Trial& trial) { measure_volume(trial, device, opened.volume, iso, params.flag("cap")); });
    bench.run("metaballs/open/file", [&](Trial& trial) { measure_opening(trial, bench, opened.path, opened.volume); });
    bench.run("metaballs/rays/file",
              [&](Trial& trial) { measure_rays(trial, bench, upload(), opened.histogram.range); });
    bench.run("metaballs/export/file", [&](Trial& trial) { measure_export(trial, device, upload(), iso, ".ply"); });
}

void run_extraction_benchmarks(Bench& bench) {
    Device& device = bench.gpu.device;
    const auto run = [&](bool is_large, const std::string& name, const Bench::Body& body) {
        (bench.*(is_large ? &Bench::run_large : &Bench::run))("metaballs/extract/" + name, body);
    };
    for (const int side : {256, 512, 1024}) {
        run(side > 256, std::to_string(side), [&](Trial& trial) {
            trial.check(
                is_closed(device, measure_extraction(trial, device, ball_volume(device, side), ball_volume_iso)));
        });
    }
    for (const int side : {256, 512}) {
        run(side > 256, fmt::format("uint8-{}", side), [&](Trial& trial) {
            measure_volume(trial, device, ball_volume_of_bytes(device, side), ball_volume_iso, false);
        });
    }
    for (const glm::ivec2 work : {glm::ivec2(10'000, 128), glm::ivec2(10'000, 512), glm::ivec2(100'000, 512)}) {
        run(work.y > 256, fmt::format("{}-balls-{}", work.x, work.y), [&](Trial& trial) {
            measure_moving_balls(
                trial, device,
                bench.parameters({{"balls", std::to_string(work.x)}, {"resolution", std::to_string(work.y)}}));
        });
    }
    run(false, "dense-20000-balls-64", [&](Trial& trial) { measure_dense_balls(trial, device, 20'000, 64); });
    run(true, "dense-2000000-balls-320", [&](Trial& trial) { measure_dense_balls(trial, device, 2'000'000, 320); });
}

} // namespace

void run_benchmarks(Bench& bench) {
    if (const auto* document = std::any_cast<Document>(&bench.document)) {
        run_file_benchmarks(bench, **document);
        return;
    }
    Device& device = bench.gpu.device;
    run_extraction_benchmarks(bench);
    bench.run("metaballs/rays/256", [&](Trial& trial) {
        measure_rays(trial, bench, ball_volume(device, 256), {0, 255});
    });
    bench.run("metaballs/open/nrrd-256", [&](Trial& trial) {
        const Volume volume = ball_volume_of_bytes(device, 256);
        const TemporaryFolder folder;
        const Path file = folder / "balls.nrrd";
        write_file(file, "NRRD0004\ntype: uint8\ndimension: 3\nsizes: 256 256 256\nencoding: raw\n\n" +
                             std::string(reinterpret_cast<const char*>(volume.samples.data()), volume.count()));
        measure_opening(trial, bench, file, volume);
    });
    for (const std::string& extension : mesh_extensions()) {
        bench.run(fmt::format("metaballs/export/{}-256", extension.substr(1)), [&](Trial& trial) {
            measure_export(trial, device, ball_volume(device, 256), ball_volume_iso, extension);
        });
    }
    bench.run_large("metaballs/export/ply-1024", [&](Trial& trial) {
        measure_export(trial, device, ball_volume(device, 1024), ball_volume_iso, ".ply");
    });
}

} // namespace kernelarium::metaballs
