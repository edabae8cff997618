#include "engine/interop/machine.hpp"

#include "engine/interop/gl_context_properties.hpp"

#include <algorithm>

namespace kernelarium {

namespace {

Device open_device(const DeviceInfo& info) {
    if (drives_current_gl(info)) {
        try {
            return Device(info, current_gl_properties());
        } catch (const cl::Error&) {
            return Device(info); // The gl-sharing route reports this, and the others do without.
        }
    }
    return Device(info);
}

} // namespace

DeviceInfo choose_device(std::string_view wanted) {
    const auto devices = list_devices();
    if (!wanted.empty()) {
        return find_device(devices, wanted);
    }
    return std::ranges::max(
        devices, {}, [](const DeviceInfo& device) { return std::pair(drives_current_gl(device), device.is_gpu); });
}

Machine::Machine(const DeviceInfo& info, std::optional<RouteKind> route)
    : device(open_device(info)), interop(device, route) {}

} // namespace kernelarium
