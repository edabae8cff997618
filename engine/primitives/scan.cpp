#include "engine/primitives/scan.hpp"

#include "engine/primitives/spans.hpp"

namespace kernelarium {

Scan::Scan(Device& device)
    : device_(device), program_(device, "common/scan.cl", Spans::prelude(device)),
      sum_spans_(program_.kernel("sum_spans", Spans::group_size(device))),
      scan_spans_(program_.kernel("scan_spans", Spans::group_size(device))),
      sums_(device.allocate<uint32_t>(Spans::most)), total_(device.allocate<uint32_t>(1)) {}

void Scan::operator()(const Buffer<uint32_t>& values, size_t count) {
    const Spans spans(device_, count);
    if (spans.count > 1) {
        sum_spans_(spans.work_items, values, static_cast<uint32_t>(count), spans.length, sums_);
    }
    scan_spans_(spans.work_items, values, static_cast<uint32_t>(count), spans.length, sums_, total_);
}

} // namespace kernelarium
