#include "engine/sims/sketch/buffer_view.hpp"

#include <glm/glm.hpp>

#include <bit>

namespace kernelarium::sketch {

void BufferView::handle(const Input& input) {
    if (input.hovering) {
        pointer_ = glm::clamp(glm::dvec2(input.pointer) / glm::dvec2(input.size), 0.0, 1 - 1e-9);
    }
}

// A buffer of one dimension is shown as a square, which is right for a matrix of n * n.
glm::ivec2 BufferView::grid_of(size_t buffer) const {
    const Plan::Array& declared = kernels_.plan().buffers[buffer];
    const Schedule::Array& sizes = kernels_.sizes_of(buffer);
    const size_t lanes = declared.type.lanes;
    const auto side = static_cast<size_t>(std::ceil(std::sqrt(static_cast<double>(sizes.numbers) / lanes)));
    const size_t columns = lanes * (declared.sizes.size() > 1 ? sizes.shape[declared.sizes.size() - 1] : side);
    return {columns, divide_up(sizes.numbers, columns)};
}

void BufferView::prepare(Frame& frame, size_t buffer) {
    constexpr uint32_t numbers_per_item = 256;
    const auto count = static_cast<uint32_t>(kernels_.sizes_of(buffer).numbers);
    const Buffer<std::byte>& numbers = kernels_.buffers()[buffer];
    gpu_.device.fill(range_, INT32_MAX, 0, 1);
    gpu_.device.fill(range_, INT32_MIN, 1, 1);
    kernels_.inspector(buffer, "find_range")(Extent(divide_up<size_t>(count, numbers_per_item)).covering(count),
                                             numbers, count, range_);
    picture_.resize(gpu_.interop, frame.size);
    kernels_.inspector(buffer, "paint_heat_map")({frame.size.x, frame.size.y}, numbers, count, grid_of(buffer), range_,
                                                 frame.size, frame.shared.acquire_to_overwrite(picture_));
}

void BufferView::draw() const {
    picture_.bind(0);
    enlarge_.draw();
}

std::string BufferView::describe(size_t buffer) const {
    const Plan::Array& declared = kernels_.plan().buffers[buffer];
    const auto as_float = [](int32_t sortable) {
        return std::bit_cast<float>(sortable < 0 ? sortable ^ INT32_MAX : sortable);
    };
    const auto range = gpu_.device.read(range_);
    std::string text =
        fmt::format("Dark is {:g}, and bright {:g}. NaN is green.", as_float(range[0]), as_float(range[1]));

    const glm::ivec2 grid = grid_of(buffer);
    const glm::vec<2, size_t> cell(pointer_.value_or(glm::dvec2(0)) * glm::dvec2(grid));
    const size_t element = (cell.y * grid.x + cell.x) / declared.type.lanes;
    if (element * declared.type.lanes < kernels_.sizes_of(buffer).numbers) {
        const auto bytes =
            gpu_.device.read(kernels_.buffers()[buffer], element * declared.type.bytes(), declared.type.bytes());
        text += fmt::format("\n{}[{}] =", declared.name, element);
        for (size_t lane = 0; lane < declared.type.lanes; ++lane) {
            text += " " + declared.type.number.describe(&bytes[lane * declared.type.number.bytes]);
        }
    }
    return text;
}

} // namespace kernelarium::sketch
