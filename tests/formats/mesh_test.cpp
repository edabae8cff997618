#include "engine/formats/mesh/mesh.hpp"

#include "engine/platform/temporary_folder.hpp"
#include "tests/support/command.hpp"
#include "tests/support/refusal.hpp"

#include <nlohmann/json.hpp>

#include <cstring>

namespace kernelarium::test {

namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

Mesh tetrahedron() {
    return {.positions = {{0, 0, 0}, {2, 0, 0}, {0, 3, 0}, {0, 0, 0.1f}},
            .normals = {{0, 0, -1}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
            .colors = {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {51, 51, 51, 128}},
            .triangles = {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}};
}

std::string written(const Mesh& mesh, const std::string& name) {
    const TemporaryFolder scratch;
    write_mesh(scratch / name, mesh);
    return read_file(scratch / name, 1 << 24);
}

template <typename T>
T value_at(const std::string& bytes, size_t offset) {
    T value;
    std::memcpy(&value, &bytes.at(offset), sizeof(T));
    return value;
}

TEST(MeshFiles, ObjCountsFromOneAndKeepsEveryDigit) {
    const std::string text = written(tetrahedron(), "a.OBJ");
    EXPECT_THAT(text, HasSubstr("\nv 0 0 0.1 0.2 0.2 0.2\nvn 0 0 -1\n"));
    EXPECT_THAT(text, testing::EndsWith("\nf 2//2 3//3 4//4\n"));
}

TEST(MeshFiles, PlyOfPointsHasColoursAndNoFaces) {
    Mesh points;
    for (int i = 0; i < 50'000; ++i) { // Enough to fill several batches.
        points.positions.emplace_back(i, 1, 2);
        points.colors.push_back({static_cast<uint8_t>(i), 2, 3, 4});
    }
    const std::string bytes = written(points, "a.ply");
    const size_t body = bytes.find("end_header\n") + 11;
    EXPECT_THAT(bytes.substr(0, body), testing::Not(HasSubstr("face")));
    ASSERT_EQ(bytes.size(), body + 16 * points.positions.size());
    for (size_t i = 0; i < points.positions.size(); ++i) {
        ASSERT_EQ(value_at<glm::vec3>(bytes, body + 16 * i), points.positions[i]);
        ASSERT_EQ(value_at<Rgba>(bytes, body + 16 * i + 12), points.colors[i]);
    }
}

TEST(MeshFiles, StlHasEachFacesOwnNormal) {
    const std::string bytes = written(tetrahedron(), "a.stl");
    ASSERT_EQ(bytes.size(), 84 + 4 * 50);
    EXPECT_EQ(value_at<uint32_t>(bytes, 80), 4);
    EXPECT_EQ(value_at<glm::vec3>(bytes, 84 + 50), glm::vec3(0, -1, 0));
}

TEST(MeshFiles, GlbGivesItsLengthsAndFindsEachArray) {
    const std::string bytes = written(tetrahedron(), "a.glb");
    EXPECT_EQ(value_at<uint32_t>(bytes, 8), bytes.size());
    const size_t text_size = value_at<uint32_t>(bytes, 12);
    const size_t body = 28 + text_size;
    EXPECT_EQ(body % 4, 0);
    const auto model = nlohmann::json::parse(bytes.substr(20, text_size));
    EXPECT_EQ(model["buffers"][0]["byteLength"], bytes.size() - body);
    const auto start_of = [&](const char* attribute) {
        const auto& accessor =
            model["accessors"][model["meshes"][0]["primitives"][0]["attributes"][attribute].get<int>()];
        return body + model["bufferViews"][accessor["bufferView"].get<int>()]["byteOffset"].get<size_t>();
    };
    EXPECT_EQ(value_at<glm::vec3>(bytes, start_of("NORMAL") + 12), glm::vec3(1, 0, 0));
    EXPECT_NEAR(value_at<uint16_t>(bytes, start_of("COLOR_0") + 3 * 8) / 65535.0, 0.0331, 1e-4); // 20% grey, as light.

    const std::string empty = written({}, "a.glb");
    EXPECT_EQ(value_at<uint32_t>(empty, 8), empty.size());
    EXPECT_FALSE(nlohmann::json::parse(empty.substr(20)).contains("meshes"));
}

TEST(MeshFiles, WhatAFormatCannotHoldIsRefusedAndTheOldFileKept) {
    const TemporaryFolder scratch;
    write_file(scratch / "a.stl", "earlier");
    EXPECT_THAT([&] { write_mesh(scratch / "a.stl", {.positions = {{1, 2, 3}}}); }, is_refused_with("only triangles"));
    EXPECT_EQ(read_file(scratch / "a.stl", 100), "earlier");
    EXPECT_THAT([&] { write_mesh(scratch / "a.fbx", tetrahedron()); }, is_refused_with(".ply, .obj, .stl or .glb"));
}

TEST(MeshFiles, AssimpReadsEveryFormat) {
    if (!is_installed("assimp")) {
        GTEST_SKIP() << "assimp is not installed";
    }
    const TemporaryFolder scratch;
    const Mesh bare{.positions = tetrahedron().positions, .triangles = tetrahedron().triangles};
    for (const std::string& extension : mesh_extensions()) {
        for (const Mesh& mesh : {tetrahedron(), bare}) {
            write_mesh(scratch / ("a" + extension), mesh);
            const CommandResult result = run_command({"assimp", "info", scratch / ("a" + extension)});
            EXPECT_THAT(result.output, ContainsRegex("Faces: +4\n")) << extension;
            EXPECT_THAT(result.output, ContainsRegex("Maximum point +.2.0+ 3.0+ 0.10+")) << extension;
        }
    }
}

} // namespace

} // namespace kernelarium::test
