#include "engine/scene/registry.hpp"

#include "engine/assets/assets.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <ranges>
#include <utility>

namespace kernelarium {

namespace {

std::vector<SimulationType> registered;

} // namespace

void register_simulations(std::vector<SimulationType> types) {
    registered = std::move(types);
    std::ranges::sort(registered, {}, &SimulationType::key);
}

const std::vector<SimulationType>& simulation_types() {
    return registered;
}

const SimulationType* find_simulation(std::string_view name) {
    const auto found = std::ranges::find(simulation_types(), lowercase(name), &SimulationType::name);
    return found != simulation_types().end() ? &*found : nullptr;
}

const SimulationType& simulation_named(std::string_view name) {
    if (const SimulationType* type = find_simulation(name)) {
        return *type;
    }
    std::vector<std::string> names;
    std::ranges::transform(simulation_types(), std::back_inserter(names), &SimulationType::name);
    throw InputError("there is no simulation named '{}'. Choose {}", name, list_alternatives(names));
}

bool can_open(const SimulationType& type, const Path& file) {
    const std::string name = lowercase(file.filename().string());
    return std::ranges::any_of(type.opens, [&](const std::string& ending) { return name.ends_with(ending); });
}

const SimulationType& simulation_for(const Path& file, const SimulationType* preferred) {
    if (preferred != nullptr && can_open(*preferred, file)) {
        return *preferred;
    }
    std::vector<std::string> endings;
    // Later simulations have the first claim: a PNG is more often a heightmap than a particle's colours.
    for (const SimulationType& type : std::views::reverse(simulation_types())) {
        if (!type.file_parameter.empty()) {
            continue; // A file is only one of its inputs, and does not say what to run.
        }
        if (can_open(type, file)) {
            return type;
        }
        endings.insert(endings.begin(), type.opens.begin(), type.opens.end());
    }
    throw InputError("cannot tell what {} holds. Name a simulation before --open, or end the file's name in {}",
                     file.string(), list_alternatives(endings));
}

const SimulationType& simulation_for_programs() {
    return *std::ranges::find_if(registered, [](const SimulationType& type) { return !type.usual_program.empty(); });
}

std::string parameter_file(const SimulationType& type) {
    return fmt::format("kernels/{0}/{0}.cl", type.name);
}

Schema schema_of(const SimulationType& type, const SourceFile& sketch, const Sources& edits) {
    const std::string file = parameter_file(type);
    Schema schema = parse_schema(file, asset(file));
    if (edits.contains(file)) { // One that was edited under an earlier release lacks the parameters added since.
        for (Parameter& built_in : std::exchange(schema, parse_schema(file, edits.at(file)))) {
            if (std::ranges::count(schema, built_in.name, &Parameter::name) == 0) {
                schema.push_back(std::move(built_in));
            }
        }
    }
    return parse_schema(sketch.name, sketch.text, std::move(schema));
}

Parameters default_parameters(const SimulationType& type, Tier tier) {
    return {schema_of(type), tier};
}

} // namespace kernelarium
