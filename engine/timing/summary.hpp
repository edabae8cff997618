#pragma once

#include "engine/timing/distribution.hpp"
#include "engine/timing/frame_record.hpp"

namespace kernelarium {

/// The statistics of any number of frames, in memory that does not grow with it.
struct Summary {
    /// The calls of one kernel, handover or draw pass.
    struct Calls {
        Stage stage = Stage::compute;
        Distribution ms;
        double items = 0;
        double bytes = 0;

        double total_ms() const { return ms.mean() * ms.count(); }
        double items_per_second() const { return total_ms() > 0 ? items / total_ms() * 1000 : 0; }
        double bytes_per_second() const { return total_ms() > 0 ? bytes / total_ms() * 1000 : 0; }
    };

    void add(const FrameRecord& record) {
        steps += record.steps;
        frame_ms.add(record.frame_ms());
        for (const Stage stage : all_stages) {
            if (const auto ms = record.stage_ms(stage)) {
                stage_ms[static_cast<size_t>(stage)].add(*ms);
            }
        }
        for (const Slice& slice : record.slices) {
            Calls& named = calls[slice.name];
            named.stage = slice.stage;
            named.ms.add(slice.duration * 1000);
            named.items += slice.items;
            named.bytes += slice.bytes;
        }
    }

    /// The frame rate over the slowest `percent` of the frames. Nothing until that is at least one whole frame.
    std::optional<double> low(double percent) const {
        const auto frames = static_cast<int64_t>(frame_ms.count() * percent / 100 + 1e-9);
        return frames > 0 ? std::optional(1000 / frame_ms.mean_of_largest(frames)) : std::nullopt;
    }

    int64_t steps = 0;
    Distribution frame_ms;
    std::array<Distribution, all_stages.size()> stage_ms;
    std::map<std::string, Calls> calls;
};

/// On a fast screen most frames take no step, and would hide the cost of those that do.
struct Summaries {
    void add(const FrameRecord& record) {
        all.add(record);
        if (record.steps > 0) {
            stepping.add(record);
        }
    }

    Summary all;
    Summary stepping;
};

} // namespace kernelarium
