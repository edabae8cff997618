cmake_minimum_required(VERSION 3.25)
project(SharedVertices CXX)

find_package(kernelarium REQUIRED)
find_package(glfw3 REQUIRED)

add_executable(shared-vertices main.cpp)
target_link_libraries(shared-vertices PRIVATE kernelarium::gpu glfw)
