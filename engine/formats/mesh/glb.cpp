#include "engine/formats/mesh/glb.hpp"

#include "engine/core/arithmetic.hpp"
#include "engine/core/color.hpp"
#include "engine/core/error.hpp"
#include "engine/core/json.hpp"
#include "engine/core/text.hpp"

#include <glm/common.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <span>

namespace kernelarium {

namespace {

constexpr size_t most_bytes = 4'290'000'000; // A GLB file gives its length in 32 bits.

// glTF takes these numbers from OpenGL.
enum Component : uint16_t { unsigned_short = 5123, unsigned_int = 5125, single_float = 5126 };
enum Target : uint16_t { vertex_array = 34962, index_array = 34963 };
enum Mode : uint8_t { points = 0, triangles = 4 };

using LinearColor = std::array<uint16_t, 4>;

/// glTF's vertex colours are linear, and eight bits of that would band in the dark.
std::vector<LinearColor> to_linear_colors(const std::vector<Rgba>& colors) {
    std::array<uint16_t, 256> linear{};
    for (size_t level = 0; level < linear.size(); ++level) {
        linear[level] = static_cast<uint16_t>(std::lround(to_linear(glm::vec4(level / 255.0f)).r * 65535));
    }
    std::vector<LinearColor> converted;
    converted.reserve(colors.size());
    for (const Rgba color : colors) {
        converted.push_back({linear[color.r], linear[color.g], linear[color.b], static_cast<uint16_t>(color.a * 257)});
    }
    return converted;
}

Json bounds_of(const std::vector<glm::vec3>& positions) {
    glm::vec3 low = positions.front();
    glm::vec3 high = low;
    for (const glm::vec3& position : positions) {
        low = glm::min(low, position);
        high = glm::max(high, position);
    }
    return {{"min", {low.x, low.y, low.z}}, {"max", {high.x, high.y, high.z}}};
}

/// A description, and arrays that go into the file from where they lie: a glTF library would copy them twice.
class Model {
public:
    explicit Model(const Mesh& mesh) : colors_(to_linear_colors(mesh.colors)) {
        if (!mesh.positions.empty()) { // glTF forbids empty arrays.
            add_mesh(mesh);
        }
    }

    void write(std::ostream& stream) const {
        if (bytes_ > most_bytes) {
            throw InputError("this mesh takes {}, and a GLB file holds 4 GB at most. End the name in .ply",
                             describe_bytes(static_cast<double>(bytes_)));
        }
        const auto write_number = [&](uint32_t number) { stream.write(reinterpret_cast<const char*>(&number), 4); };
        std::string text = description_.dump();
        text.resize(round_up(text.size(), 4), ' ');
        stream << "glTF";
        write_number(2);
        write_number(12 + 8 + text.size() + (arrays_.empty() ? 0 : 8 + bytes_)); // The header and two chunks.
        write_number(text.size());
        stream << "JSON" << text;
        if (!arrays_.empty()) {
            write_number(bytes_);
            stream.write("BIN", 4);
        }
        for (const std::span<const std::byte> array : arrays_) {
            stream.write(reinterpret_cast<const char*>(array.data()), static_cast<std::streamsize>(array.size()));
        }
    }

private:
    void add_mesh(const Mesh& mesh) {
        Json primitive{{"mode", mesh.triangles.empty() ? points : triangles}, {"material", 0}};
        const double scale = mesh.frame.metres_per_unit;
        if (scale != 1) {
            std::ranges::transform(mesh.positions, std::back_inserter(in_metres_),
                                   [scale](const glm::dvec3& position) { return position * scale; });
        }
        const std::vector<glm::vec3>& positions = scale != 1 ? in_metres_ : mesh.positions;
        primitive["attributes"]["POSITION"] = add_array(positions, "VEC3", single_float);
        description_["accessors"].back().update(bounds_of(positions));
        if (!mesh.normals.empty()) {
            primitive["attributes"]["NORMAL"] = add_array(mesh.normals, "VEC3", single_float);
        }
        if (!colors_.empty()) {
            primitive["attributes"]["COLOR_0"] = add_array(colors_, "VEC4", unsigned_short);
        }
        if (!mesh.triangles.empty()) {
            primitive["indices"] = add_array(mesh.triangles, "SCALAR", unsigned_int);
        }
        description_["buffers"][0]["byteLength"] = bytes_;
        description_["meshes"][0]["primitives"][0] = primitive;
        // Without a material of its own, a glTF mesh is rough metal, which most viewers show nearly black.
        description_["materials"][0]["pbrMetallicRoughness"] = {{"metallicFactor", 0}, {"roughnessFactor", 0.7}};
        description_["nodes"][0]["mesh"] = 0;
        if (const glm::dvec3 origin = mesh.frame.origin * scale; origin != glm::dvec3(0)) {
            description_["nodes"][0]["translation"] = {origin.x, origin.y, origin.z};
        }
        description_["scenes"][0]["nodes"][0] = 0;
        description_["scene"] = 0;
    }

    /// Returns the number of the array's accessor.
    template <typename T>
    size_t add_array(const std::vector<T>& values, std::string_view type, Component component) {
        const bool is_indices = type == "SCALAR";
        const size_t number = arrays_.size();
        const size_t length = arrays_.emplace_back(std::as_bytes(std::span(values))).size();
        description_["bufferViews"][number] = {{"buffer", 0},
                                               {"byteOffset", bytes_},
                                               {"byteLength", length},
                                               {"target", is_indices ? index_array : vertex_array}};
        description_["accessors"][number] = {{"bufferView", number},
                                             {"type", type},
                                             {"componentType", component},
                                             {"normalized", component == unsigned_short},
                                             {"count", values.size() * (is_indices ? 3 : 1)}};
        bytes_ += length;
        return number;
    }

    Json description_{{"asset", {{"version", "2.0"}, {"generator", "Kernelarium"}}}};
    std::vector<LinearColor> colors_;
    std::vector<glm::vec3> in_metres_;
    std::vector<std::span<const std::byte>> arrays_;
    size_t bytes_ = 0;
};

} // namespace

void write_glb(std::ostream& stream, const Mesh& mesh) {
    Model(mesh).write(stream);
}

} // namespace kernelarium
