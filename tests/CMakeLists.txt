find_package(GTest REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER test_sources EXCLUDE REGEX /stand_ins/)
add_executable(kernelarium_tests ${test_sources})
target_include_directories(kernelarium_tests PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(kernelarium_tests PRIVATE window bench simulations GTest::gmock)
# Test files reuse each other's helpers' names, so they share a precompiled header and not a unit.
set_target_properties(kernelarium_tests PROPERTIES UNITY_BUILD OFF)
target_precompile_headers(kernelarium_tests PRIVATE
  <gmock/gmock.h> <CL/opencl.hpp> <glm/glm.hpp> <fmt/format.h> <filesystem> <fstream> <random> <future>)
target_compile_definitions(kernelarium_tests PRIVATE KERNELARIUM_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           $<$<BOOL:${KERNELARIUM_SANITIZE}>:KERNELARIUM_SANITIZED>)
# Tests spend their time in kernels, so optimising them would only slow the build.
target_compile_options(kernelarium_tests PRIVATE $<IF:$<CXX_COMPILER_ID:GNU>,-Og,-O0>)

foreach(stand_in lost_device other_gpu)
  add_library(${stand_in} MODULE stand_ins/${stand_in}.cpp)
  target_compile_definitions(${stand_in} PRIVATE CL_TARGET_OPENCL_VERSION=300)
  target_link_libraries(${stand_in} PRIVATE ${CMAKE_DL_LIBS})
  set_target_properties(${stand_in} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_dependencies(kernelarium_tests ${stand_in})
endforeach()

# CTest runs each file's tests in a process of their own, with the file's folder as the label.
file(GLOB_RECURSE test_files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
foreach(file IN LISTS test_files)
  cmake_path(GET file PARENT_PATH folder)
  add_test(NAME ${file} COMMAND kernelarium_tests --file=tests/${file})
  set_tests_properties(${file} PROPERTIES LABELS ${folder})
  if(folder MATCHES "app|released") # These use the keyboard, and expect frames in good time.
    set_tests_properties(${file} PROPERTIES RUN_SERIAL ON)
  endif()
endforeach()
# Only for its entry in compile_commands.json.
add_library(example OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/shared-vertices/main.cpp)
target_link_libraries(example PRIVATE gpu)
add_test(NAME example COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packaging/example_test.sh ${PROJECT_BINARY_DIR})
set_tests_properties(example PROPERTIES LABELS packaging RUN_SERIAL ON DISABLED ${KERNELARIUM_SANITIZE})

if(KERNELARIUM_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_subdirectory(fuzz)
endif()
