# The parsers are compiled again, apart from the engine, so that they alone report their branches to libFuzzer.
set(parsers
  core/color.cpp core/progress.cpp core/text.cpp platform/*file*.cpp formats/life/*.cpp formats/volume/*.cpp
  formats/array/*.cpp platform/numbered_path.cpp params/declaration_lines.cpp params/parameter.cpp params/schema.cpp
  sims/sketch/expression.cpp sims/sketch/kernel_signatures.cpp sims/sketch/plan.cpp timing/timings_csv.cpp)
list(TRANSFORM parsers PREPEND ${PROJECT_SOURCE_DIR}/engine/)
file(GLOB parser_sources CONFIGURE_DEPENDS ${parsers})

add_executable(kernelarium_fuzz EXCLUDE_FROM_ALL fuzzer.cpp targets.cpp ${parser_sources})
set_target_properties(kernelarium_fuzz PROPERTIES UNITY_BUILD OFF)
target_include_directories(kernelarium_fuzz PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(kernelarium_fuzz PRIVATE -fsanitize=fuzzer)
target_link_options(kernelarium_fuzz PRIVATE -fsanitize=fuzzer)
target_link_libraries(kernelarium_fuzz PRIVATE fmt::fmt glm::glm ZLIB::ZLIB)
