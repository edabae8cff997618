#include "engine/platform/vulkan_allocator.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <vector>

#define VULKAN(name) load<PFN_##name>(#name)

namespace kernelarium {

namespace {

constexpr auto handle_type = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT;
constexpr auto semaphore_handle_type = VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD_BIT;

void check(VkResult result, const char* activity) {
    if (result != VK_SUCCESS) {
        throw Error("Vulkan reported error {} while {}. Install or update the GPU's Vulkan driver",
                    static_cast<int>(result), activity);
    }
}

} // namespace

VulkanAllocator::VulkanAllocator(const DeviceUuid& uuid) {
    void* loader = dlopen("libvulkan.so.1", RTLD_NOW);
    if (loader == nullptr) {
        throw Error("Vulkan, which allocates the memory, is missing. Install libvulkan1");
    }
    get_function_ = reinterpret_cast<PFN_vkGetInstanceProcAddr>(dlsym(loader, "vkGetInstanceProcAddr"));
    create_instance();
    VkPhysicalDevice physical = find_device(uuid);
    create_device(physical);
    memory_type_ = find_device_local_type(physical);
}

void VulkanAllocator::create_instance() {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_1};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    VkInstance instance = nullptr;
    check(VULKAN(vkCreateInstance)(&info, nullptr, &instance), "starting");
    const auto destroy = reinterpret_cast<PFN_vkDestroyInstance>(get_function_(instance, "vkDestroyInstance"));
    instance_.reset(instance, [destroy](VkInstance old) { destroy(old, nullptr); });
}

VkPhysicalDevice VulkanAllocator::find_device(const DeviceUuid& uuid) const {
    uint32_t count = 0;
    check(VULKAN(vkEnumeratePhysicalDevices)(instance_.get(), &count, nullptr), "listing devices");
    std::vector<VkPhysicalDevice> devices(count);
    check(VULKAN(vkEnumeratePhysicalDevices)(instance_.get(), &count, devices.data()), "listing devices");
    for (VkPhysicalDevice device : devices) {
        VkPhysicalDeviceIDProperties identity{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
        VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &identity};
        VULKAN(vkGetPhysicalDeviceProperties2)(device, &properties);
        if (std::ranges::equal(identity.deviceUUID, uuid)) {
            return device;
        }
    }
    throw Error("Vulkan does not list this GPU. Install its Vulkan driver");
}

void VulkanAllocator::create_device(VkPhysicalDevice physical) {
    const float priority = 0;
    const VkPhysicalDeviceExternalSemaphoreInfo question{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_SEMAPHORE_INFO,
                                                         nullptr, semaphore_handle_type};
    VkExternalSemaphoreProperties answer{.sType = VK_STRUCTURE_TYPE_EXTERNAL_SEMAPHORE_PROPERTIES};
    VULKAN(vkGetPhysicalDeviceExternalSemaphoreProperties)(physical, &question, &answer);
    has_semaphores_ = (answer.externalSemaphoreFeatures & VK_EXTERNAL_SEMAPHORE_FEATURE_EXPORTABLE_BIT) != 0;

    const std::array extensions{VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME, VK_KHR_EXTERNAL_SEMAPHORE_FD_EXTENSION_NAME};
    const VkDeviceQueueCreateInfo queue{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = has_semaphores_ ? 2U : 1U,
                                  .ppEnabledExtensionNames = extensions.data()};
    VkDevice device = nullptr;
    check(VULKAN(vkCreateDevice)(physical, &info, nullptr, &device), "opening the device");
    device_.reset(device, [destroy = VULKAN(vkDestroyDevice)](VkDevice old) { destroy(old, nullptr); });
}

uint32_t VulkanAllocator::find_device_local_type(VkPhysicalDevice physical) const {
    VkPhysicalDeviceMemoryProperties memory{};
    VULKAN(vkGetPhysicalDeviceMemoryProperties)(physical, &memory);
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
        if ((memory.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT) != 0) {
            return type;
        }
    }
    throw Error("Vulkan lists no memory on this GPU");
}

std::shared_ptr<VkDeviceMemory_T> VulkanAllocator::allocate(size_t bytes) {
    const VkExportMemoryAllocateInfo exported{VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO, nullptr, handle_type};
    const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &exported, bytes, memory_type_};
    VkDeviceMemory memory = nullptr;
    if (VULKAN(vkAllocateMemory)(device_.get(), &info, nullptr, &memory) != VK_SUCCESS) {
        throw OutOfDeviceMemory("Vulkan has no room for a buffer of {}. Choose a smaller size", describe_bytes(bytes));
    }
    return {memory, [self = shared_from_this(), free = VULKAN(vkFreeMemory)](VkDeviceMemory old) {
                free(self->device_.get(), old, nullptr);
            }};
}

int VulkanAllocator::export_fd(VkDeviceMemory memory) const {
    const VkMemoryGetFdInfoKHR info{VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR, nullptr, memory, handle_type};
    int fd = -1;
    check(VULKAN(vkGetMemoryFdKHR)(device_.get(), &info, &fd), "exporting memory");
    return fd;
}

std::shared_ptr<VkSemaphore_T> VulkanAllocator::create_semaphore() {
    if (!has_semaphores_) {
        throw Error("the Vulkan driver cannot export semaphores");
    }
    const VkExportSemaphoreCreateInfo exported{VK_STRUCTURE_TYPE_EXPORT_SEMAPHORE_CREATE_INFO, nullptr,
                                               semaphore_handle_type};
    const VkSemaphoreCreateInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &exported};
    VkSemaphore semaphore = nullptr;
    check(VULKAN(vkCreateSemaphore)(device_.get(), &info, nullptr, &semaphore), "making a semaphore");
    return {semaphore, [self = shared_from_this(), destroy = VULKAN(vkDestroySemaphore)](VkSemaphore old) {
                destroy(self->device_.get(), old, nullptr);
            }};
}

int VulkanAllocator::export_fd(VkSemaphore semaphore) const {
    const VkSemaphoreGetFdInfoKHR info{VK_STRUCTURE_TYPE_SEMAPHORE_GET_FD_INFO_KHR, nullptr, semaphore,
                                       semaphore_handle_type};
    int fd = -1;
    check(VULKAN(vkGetSemaphoreFdKHR)(device_.get(), &info, &fd), "exporting a semaphore");
    return fd;
}

} // namespace kernelarium
