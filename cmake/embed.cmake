# Links kernels, shaders, presets and fonts into the binary, so that it runs from any folder.
# engine/assets/assets.hpp is the way in.

find_file(TEXT_FONT Inter-Medium.otf PATHS /usr/share/fonts PATH_SUFFIXES opentype/inter inter REQUIRED)
find_file(CODE_FONT JetBrainsMono-Regular.ttf PATHS /usr/share/fonts
          PATH_SUFFIXES truetype/jetbrains-mono TTF REQUIRED)

file(GLOB_RECURSE asset_names CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} kernels/* shaders/* assets/*)
list(TRANSFORM asset_names PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE asset_files)
list(APPEND asset_names fonts/text fonts/code)
list(APPEND asset_files ${TEXT_FONT} ${CODE_FONT})

foreach(name file IN ZIP_LISTS asset_names asset_files)
  string(MAKE_C_IDENTIFIER asset_${name} symbol)
  string(APPEND definitions "EMBED(${symbol}, \"${file}\");\n")
  string(APPEND table "        {\"${name}\", {${symbol}, ${symbol}_end}},\n")
endforeach()

set(embedded_source ${PROJECT_BINARY_DIR}/embedded_assets.cpp)
configure_file(${CMAKE_CURRENT_LIST_DIR}/embedded_assets.cpp.in ${embedded_source} @ONLY)
set_source_files_properties(${embedded_source} PROPERTIES OBJECT_DEPENDS "${asset_files}")
add_library(embedded_assets OBJECT ${embedded_source})
target_include_directories(embedded_assets PRIVATE ${PROJECT_SOURCE_DIR})
target_sources(assets PRIVATE $<TARGET_OBJECTS:embedded_assets>)
# A compiler cache cannot see the files that the assembler reads.
set_target_properties(embedded_assets PROPERTIES CXX_COMPILER_LAUNCHER "" UNITY_BUILD OFF)
