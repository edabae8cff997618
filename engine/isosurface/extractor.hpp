#pragma once

#include "engine/formats/mesh/mesh.hpp"
#include "engine/isosurface/case_table.hpp"
#include "engine/isosurface/grid.hpp"
#include "engine/primitives/scan.hpp"

namespace kernelarium::isosurface {

/// Kernels see it as a float4.
struct Vertex {
    glm::vec3 position;
    uint32_t packed_normal;
};

struct MeshSize {
    uint32_t vertices = 0;
    uint32_t triangles = 0;
};

/// An indexed mesh in device memory. Its buffers may be longer than `size`.
struct DeviceMesh {
    MeshSize room() const { return {static_cast<uint32_t>(vertices.size()), static_cast<uint32_t>(triangles.size())}; }

    Buffer<Vertex> vertices;
    Buffer<glm::uvec3> triangles;
    Buffer<Rgba> colors; ///< Optional, and not the extractor's to write: the square roots of linear light.
    MeshSize size;
};

/// Marching cubes over grids of one sample type. See kernels/metaballs/extract.cl.
class Extractor {
public:
    /// GL counts indices in a signed 32-bit number.
    static constexpr uint32_t most_triangles = 700'000'000;

    /// Must give the mesh buffers of at least this size. Their contents need not be kept.
    using Grow = std::function<void(DeviceMesh&, MeshSize)>;

    Extractor(Device& device, SampleType type);

    /// The surface around the samples that are at least `iso`. Waits for its size, but not for the mesh to be written.
    /// If it does not fit, `mesh` stays as it is until `grow` has made room; without one, it gets plain buffers.
    void extract(const Grid& grid, double iso, DeviceMesh& mesh, const Grow& grow = {});

    Mesh read(const DeviceMesh& mesh);

    SampleType type() const { return type_; }
    /// A bit for each sample of the last grid, in the order of the samples.
    const Buffer<uint32_t>& inside() const { return inside_; }

private:
    using Layout = metaballs_cl::Grid;

    void reserve_scratch(const Layout& layout);
    void classify(const Grid& grid, const Layout& layout, double iso);
    void emit(const Grid& grid, const Layout& layout, double iso, const DeviceMesh& mesh);
    MeshSize read_size(const Layout& layout, const cl::Event& scanned);
    const Buffer<CaseTable>& table_for(const Grid& grid) const;

    Device& device_;
    SampleType type_;
    uint32_t count_group_;
    uint32_t emit_group_;
    Program program_;
    Kernel classify_samples_;
    Kernel clear_rim_ = program_.kernel("clear_rim");
    Kernel count_crossings_ = program_.kernel("count_crossings", count_group_);
    Kernel emit_mesh_ = program_.kernel("emit_mesh", emit_group_);
    Kernel unpack_vertices_ = program_.kernel("unpack_vertices");
    Scan scan_;
    cl::CommandQueue side_queue_;
    Buffer<CaseTable> table_;
    Buffer<CaseTable> mirrored_table_;
    Buffer<uint32_t> inside_;
    Buffer<uint16_t> touched_;
    Buffer<uint32_t> touched_counts_;
    Buffer<cl_uint8> runs_;
    Buffer<uint32_t> tile_starts_;
};

} // namespace kernelarium::isosurface
