cmake_minimum_required(VERSION 3.25)
project(Kernelarium VERSION 0.2.1 LANGUAGES C CXX
  DESCRIPTION "OpenCL simulations, drawn by OpenGL from the buffers that the kernels write")

option(KERNELARIUM_TESTS "Build the tests" OFF)
option(KERNELARIUM_WERROR "Treat warnings as errors" OFF)
option(KERNELARIUM_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(KERNELARIUM_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS")
  string(APPEND CMAKE_CXX_FLAGS " -fsanitize=address,undefined -fno-sanitize-recover=all")
endif()

include(cmake/dependencies.cmake)
include(cmake/embed.cmake)
include(cmake/simulations.cmake)

add_library(warnings INTERFACE)
target_compile_options(warnings INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers $<$<BOOL:${KERNELARIUM_WERROR}>:-Werror>)

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS engine/*.cpp)
add_library(engine STATIC ${engine_sources})
target_include_directories(engine PUBLIC ${PROJECT_SOURCE_DIR} PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_compile_definitions(engine PUBLIC KERNELARIUM_VERSION="${PROJECT_VERSION}")
target_link_libraries(engine PUBLIC engine_dependencies warnings PRIVATE embedded_assets)

file(GLOB_RECURSE app_sources CONFIGURE_DEPENDS app/*.cpp)
add_executable(kernelarium ${app_sources})
target_link_libraries(kernelarium PRIVATE engine app_dependencies)
set_source_files_properties(app/options.cpp PROPERTIES
  COMPILE_DEFINITIONS "KERNELARIUM_DESCRIPTION=\"${PROJECT_DESCRIPTION}\"")
include(cmake/install.cmake)

if(KERNELARIUM_TESTS)
  add_subdirectory(tests)
endif()
