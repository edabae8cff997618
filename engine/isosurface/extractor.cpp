#include "engine/isosurface/extractor.hpp"

#include "engine/core/color.hpp"
#include "engine/core/error.hpp"
#include "engine/core/progress.hpp"
#include "kernels/metaballs.hpp"

#include <glm/glm.hpp>

#include <algorithm>
#include <cfloat>

namespace kernelarium::isosurface {

namespace {

constexpr uint32_t gpu_count_group = 128;
constexpr uint32_t gpu_emit_group = 256;
constexpr uint32_t most_words = 1 << 29;                         // The kernels number a word's runs in 32 bits.
constexpr const char* nvidia_options = "-cl-nv-maxrregcount=40"; // Lets one more group share a multiprocessor.
constexpr double least_margin = 1.0 / 256;

/// A GPU's work-item tests four words of a tile.
uint32_t tile_words(const Device& device) {
    return device.is_gpu() ? 4 * device.group_of(gpu_count_group) : 512;
}

/// The least value of a type that is at least `iso`, or its greatest if there is none.
template <typename Sample>
Sample threshold_for(double iso) {
    using Limits = std::numeric_limits<Sample>;
    if constexpr (std::is_integral_v<Sample>) {
        return static_cast<Sample>(std::clamp<double>(std::ceil(iso), Limits::lowest(), Limits::max()));
    } else {
        const auto nearest = static_cast<Sample>(iso);
        return nearest < iso ? std::nextafter(nearest, Limits::max()) : nearest;
    }
}

double shortest_step(const Grid& grid) {
    return std::min({glm::length(grid.to_world[0]), glm::length(grid.to_world[1]), glm::length(grid.to_world[2])});
}

/// Far from the origin floats are coarse, so vertices must keep further from a sample to stay apart.
double margin_for(const Grid& grid) {
    const Box box = grid.box().through(grid.to_world);
    const double farthest = Box{glm::dvec3(0), glm::max(-box.low, box.high)}.longest_side();
    return std::clamp(4 * farthest * std::numeric_limits<float>::epsilon() / shortest_step(grid), least_margin, 0.25);
}

metaballs_cl::Grid layout_of(const Grid& grid, double iso, uint32_t words_in_tile) {
    const auto words = static_cast<uint32_t>(grid.padded_count() / Grid::word);
    return {.to_world = grid.to_world,
            .normal_to_world = glm::mat3(glm::transpose(glm::inverse(glm::dmat3(grid.to_world) / shortest_step(grid)))),
            .size = as_int3(grid.size),
            .row_words = static_cast<uint32_t>(grid.row() / Grid::word),
            .slice_words = static_cast<uint32_t>(grid.slice() / Grid::word),
            .words = words,
            .tiles = divide_up(words, words_in_tile),
            .iso = static_cast<float>(iso),
            .margin = static_cast<float>(margin_for(grid)),
            .capped = grid.capped ? 1 : 0,
            .iso_less_threshold = static_cast<float>(iso - std::ceil(iso))};
}

} // namespace

Extractor::Extractor(Device& device, SampleType type)
    : device_(device), type_(type), count_group_(device.is_gpu() ? device.group_of(gpu_count_group) : 1),
      emit_group_(device.is_gpu() ? device.group_of(gpu_emit_group) : 1),
      program_(device, "metaballs/extract.cl",
               declare_sample(type) + define("TILE", tile_words(device)) + define("COUNT_GROUP", count_group_) +
                   define("EMIT_GROUP", emit_group_),
               device.info().has_ptx ? nvidia_options : ""),
      classify_samples_(device.is_gpu() ? program_.kernel("classify_samples") : program_.kernel("classify_samples", 1)),
      scan_(device), side_queue_(device.context(), device.info().handle),
      table_(device.upload(std::vector{CaseTable(false)})),
      mirrored_table_(device.upload(std::vector{CaseTable(true)})) {}

void Extractor::extract(const Grid& grid, double iso, DeviceMesh& mesh, const Grow& grow) {
    if (grid.padded_count() / Grid::word > most_words) {
        throw InputError("a grid of {}x{}x{} has too many samples", grid.size.x, grid.size.y, grid.size.z);
    }
    iso = std::clamp<double>(iso * grid.value_scale, -FLT_MAX, FLT_MAX);
    const Layout layout = layout_of(grid, iso, tile_words(device_));
    reserve_scratch(layout);

    classify(grid, layout, iso);
    count_crossings_(layout.tiles * count_group_, layout, inside_, table_for(grid), touched_, touched_counts_, runs_,
                     tile_starts_);
    scan_(tile_starts_, 2 * layout.tiles + 1);
    cl::Event scanned;
    device_.queue().enqueueMarkerWithWaitList(nullptr, &scanned);
    emit(grid, layout, iso, mesh);

    const MeshSize needed = read_size(layout, scanned);
    if (needed.vertices > mesh.room().vertices || needed.triangles > mesh.room().triangles) {
        if (grow) {
            grow(mesh, needed);
        } else {
            mesh = {device_.allocate<Vertex>(needed.vertices), device_.allocate<glm::uvec3>(needed.triangles)};
        }
        emit(grid, layout, iso, mesh);
    }
    mesh.size = needed;
}

void Extractor::reserve_scratch(const Layout& layout) {
    const size_t words = size_t{layout.tiles} * tile_words(device_);
    const size_t with_neighbours = words + layout.slice_words + layout.row_words + 1;
    if (inside_.size() < with_neighbours) {
        inside_ = device_.allocate<uint32_t>(with_neighbours);
        device_.fill(inside_, 0);
    }
    device_.reserve(touched_, words);
    device_.reserve(touched_counts_, layout.tiles);
    device_.reserve(runs_, layout.words);
    device_.reserve(tile_starts_, 2 * layout.tiles + 1);
}

void Extractor::classify(const Grid& grid, const Layout& layout, double iso) {
    with_sample_type(type_, [&]<typename Sample>(Sample) {
        const auto threshold = threshold_for<Sample>(iso);
        if (threshold < iso) {
            device_.fill(inside_, 0);
        } else {
            const Extent work_items = device_.is_gpu() ? layout.words * sizeof(Sample) : layout.tiles;
            classify_samples_(work_items.moving(grid.padded_count() * sizeof(Sample)), grid.samples, threshold,
                              layout.words, inside_);
        }
    });
    if (grid.capped) {
        clear_rim_(grid.size.y * grid.size.z, layout, inside_);
    }
}

void Extractor::emit(const Grid& grid, const Layout& layout, double iso, const DeviceMesh& mesh) {
    with_sample_type(type_, [&]<typename Sample>(Sample) {
        emit_mesh_(layout.tiles * emit_group_, layout, grid.samples, threshold_for<Sample>(iso), inside_,
                   table_for(grid), touched_, touched_counts_, runs_, tile_starts_, mesh.room(), mesh.vertices,
                   mesh.triangles);
    });
}

// A queue of its own brings the size back while the mesh is being written, so the device never waits for the host.
MeshSize Extractor::read_size(const Layout& layout, const cl::Event& scanned) {
    device_.queue().flush();
    const std::vector after{scanned};
    std::vector<uint32_t> starts(2 * layout.tiles + 1);
    side_queue_.enqueueReadBuffer(tile_starts_.memory(), CL_TRUE, 0, starts.size() * sizeof(uint32_t), starts.data(),
                                  &after);
    const MeshSize size{starts[layout.tiles], starts.back() - starts[layout.tiles]};
    // Where the scan's 32 bits have wrapped around, a start is below the one before it.
    if (size.triangles > most_triangles || !std::ranges::is_sorted(starts)) {
        throw InputError("this surface has over {} million triangles. Choose another iso or a coarser grid",
                         most_triangles / 1'000'000);
    }
    return size;
}

const Buffer<CaseTable>& Extractor::table_for(const Grid& grid) const {
    return glm::determinant(glm::dmat3(grid.to_world)) < 0 ? mirrored_table_ : table_;
}

Mesh Extractor::read(const DeviceMesh& mesh) {
    checkpoint("Reading the mesh");
    const uint32_t count = mesh.size.vertices;
    const auto positions = device_.allocate<glm::vec3>(count);
    const auto normals = device_.allocate<glm::vec3>(count);
    unpack_vertices_(count, mesh.vertices, count, positions, normals);
    Mesh copy{.positions = device_.read(positions),
              .normals = device_.read(normals),
              .colors = device_.read(mesh.colors, 0, mesh.colors.empty() ? 0 : count),
              .triangles = device_.read(mesh.triangles, 0, mesh.size.triangles)};
    std::ranges::transform(copy.colors, copy.colors.begin(), root_to_srgb);
    return copy;
}

} // namespace kernelarium::isosurface
