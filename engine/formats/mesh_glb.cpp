#include "engine/formats/mesh_glb.hpp"

#include "engine/core/error.hpp"
#include "engine/core/progress.hpp"
#include "engine/core/text.hpp"
#include "engine/params/color.hpp"

#include <glm/common.hpp>
#include <tiny_gltf.h>

#include <array>

namespace kernelarium {

namespace {

constexpr size_t most_bytes = 4'290'000'000; // A GLB file gives its length in 32 bits.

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

/// Appends an array to the model's one buffer, and returns the number of its accessor.
template <typename T>
int add_array(tinygltf::Model& model, const std::vector<T>& values, int type, int component_type) {
    const bool is_indices = type == TINYGLTF_TYPE_SCALAR;
    std::vector<unsigned char>& bytes = model.buffers.front().data;
    checkpoint("Packing the mesh", static_cast<double>(bytes.size()) / static_cast<double>(bytes.capacity()));
    tinygltf::BufferView& view = model.bufferViews.emplace_back();
    view.buffer = 0;
    view.byteOffset = bytes.size();
    view.byteLength = values.size() * sizeof(T);
    view.target = is_indices ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER : TINYGLTF_TARGET_ARRAY_BUFFER;
    const auto* first = reinterpret_cast<const unsigned char*>(values.data());
    bytes.insert(bytes.end(), first, first + view.byteLength);

    const int number = static_cast<int>(model.accessors.size());
    tinygltf::Accessor& accessor = model.accessors.emplace_back();
    accessor.bufferView = number;
    accessor.type = type;
    accessor.componentType = component_type;
    accessor.normalized = component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
    accessor.count = values.size() * (is_indices ? 3 : 1);
    return number;
}

void set_bounds(tinygltf::Accessor& accessor, const std::vector<glm::vec3>& positions) {
    glm::vec3 low = positions.front();
    glm::vec3 high = low;
    for (const glm::vec3& position : positions) {
        low = glm::min(low, position);
        high = glm::max(high, position);
    }
    accessor.minValues = {low.x, low.y, low.z};
    accessor.maxValues = {high.x, high.y, high.z};
}

void add_mesh(tinygltf::Model& model, const Mesh& mesh) {
    const size_t bytes = (mesh.positions.size() + mesh.normals.size() + mesh.triangles.size()) * sizeof(glm::vec3) +
                         mesh.colors.size() * sizeof(LinearColor);
    if (bytes > most_bytes) {
        throw InputError("this mesh takes {}, and a GLB file holds 4 GB at most. End the name in .ply",
                         describe_bytes(static_cast<double>(bytes)));
    }
    model.buffers.emplace_back().data.reserve(bytes);

    tinygltf::Primitive& primitive = model.meshes.emplace_back().primitives.emplace_back();
    primitive.attributes["POSITION"] =
        add_array(model, mesh.positions, TINYGLTF_TYPE_VEC3, TINYGLTF_COMPONENT_TYPE_FLOAT);
    set_bounds(model.accessors.back(), mesh.positions);
    if (!mesh.normals.empty()) {
        primitive.attributes["NORMAL"] =
            add_array(model, mesh.normals, TINYGLTF_TYPE_VEC3, TINYGLTF_COMPONENT_TYPE_FLOAT);
    }
    if (!mesh.colors.empty()) {
        primitive.attributes["COLOR_0"] =
            add_array(model, to_linear_colors(mesh.colors), TINYGLTF_TYPE_VEC4, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
    }
    primitive.mode = mesh.triangles.empty() ? TINYGLTF_MODE_POINTS : TINYGLTF_MODE_TRIANGLES;
    if (!mesh.triangles.empty()) {
        primitive.indices =
            add_array(model, mesh.triangles, TINYGLTF_TYPE_SCALAR, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
    }

    // Without a material of its own, a glTF mesh is rough metal, which most viewers show nearly black.
    tinygltf::Material& material = model.materials.emplace_back();
    material.pbrMetallicRoughness.metallicFactor = 0;
    material.pbrMetallicRoughness.roughnessFactor = 0.7;
    primitive.material = 0;

    model.nodes.emplace_back().mesh = 0;
    model.scenes.emplace_back().nodes = {0};
    model.defaultScene = 0;
}

} // namespace

void write_glb(std::ostream& stream, const Mesh& mesh) {
    tinygltf::Model model;
    model.asset.version = "2.0";
    model.asset.generator = "Kernelarium";
    if (!mesh.positions.empty()) { // glTF forbids empty arrays.
        add_mesh(model, mesh);
    }
    tinygltf::TinyGLTF().WriteGltfSceneToStream(&model, stream, false, true);
}

} // namespace kernelarium
