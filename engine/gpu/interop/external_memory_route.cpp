// Vulkan exports one allocation, and both GL and OpenCL import it. Unlike gl-sharing, this needs no window.

#include "engine/core/arithmetic.hpp"
#include "engine/core/error.hpp"
#include "engine/gpu/interop/route.hpp"
#include "engine/platform/gl_context.hpp"
#include "engine/platform/vulkan_allocator.hpp"

#include <algorithm>

namespace kernelarium {

namespace {

constexpr size_t page_bytes = 64 << 10;
constexpr size_t semaphores_in_turn = 8; // More than the frames in flight, so that none is signalled twice unawaited.

struct Backing {
    std::shared_ptr<VkDeviceMemory_T> memory;
    GlObject<& glDeleteMemoryObjectsEXT> imported = decltype(imported)::create(glCreateMemoryObjectsEXT);
};

void check(cl_int status, const char* call) {
    if (status != CL_SUCCESS) {
        throw cl::Error(status, call);
    }
}

template <typename Function>
Function find_function(const Device& device, const char* name) {
    void* function = clGetExtensionFunctionAddressForPlatform(device.info().platform, name);
    if (function == nullptr) {
        throw Error("the OpenCL driver lacks {}. Update it", name);
    }
    return reinterpret_cast<Function>(function);
}

#define OPENCL_EXTENSION(device, name) find_function<name##_fn>(device, #name)

/// OpenCL signals it, and GL waits for it, both on the GPU.
class SharedSemaphore {
public:
    SharedSemaphore(Device& device, VulkanAllocator& allocator)
        : device_(&device), exported_(allocator.create_semaphore()),
          signal_(OPENCL_EXTENSION(device, clEnqueueSignalSemaphoresKHR)) {
        glImportSemaphoreFdEXT(gl_, GL_HANDLE_TYPE_OPAQUE_FD_EXT, allocator.export_fd(exported_.get()));
        check_gl("importing a semaphore");

        const std::array<cl_semaphore_properties_khr, 5> properties{
            CL_SEMAPHORE_TYPE_KHR, CL_SEMAPHORE_TYPE_BINARY_KHR, CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR,
            static_cast<cl_semaphore_properties_khr>(allocator.export_fd(exported_.get())), 0};
        cl_int status = CL_SUCCESS;
        cl_semaphore_khr imported = OPENCL_EXTENSION(device, clCreateSemaphoreWithPropertiesKHR)(
            device.context()(), properties.data(), &status);
        check(status, "clCreateSemaphoreWithPropertiesKHR");
        opencl_.reset(imported, OPENCL_EXTENSION(device, clReleaseSemaphoreKHR));
    }

    void order_gl_after_queue(std::span<const GLuint> buffers) const {
        cl_semaphore_khr semaphore = opencl_.get();
        check(signal_(device_->queue()(), 1, &semaphore, nullptr, 0, nullptr, nullptr), "clEnqueueSignalSemaphoresKHR");
        device_->queue().flush(); // A signal must be on its way before its wait is.
        glWaitSemaphoreEXT(gl_, buffers.size(), buffers.data(), 0, nullptr, nullptr);
    }

private:
    Device* device_;
    std::shared_ptr<VkSemaphore_T> exported_;
    clEnqueueSignalSemaphoresKHR_fn signal_;
    GlObject<& glDeleteSemaphoresEXT> gl_ = decltype(gl_)::create(glGenSemaphoresEXT);
    std::shared_ptr<std::remove_pointer_t<cl_semaphore_khr>> opencl_;
};

class ExternalMemoryRoute final : public Route {
public:
    ExternalMemoryRoute(Device& device, const DeviceUuid& uuid)
        : device_(device), allocator_(std::make_shared<VulkanAllocator>(uuid)) {}

    Link link_buffer(size_t bytes) override {
        const size_t allocated = round_up(bytes, page_bytes);
        const auto backing = std::make_shared<Backing>();
        backing->memory = allocator_->allocate(allocated);
        Link link{.backing = backing, .buffer = GlBuffer::create(glCreateBuffers)};

        glImportMemoryFdEXT(backing->imported, allocated, GL_HANDLE_TYPE_OPAQUE_FD_EXT,
                            allocator_->export_fd(backing->memory.get()));
        glNamedBufferStorageMemEXT(link.buffer, static_cast<GLsizeiptr>(bytes), backing->imported, 0);
        check_gl("importing memory");

        const std::array<cl_mem_properties, 3> properties{
            CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR,
            static_cast<cl_mem_properties>(allocator_->export_fd(backing->memory.get())), 0};
        cl_int status = CL_SUCCESS;
        link.memory = cl::Buffer(clCreateBufferWithProperties(device_.context()(), properties.data(), CL_MEM_READ_WRITE,
                                                              allocated, nullptr, &status));
        check(status, "clCreateBufferWithProperties");
        return link;
    }

    void acquire(std::span<Link* const> links) override { hand_over(links, acquire_); }
    void release(std::span<Link* const> links) override { hand_over(links, release_); }

    void make_gl_wait(std::span<Link* const> links) override {
        if (GLAD_GL_EXT_semaphore_fd == 0 || !device_.info().has_extension("cl_khr_external_semaphore_opaque_fd")) {
            throw Error("the driver lacks GL_EXT_semaphore_fd or cl_khr_external_semaphore_opaque_fd");
        }
        while (semaphores_.size() < semaphores_in_turn) {
            semaphores_.emplace_back(device_, *allocator_);
        }
        std::vector<GLuint> buffers;
        std::ranges::transform(links, std::back_inserter(buffers),
                               [](const Link* link) { return GLuint{link->buffer}; });
        semaphores_[waits_++ % semaphores_in_turn].order_gl_after_queue(buffers);
    }

private:
    struct Command {
        const char* name;
        clEnqueueAcquireExternalMemObjectsKHR_fn enqueue; // Release has the same signature.
    };

    Command find(const char* name) const { return {name, find_function<decltype(Command::enqueue)>(device_, name)}; }

    void hand_over(std::span<Link* const> links, const Command& command) const {
        std::vector<cl_mem> objects;
        for (const Link* link : links) {
            objects.push_back(link->memory());
        }
        check(command.enqueue(device_.queue()(), objects.size(), objects.data(), 0, nullptr, nullptr), command.name);
    }

    Device& device_;
    std::shared_ptr<VulkanAllocator> allocator_;
    Command acquire_ = find("clEnqueueAcquireExternalMemObjectsKHR");
    Command release_ = find("clEnqueueReleaseExternalMemObjectsKHR");
    std::vector<SharedSemaphore> semaphores_;
    size_t waits_ = 0;
};

} // namespace

std::unique_ptr<Route> open_external_memory(Device& device) {
    const DeviceInfo& info = device.info();
    if (!info.has_extension("cl_khr_external_memory_opaque_fd") || !info.has_extension("cl_khr_device_uuid")) {
        throw Error("the driver of {} lacks cl_khr_external_memory_opaque_fd{}", info.name,
                    info.maker() == "NVIDIA" ? ". Update it" : ", so another route serves");
    }
    if (GLAD_GL_EXT_memory_object_fd == 0) {
        throw Error("{} lacks GL_EXT_memory_object_fd, so another route serves", GlInfo::current().renderer);
    }
    DeviceUuid cl_uuid{};
    DeviceUuid gl_uuid{};
    check(clGetDeviceInfo(info.handle(), CL_DEVICE_UUID_KHR, cl_uuid.size(), cl_uuid.data(), nullptr),
          "clGetDeviceInfo");
    glGetUnsignedBytei_vEXT(GL_DEVICE_UUID_EXT, 0, gl_uuid.data());
    if (cl_uuid != gl_uuid) {
        throw Error("OpenCL runs on {} and OpenGL on {}. This route needs one GPU for both", info.name,
                    GlInfo::current().renderer);
    }
    return std::make_unique<ExternalMemoryRoute>(device, cl_uuid);
}

} // namespace kernelarium
