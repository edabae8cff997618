#pragma once

#include "engine/core/files.hpp"
#include "engine/core/json.hpp"
#include "engine/interop/machine.hpp"

#include <nlohmann/json.hpp>

namespace kernelarium {

/// The keys with which every report says where it was measured.
inline Json describe_machine(const Machine& machine) {
    return {{"device", machine.device.info().name},   {"platform", machine.device.info().platform_name},
            {"driver", machine.device.info().driver}, {"renderer", machine.gl.renderer},
            {"gl_version", machine.gl.version},       {"interop", name_of(machine.interop.route())}};
}

inline void write_json(const Path& path, const Json& json) {
    write_file(path, json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

} // namespace kernelarium
