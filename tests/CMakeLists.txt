find_package(GTest REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER test_sources EXCLUDE REGEX /stand_ins/)
add_executable(kernelarium_tests ${test_sources})
target_link_libraries(kernelarium_tests PRIVATE engine GTest::gmock GTest::gtest_main)
target_compile_definitions(kernelarium_tests PRIVATE $<$<BOOL:${KERNELARIUM_SANITIZE}>:KERNELARIUM_SANITIZED>)
# Tests spend their time in kernels, so optimising them would only slow the build.
target_compile_options(kernelarium_tests PRIVATE $<IF:$<CXX_COMPILER_ID:GNU>,-Og,-O0>)
set_source_files_properties(released/released_files_test.cpp PROPERTIES
  COMPILE_DEFINITIONS RELEASED_FILES="${CMAKE_CURRENT_SOURCE_DIR}/released")

foreach(stand_in lost_device other_gpu)
  add_library(${stand_in} MODULE stand_ins/${stand_in}.cpp)
  target_compile_definitions(${stand_in} PRIVATE CL_TARGET_OPENCL_VERSION=300)
  target_link_libraries(${stand_in} PRIVATE warnings ${CMAKE_DL_LIBS})
  set_target_properties(${stand_in} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_dependencies(kernelarium_tests ${stand_in})
endforeach()

set_source_files_properties(packaging/documents_test.cpp PROPERTIES
  COMPILE_DEFINITIONS "KERNELARIUM_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")

if(KERNELARIUM_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_subdirectory(fuzz)
endif()
