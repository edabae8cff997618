#pragma once

#include "engine/core/arithmetic.hpp"
#include "engine/gpu/compute/kernel.hpp"

namespace kernelarium {

/// How scan, sort and reduce cut their input: equal spans, each for a work-group on a GPU or a work-item on a CPU.
struct Spans {
    static constexpr uint32_t most = 1024;

    static uint32_t group_size(const Device& device) { return device.is_gpu() ? device.group_of(256) : 1; }
    static std::string prelude(const Device& device) { return define("GROUP", group_size(device)); }

    Spans(const Device& device, size_t values) {
        const size_t shortest = device.is_gpu() ? 1024 : 16384;
        const size_t on_gpu = values <= 4 * shortest ? 1 : most; // A lone span spares a scan its first launch.
        const size_t wanted = device.is_gpu() ? on_gpu : std::min(4 * device.info().compute_units, most);
        length = static_cast<uint32_t>(round_up(std::max<size_t>(divide_up(values, wanted), 1), shortest));
        count = static_cast<uint32_t>(std::max<size_t>(divide_up(values, length), 1));
        work_items = count * group_size(device);
    }

    uint32_t length;
    uint32_t count;
    uint32_t work_items;
};

} // namespace kernelarium
