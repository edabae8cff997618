#pragma once

#include "app/session/devices/probe.hpp"
#include "app/session/devices/suitability.hpp"
#include "engine/platform/temporary_folder.hpp"

namespace kernelarium {

/// This computer's OpenCL devices, and whether each can serve the current GL context. A driver is used here only in
/// ways that a probe has survived, and the probes' answers are kept in the cache until the drivers change.
class DeviceCatalog {
public:
    enum class Answers { remembered, fresh };

    /// Make only one. Throws, with what to install, if there is no device.
    explicit DeviceCatalog(Answers answers = Answers::remembered);

    const std::vector<CheckedDevice>& devices() const { return devices_; }
    /// Why a device cannot serve, as far as is known without probing it.
    static std::optional<std::string> known_obstacle(const CheckedDevice& device);

    /// The device that `wanted` names, or the best that serves if that is empty. Throws with the reasons if it cannot.
    const CheckedDevice& choose(std::string_view wanted);
    /// Probes a device if that has not been done. Why it cannot serve; nothing if it can.
    std::optional<std::string> obstacle(int index);

    /// The drivers that are left unloaded, and the devices that choose() has passed over, each with its reason.
    const std::vector<std::string>& passed_over() const { return passed_over_; }

private:
    void leave_out_crashing_drivers();
    Findings probe(const DeviceInfo& device, Findings findings) const;
    const CheckedDevice* best_that_serves();

    Answers answers_;
    GlInfo gl_ = GlInfo::current();
    std::string system_;
    std::optional<TemporaryFolder> sound_drivers_;
    std::vector<CheckedDevice> devices_;
    std::vector<std::string> passed_over_;
};

} // namespace kernelarium
