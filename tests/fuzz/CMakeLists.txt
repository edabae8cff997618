# The parsers are compiled again, apart from the engine, so that they alone report their branches to libFuzzer.
set(parsers
  core/*file*.cpp core/progress.cpp core/text.cpp
  formats/life_*.cpp formats/header_fields.cpp formats/metaimage.cpp formats/nrrd.cpp formats/volume_file.cpp
  params/color.cpp params/parameter.cpp params/schema.cpp timing/timings_csv.cpp)
list(TRANSFORM parsers PREPEND ${PROJECT_SOURCE_DIR}/engine/)
file(GLOB parser_sources CONFIGURE_DEPENDS ${parsers})

add_executable(kernelarium_fuzz EXCLUDE_FROM_ALL fuzzer.cpp targets.cpp ${parser_sources})
target_include_directories(kernelarium_fuzz PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(kernelarium_fuzz PRIVATE -fsanitize=fuzzer)
target_link_options(kernelarium_fuzz PRIVATE -fsanitize=fuzzer)
target_link_libraries(kernelarium_fuzz PRIVATE warnings fmt::fmt glm::glm ZLIB::ZLIB)
