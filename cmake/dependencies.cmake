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
          --extensions GL_EXT_memory_object,GL_EXT_memory_object_fd --out-path ${glad_dir} c
  COMMENT "Generating the OpenGL loader")
add_library(glad STATIC ${glad_dir}/src/gl.c)
target_include_directories(glad SYSTEM PUBLIC ${glad_dir}/include)

add_library(engine_dependencies INTERFACE)
target_include_directories(engine_dependencies SYSTEM INTERFACE ${VULKAN_INCLUDE_DIR})
target_link_libraries(engine_dependencies INTERFACE
  glad OpenCL::OpenCL OpenGL::EGL OpenGL::GLX PNG::PNG ZLIB::ZLIB fmt::fmt glm::glm nlohmann_json::nlohmann_json
  tomlplusplus::tomlplusplus PkgConfig::stb PkgConfig::exif Threads::Threads ${CMAKE_DL_LIBS})
# Target 300 exposes the call that imports external memory; the C++ bindings do not compile with minimum 120.
target_compile_definitions(engine_dependencies INTERFACE
  CL_TARGET_OPENCL_VERSION=300 CL_HPP_TARGET_OPENCL_VERSION=300 CL_HPP_MINIMUM_OPENCL_VERSION=110
  CL_HPP_ENABLE_EXCEPTIONS EGL_NO_X11 VK_NO_PROTOTYPES)

add_library(app_dependencies INTERFACE)
target_include_directories(app_dependencies SYSTEM INTERFACE ${IMGUI_INCLUDE_DIR} ${IMGUI_BACKENDS_DIR})
target_link_libraries(app_dependencies INTERFACE ${IMGUI_LIBRARY} PkgConfig::stb glfw CLI11::CLI11)
target_compile_definitions(app_dependencies INTERFACE GLFW_INCLUDE_NONE)
