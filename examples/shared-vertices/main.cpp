// An OpenCL kernel writes points into a vertex buffer, and OpenGL draws them from the same memory.
// `shared-vertices 60` stops after 60 frames. docs/interop.md says how to build it.

#include "engine/gpu/compute/kernel.hpp"
#include "engine/gpu/interop/gpu_context.hpp"

#include <GLFW/glfw3.h>

using namespace kernelarium;

// Each work-item places one point of a turning spiral.
constexpr const char* kernel_source = R"(
kernel void place_points(global float2* points, int count, float seconds) {
    const int i = get_global_id(0);
    if (i < count) {
        const float radius = 0.95f * sqrt((float)i / count);
        const float angle = 2.39996f * i + seconds * (1 - radius);
        points[i] = radius * (float2)(cos(angle), sin(angle));
    }
})";

constexpr const char* vertex_source = R"(#version 450 core
layout(location = 0) in vec2 point;
out vec3 color;
void main() {
    gl_Position = vec4(point, 0, 1);
    color = mix(vec3(1, 0.8, 0.3), vec3(0.2, 0.5, 1), length(point));
})";

constexpr const char* fragment_source = R"(#version 450 core
in vec3 color;
out vec4 pixel;
void main() { pixel = vec4(color, 1); })";

void use_shaders() {
    const GLuint program = glCreateProgram();
    for (const auto& [stage, source] :
         {std::pair(GL_VERTEX_SHADER, vertex_source), {GL_FRAGMENT_SHADER, fragment_source}}) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
}

void animate(GLFWwindow* window, int frames) {
    constexpr int count = 6000;
    GpuContext gpu; // Opens an OpenCL device, and finds the best way for it to share memory with this GL context.
    fmt::print("{} shares with {} by {}\n", gpu.device.info().name, gpu.gl.renderer, name_of(gpu.interop.route()));
    Kernel place_points = Program(gpu.device, SourceFile{"spiral.cl", kernel_source}).kernel("place_points");
    SharedBuffer<glm::vec2> points(gpu.interop, count);
    VertexArray layout;
    use_shaders();
    glPointSize(3);

    for (int frame = 0; frame != frames && glfwWindowShouldClose(window) == GLFW_FALSE; ++frame) {
        {
            AcquireScope scope(gpu.interop); // OpenCL has the buffer from acquire() to the end of this block.
            place_points(count, scope.acquire(points), count, static_cast<float>(glfwGetTime()));
        }
        glClear(GL_COLOR_BUFFER_BIT);
        layout.attribute(0, points.gl(), {.components = 2, .stride = sizeof(glm::vec2)}).bind();
        glDrawArrays(GL_POINTS, 0, count);
        check_gl("drawing");
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}

int main(int argc, char** argv) try {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
    GLFWwindow* window = glfwCreateWindow(640, 640, "Shared vertices", nullptr, nullptr);
    if (window == nullptr) {
        throw Error("no window with OpenGL 4.5 could be opened");
    }
    glfwMakeContextCurrent(window);
    load_gl(glfwGetProcAddress);
    animate(window, argc > 1 ? std::stoi(argv[1]) : -1);
    glfwTerminate();
} catch (const std::exception& failure) {
    fmt::print(stderr, "{}\n", failure.what());
    return 1;
}
