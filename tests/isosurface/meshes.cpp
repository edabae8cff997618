#include "tests/isosurface/meshes.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <random>

namespace kernelarium::test {

namespace {

/// As long as twice the triangle's area.
glm::dvec3 across(const Mesh& mesh, glm::uvec3 triangle) {
    const glm::dvec3 first = mesh.positions.at(triangle.x);
    return glm::cross(glm::dvec3(mesh.positions.at(triangle.y)) - first,
                      glm::dvec3(mesh.positions.at(triangle.z)) - first);
}

template <typename T>
bool sort_and_find_repeat(std::vector<T>& values) {
    std::ranges::sort(values);
    return std::ranges::adjacent_find(values) != values.end();
}

} // namespace

Volume make_volume(glm::ivec3 size, SampleType type, const std::function<double(glm::ivec3)>& value) {
    Volume volume{.size = size, .type = type};
    volume.samples.resize(volume.count() * bytes_of(type));
    with_sample_type(type, [&]<typename Sample>(Sample) {
        auto* samples = reinterpret_cast<Sample*>(volume.samples.data());
        for (size_t i = 0; i < volume.count(); ++i) {
            samples[i] = static_cast<Sample>(value({i % size.x, i / size.x % size.y, i / size.x / size.y}));
        }
    });
    return volume;
}

Volume random_volume(glm::ivec3 size, SampleType type, int low, int high, unsigned seed) {
    std::mt19937 random(seed);
    return make_volume(size, type, [&](glm::ivec3) { return std::uniform_int_distribution(low, high)(random); });
}

double sample_at(const Volume& volume, glm::ivec3 at) {
    return volume.visit([&](auto samples) {
        return static_cast<double>(samples[(static_cast<size_t>(at.z) * volume.size.y + at.y) * volume.size.x + at.x]);
    });
}

Mesh extract(Device& device, const Volume& volume, double iso, bool capped) {
    isosurface::Extractor extractor(device, volume.type);
    isosurface::DeviceMesh mesh;
    extractor.extract(isosurface::Grid::upload(device, volume, capped), iso, mesh);
    return extractor.read(mesh);
}

testing::AssertionResult is_watertight(const Mesh& mesh) {
    std::vector<uint64_t> edges;
    std::vector<bool> used(mesh.positions.size());
    for (const glm::uvec3& triangle : mesh.triangles) {
        if (!(glm::length(across(mesh, triangle)) > 0)) {
            return testing::AssertionFailure() << "a triangle has no area";
        }
        for (int corner = 0; corner < 3; ++corner) {
            edges.push_back(uint64_t{triangle[corner]} << 32 | triangle[(corner + 1) % 3]);
            used[triangle[corner]] = true;
        }
    }
    if (edges.empty() || std::count(used.begin(), used.end(), false) > 0) {
        return testing::AssertionFailure() << "there are no triangles, or a vertex is in none";
    }
    if (sort_and_find_repeat(edges)) {
        return testing::AssertionFailure() << "two triangles walk an edge in the same direction";
    }
    if (!std::ranges::all_of(edges,
                             [&](uint64_t edge) { return std::ranges::binary_search(edges, std::rotl(edge, 32)); })) {
        return testing::AssertionFailure() << "there is a hole";
    }
    std::vector<std::array<float, 3>> places;
    places.reserve(mesh.positions.size());
    for (const glm::vec3& position : mesh.positions) {
        places.push_back({position.x, position.y, position.z});
    }
    if (sort_and_find_repeat(places)) {
        return testing::AssertionFailure() << "two vertices are at one place";
    }
    const auto is_unit = [](glm::vec3 normal) { return std::abs(glm::length(normal) - 1) < 1e-4f; };
    return testing::AssertionResult(std::ranges::all_of(mesh.normals, is_unit)) << "a normal is not a unit vector";
}

double area_of(const Mesh& mesh) {
    double area = 0;
    for (const glm::uvec3& triangle : mesh.triangles) {
        area += glm::length(across(mesh, triangle)) / 2;
    }
    return area;
}

double volume_of(const Mesh& mesh) {
    double volume = 0;
    for (const glm::uvec3& triangle : mesh.triangles) {
        volume += glm::dot(glm::dvec3(mesh.positions[triangle.x] - mesh.positions[0]), across(mesh, triangle)) / 6;
    }
    return volume;
}

} // namespace kernelarium::test
