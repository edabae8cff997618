# Registers every folder under engine/sims/ as a simulation.

file(GLOB simulation_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/engine/sims engine/sims/*/*.cpp)
list(TRANSFORM simulation_files REPLACE "/.*" "" OUTPUT_VARIABLE simulations)
list(REMOVE_DUPLICATES simulations)
foreach(name IN LISTS simulations)
  string(APPEND type_declarations "namespace ${name} { SimulationType type(); }\n")
  string(APPEND type_calls "${name}::type(), ")
endforeach()

file(CONFIGURE OUTPUT generated/simulation_folders.hpp CONTENT [[
namespace kernelarium {
${type_declarations}
inline std::vector<SimulationType> types_in_folders() { return {${type_calls}}; }
}
]])
