#include "engine/formats/mesh/mesh.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/mesh/glb.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <ostream>
#include <utility>

namespace kernelarium {

namespace {

static_assert(std::endian::native == std::endian::little, "numbers are written as they lie in memory");

/// Gathers small pieces, because a call to the stream for each would take longer than the disk does.
class Batch {
public:
    explicit Batch(std::ostream& stream) : stream_(stream) {}

    template <typename... Values>
    void binary(const Values&... values) {
        (append(&values, sizeof(values)), ...);
    }

    void text(std::string_view words) { append(words.data(), words.size()); }

    /// With the fewest digits that read back as the same number.
    template <typename Number>
    void decimal(std::string_view prefix, Number number) {
        text(prefix);
        used_ = std::to_chars(&bytes_[used_], &bytes_.back(), number).ptr - bytes_.data();
    }

    void decimals(std::string_view prefix, const auto& vector) {
        text(prefix);
        for (int axis = 0; axis < 3; ++axis) {
            decimal(" ", vector[axis]);
        }
    }

    /// The last call. A destructor could not make it, since the stream may throw.
    void flush() { stream_.write(bytes_.data(), static_cast<std::streamsize>(std::exchange(used_, 0))); }

private:
    static constexpr size_t capacity = 1 << 18;
    static constexpr size_t longest_piece = 256;

    void append(const void* piece, size_t size) {
        if (used_ > capacity) {
            flush();
        }
        std::memcpy(&bytes_[used_], piece, size);
        used_ += size;
    }

    std::ostream& stream_;
    std::vector<char> bytes_ = std::vector<char>(capacity + longest_piece);
    size_t used_ = 0;
};

/// 3D Slicer looks for SPACE= here, and without it assumes LPS.
std::string title_of(const Mesh& mesh) {
    return mesh.frame.space.empty() ? "Kernelarium" : "Kernelarium SPACE=" + mesh.frame.space;
}

bool needs_doubles(const Mesh& mesh) {
    return mesh.frame.origin != glm::dvec3(0);
}

glm::dvec3 exact_position(const Mesh& mesh, size_t vertex) {
    return mesh.frame.origin + glm::dvec3(mesh.positions[vertex]);
}

void write_ply(std::ostream& stream, const Mesh& mesh) {
    const bool is_far = needs_doubles(mesh);
    stream << fmt::format("ply\nformat binary_little_endian 1.0\ncomment {}\nelement vertex {}\n", title_of(mesh),
                          mesh.positions.size())
           << fmt::format("property {0} x\nproperty {0} y\nproperty {0} z\n", is_far ? "double" : "float");
    if (!mesh.normals.empty()) {
        stream << "property float nx\nproperty float ny\nproperty float nz\n";
    }
    if (!mesh.colors.empty()) {
        stream << "property uchar red\nproperty uchar green\nproperty uchar blue\nproperty uchar alpha\n";
    }
    if (!mesh.triangles.empty()) {
        stream << fmt::format("element face {}\nproperty list uchar uint vertex_indices\n", mesh.triangles.size());
    }
    stream << "end_header\n";

    Batch batch(stream);
    for (size_t i = 0; i < mesh.positions.size(); ++i) {
        is_far ? batch.binary(exact_position(mesh, i)) : batch.binary(mesh.positions[i]);
        if (!mesh.normals.empty()) {
            batch.binary(mesh.normals[i]);
        }
        if (!mesh.colors.empty()) {
            batch.binary(mesh.colors[i]);
        }
    }
    for (const glm::uvec3& triangle : mesh.triangles) {
        batch.binary(uint8_t{3}, triangle);
    }
    batch.flush();
}

void write_obj(std::ostream& stream, const Mesh& mesh) {
    Batch batch(stream);
    batch.text("# " + title_of(mesh));
    for (size_t i = 0; i < mesh.positions.size(); ++i) {
        needs_doubles(mesh) ? batch.decimals("\nv", exact_position(mesh, i)) : batch.decimals("\nv", mesh.positions[i]);
        if (!mesh.colors.empty()) { // Blender and MeshLab read a colour after the position.
            const Rgba color = mesh.colors[i];
            batch.decimals("", glm::round(glm::vec3(color.r, color.g, color.b) * (1000.0f / 255)) / 1000.0f);
        }
    }
    for (const glm::vec3& normal : mesh.normals) {
        batch.decimals("\nvn", normal);
    }
    for (const glm::uvec3& triangle : mesh.triangles) {
        batch.text("\nf");
        for (int corner = 0; corner < 3; ++corner) {
            batch.decimal(" ", triangle[corner] + 1);
            if (!mesh.normals.empty()) {
                batch.decimal("//", triangle[corner] + 1);
            }
        }
    }
    batch.text("\n");
    batch.flush();
}

void write_stl(std::ostream& stream, const Mesh& mesh) {
    if (mesh.triangles.empty() && !mesh.positions.empty()) {
        throw InputError("an STL file holds only triangles, and these are points. End the name in .ply");
    }
    Batch batch(stream);
    std::array<char, 80> title{}; // One that began with "solid" would pass for a text file.
    const glm::dvec3& origin = mesh.frame.origin;
    const std::string left_out = fmt::format(" ORIGIN={:.10g},{:.10g},{:.10g}", origin.x, origin.y, origin.z);
    (title_of(mesh) + (needs_doubles(mesh) ? left_out : "")).copy(title.data(), title.size());
    batch.binary(title, static_cast<uint32_t>(mesh.triangles.size()));
    for (const glm::uvec3& triangle : mesh.triangles) {
        const glm::vec3& a = mesh.positions[triangle.x];
        const glm::vec3& b = mesh.positions[triangle.y];
        const glm::vec3& c = mesh.positions[triangle.z];
        const glm::dvec3 across = glm::cross(glm::dvec3(b) - glm::dvec3(a), glm::dvec3(c) - glm::dvec3(a));
        const glm::vec3 normal(across == glm::dvec3(0) ? across : glm::normalize(across));
        batch.binary(normal, a, b, c, uint16_t{0});
    }
    batch.flush();
}

} // namespace

const std::vector<std::string>& mesh_extensions() {
    static const std::vector<std::string> extensions{".ply", ".obj", ".stl", ".glb"};
    return extensions;
}

bool is_mesh_file(const Path& path) {
    return std::ranges::count(mesh_extensions(), extension_of(path)) > 0;
}

void write_mesh(const Path& path, const Mesh& mesh) {
    constexpr std::array writers{write_ply, write_obj, write_stl, write_glb};
    for (size_t i = 0; i < writers.size(); ++i) {
        if (mesh_extensions()[i] == extension_of(path)) {
            write_file(path, [&](std::ostream& stream) { writers[i](stream, mesh); });
            return;
        }
    }
    throw InputError("cannot write a mesh as {}: end the name in {}", path.string(),
                     list_alternatives(mesh_extensions()));
}

} // namespace kernelarium
