#pragma once

#include "engine/core/json.hpp"
#include "engine/gpu/interop/gpu_context.hpp"
#include "engine/platform/files.hpp"

#include <nlohmann/json.hpp>

namespace kernelarium {

/// The keys with which every report says where it was measured.
inline Json describe_gpu(const GpuContext& gpu) {
    return {{"device", gpu.device.info().name},     {"platform", gpu.device.info().platform_name},
            {"driver", gpu.device.info().driver},   {"renderer", gpu.gl.renderer},
            {"gl_version", gpu.gl.version},         {"interop", name_of(gpu.interop.route())},
            {"order", name_of(gpu.interop.order())}};
}

inline void write_json(const Path& path, const Json& json) {
    write_file(path, json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

} // namespace kernelarium
