# Every library comes from the system; scripts/packages lists the Debian names.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(OpenCL REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS EGL GLX)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(glfw3 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(exif REQUIRED IMPORTED_TARGET libexif)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)
find_path(VULKAN_INCLUDE_DIR vulkan/vulkan.h REQUIRED) # Headers only: the loader is optional at run time.
# Dear ImGui has no build system, so each packager lays it out differently.
find_path(IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui REQUIRED)
find_path(IMGUI_BACKENDS_DIR imgui_impl_glfw.h HINTS ${IMGUI_INCLUDE_DIR} PATH_SUFFIXES backends REQUIRED)
find_library(IMGUI_LIBRARY imgui REQUIRED)

find_program(GLAD_PROGRAM glad REQUIRED)
set(glad_dir ${PROJECT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
  COMMAND ${GLAD_PROGRAM} --quiet --reproducible --api gl:core=4.5
          --extensions GL_EXT_memory_object,GL_EXT_memory_object_fd,GL_EXT_semaphore,GL_EXT_semaphore_fd
          --out-path ${glad_dir} c
  COMMENT "Generating the OpenGL loader")
add_library(glad STATIC ${glad_dir}/src/gl.c)
target_include_directories(glad SYSTEM PUBLIC $<BUILD_INTERFACE:${glad_dir}/include>)
set_target_properties(glad PROPERTIES OUTPUT_NAME kernelarium_glad UNITY_BUILD OFF)

add_library(vulkan_headers INTERFACE)
target_include_directories(vulkan_headers SYSTEM INTERFACE $<BUILD_INTERFACE:${VULKAN_INCLUDE_DIR}>)
target_compile_definitions(vulkan_headers INTERFACE VK_NO_PROTOTYPES EGL_NO_X11)

add_library(opencl INTERFACE)
target_link_libraries(opencl INTERFACE OpenCL::OpenCL)
# Target 300 exposes the call that imports external memory; the C++ bindings do not compile with minimum 120.
target_compile_definitions(opencl INTERFACE CL_TARGET_OPENCL_VERSION=300 CL_HPP_TARGET_OPENCL_VERSION=300
                                            CL_HPP_MINIMUM_OPENCL_VERSION=110 CL_HPP_ENABLE_EXCEPTIONS)

add_library(imgui INTERFACE)
target_include_directories(imgui SYSTEM INTERFACE ${IMGUI_INCLUDE_DIR} ${IMGUI_BACKENDS_DIR})
target_link_libraries(imgui INTERFACE ${IMGUI_LIBRARY} PkgConfig::stb)
target_compile_definitions(glfw INTERFACE GLFW_INCLUDE_NONE)
