# Makes a layer of every folder under engine/sims/, and engine/sims/all.hpp, which lists them.

add_library(simulations INTERFACE)
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/engine/sims engine/sims/*)
foreach(name IN LISTS folders)
  add_layer(sim_${name} engine/sims/${name} USES scene points)
  target_link_libraries(simulations INTERFACE sim_${name})
  string(APPEND declarations "namespace ${name} { SimulationType type(); }\n")
  string(APPEND calls "${name}::type(), ")
endforeach()

file(CONFIGURE OUTPUT layers/simulations/engine/sims/all.hpp CONTENT [[
#include "engine/scene/simulation.hpp"
namespace kernelarium {
${declarations}
inline std::vector<SimulationType> built_in_simulations() { return {${calls}}; }
}
]])
target_include_directories(simulations SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/layers/simulations)
