#pragma once

#include <vulkan/vulkan.h>

#include <array>
#include <memory>

namespace kernelarium {

using DeviceUuid = std::array<uint8_t, VK_UUID_SIZE>;

/// Makes memory and semaphores that other APIs can import. Neither GL nor OpenCL can export any, which is all Vulkan is
/// for here; its loader is opened at run time, so the program starts without it.
class VulkanAllocator : public std::enable_shared_from_this<VulkanAllocator> {
public:
    /// Throws, with the reason, unless Vulkan has this device.
    explicit VulkanAllocator(const DeviceUuid& uuid);

    /// The memory is freed when the last copy of the result goes.
    std::shared_ptr<VkDeviceMemory_T> allocate(size_t bytes);
    /// A new file descriptor for `memory`. The importer takes it over.
    int export_fd(VkDeviceMemory memory) const;

    /// Throws if the driver cannot export one.
    std::shared_ptr<VkSemaphore_T> create_semaphore();
    int export_fd(VkSemaphore semaphore) const;

private:
    template <typename Function>
    Function load(const char* name) const {
        return reinterpret_cast<Function>(get_function_(instance_.get(), name));
    }

    void create_instance();
    VkPhysicalDevice find_device(const DeviceUuid& uuid) const;
    void create_device(VkPhysicalDevice physical);
    uint32_t find_device_local_type(VkPhysicalDevice physical) const;

    PFN_vkGetInstanceProcAddr get_function_ = nullptr;
    std::shared_ptr<VkInstance_T> instance_;
    std::shared_ptr<VkDevice_T> device_;
    uint32_t memory_type_ = 0;
    bool has_semaphores_ = false;
};

} // namespace kernelarium
