find_package(GTest REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(kernelarium_tests ${test_sources})
target_link_libraries(kernelarium_tests PRIVATE engine GTest::gmock GTest::gtest_main)
# Tests spend their time in kernels, so optimising them would only slow the build.
target_compile_options(kernelarium_tests PRIVATE $<IF:$<CXX_COMPILER_ID:GNU>,-Og,-O0>)

if(KERNELARIUM_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_subdirectory(fuzz)
endif()
