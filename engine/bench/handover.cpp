#include "engine/bench/suite.hpp"

#include "engine/gpu/compute/kernel.hpp"
#include "engine/gpu/graphics/render_target.hpp"
#include "engine/rendering/shader.hpp"

#include <fmt/core.h>

namespace kernelarium {

namespace {

constexpr int points_drawn = 64;

uint32_t vertices_in(size_t megabytes) {
    return static_cast<uint32_t>((megabytes << 20) / sizeof(glm::vec4));
}

Kernel vertex_writer(Device& device) {
    return Program(device, "bench/handover.cl").kernel("write_vertices");
}

void measure_kernel_alone(Device& device, size_t megabytes, Trial& trial) {
    const uint32_t count = vertices_in(megabytes);
    const auto vertices = device.allocate<glm::vec4>(count);
    Kernel write_vertices = vertex_writer(device);
    trial.measure([&] { write_vertices(count, vertices, count, 0.5f); });
    trial.count(vertices.bytes(), "bytes");
    trial.check(device.read(vertices, count - 1, 1).front().y == 0.5f);
}

} // namespace

void measure_handover(Interop& interop, size_t megabytes, Trial& trial) {
    const uint32_t count = vertices_in(megabytes);
    SharedBuffer<glm::vec4> vertices(interop, count);
    Kernel write_vertices = vertex_writer(interop.device());
    const Shader shader("bench/point.vert", "bench/spin.frag");
    VertexArray layout;
    RenderTarget target;
    target.resize({64, 64}, {});
    target.bind();

    float stamp = 0;
    trial.measure([&] {
        {
            AcquireScope scope(interop);
            write_vertices(count, scope.acquire(vertices), count, stamp += 0x1p-20f);
        }
        shader.use();
        layout.attribute(0, vertices.gl(), {.components = 4, .stride = sizeof(glm::vec4)}).bind();
        glDrawArrays(GL_POINTS, 0, points_drawn);
        glFinish();
    });
    trial.count(count * sizeof(glm::vec4), "bytes");

    glm::vec4 last;
    glGetNamedBufferSubData(vertices.gl(), static_cast<GLintptr>((count - 1) * sizeof(last)), sizeof(last), &last);
    trial.check(last.y == stamp);
}

void run_handover_benchmarks(Bench& bench) {
    Device& device = bench.gpu.device;
    for (const size_t megabytes : {1, 16, 256}) {
        bench.run(fmt::format("interop/kernel-alone/{}MB", megabytes),
                  [&](Trial& trial) { measure_kernel_alone(device, megabytes, trial); });
        for (const RouteKind route : all_routes) {
            const std::string name = fmt::format("interop/{}/{}MB", name_of(route), megabytes);
            if (bench.selects(name) && !bench.gpu.interop.obstacle(route)) {
                Interop interop(device, route, bench.gpu.interop.checks());
                bench.run(name, [&](Trial& trial) { measure_handover(interop, megabytes, trial); });
            }
        }
    }
}

} // namespace kernelarium
