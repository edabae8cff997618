#include "engine/params/preset.hpp"

#include "engine/assets/assets.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/image/image_file.hpp"
#include "engine/state/state_reader.hpp"

#include <toml++/toml.h>

#include <cmath>
#include <sstream>

namespace kernelarium {

namespace {

constexpr size_t max_preset_bytes = 4 << 20;

[[noreturn]] void refuse(const toml::node& node, std::string_view problem) {
    throw InputError("{}:{}: {}", *node.source().path, node.source().begin.line, problem);
}

template <typename T>
T expect(const toml::node& node, std::string_view problem) {
    const auto value = node.value<T>();
    if (!value) {
        refuse(node, problem);
    }
    return *value;
}

/// The value as it would be typed after --set, so that one parser checks both.
std::string as_setting(const toml::node& node) {
    if (const auto* array = node.as_array()) {
        std::string text;
        for (const toml::node& element : *array) {
            text += (text.empty() ? "" : ",") + as_setting(element);
        }
        return text;
    }
    if (const auto* flag = node.as_boolean()) {
        return fmt::format("{}", flag->get());
    }
    if (const auto* text = node.as_string()) {
        return text->get();
    }
    return fmt::format("{}", expect<double>(node, "expected a number, true, false, text in quotes or [x, y, z]"));
}

std::vector<Setting> read_settings(const toml::node& node) {
    if (!node.is_table()) {
        refuse(node, "expected a table of parameters");
    }
    std::vector<Setting> settings;
    for (const auto& [name, value] : *node.as_table()) {
        settings.push_back({lowercase(name.str()), as_setting(value)});
    }
    return settings;
}

View read_view(const toml::node& node) {
    if (!node.is_table()) {
        refuse(node, "expected a table of numbers");
    }
    View view;
    for (const auto& [name, value] : *node.as_table()) {
        const double number = value.value_or(std::nan(""));
        if (!std::isfinite(number)) {
            refuse(value, fmt::format("the view's {} must be a number", name.str()));
        }
        view[lowercase(name.str())] = number;
    }
    return view;
}

void read_entry(Preset& preset, const std::string& key, const toml::node& node) {
    if (key == "simulation") {
        preset.simulation = lowercase(trim(expect<std::string>(node, "simulation must be a name in quotes")));
    } else if (key == "description") {
        preset.description = expect<std::string>(node, "description must be text in quotes");
    } else if (key == "seed") {
        preset.seed = expect<uint32_t>(node, "seed must be a whole number from 0 to 4294967295");
    } else if (key == "sketch") {
        preset.sketch = expect<std::string>(node, "sketch must be a name in quotes");
    } else if (key == "file") {
        preset.file = expect<std::string>(node, "file must be a path in quotes");
    } else if (key == "parameters") {
        preset.settings = read_settings(node);
    } else if (const auto tier = gpu_tier_with_key(key)) {
        preset.gpu_settings[*tier] = read_settings(node);
    } else if (key == "view") {
        preset.view = read_view(node);
    } else if (key != "format") {
        refuse(node, fmt::format("unknown key '{}'. Parameters go under a line that says [parameters]", key));
    }
}

/// Not between quotes, where a file's name may have any.
std::string with_plain_spaces_around_values(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const size_t open = std::min(text.find_first_of("\"'"), text.size());
        const size_t close = open < text.size() ? text.find_first_of(std::string{text[open], '\n'}, open + 1) : open;
        const size_t end = std::min(close, text.size() - 1) + 1;
        plain.append(with_plain_spaces(text.substr(0, open))).append(text.substr(open, end - open));
        text.remove_prefix(end);
    }
    return plain;
}

std::string toml_string(const std::string& text) {
    std::ostringstream stream;
    stream << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
    return stream.str();
}

// Numbers go through fmt, because toml++ writes 9.81 as 9.8100000000000005.
std::string as_toml(const Parameter& parameter, const Value& value) {
    if (const auto* vector = std::get_if<glm::dvec3>(&value)) {
        return fmt::format("[{}, {}, {}]", vector->x, vector->y, vector->z);
    }
    const std::string text = parameter.format(value);
    return std::holds_alternative<std::string>(value) ? toml_string(text) : text;
}

} // namespace

Setting Setting::parse(std::string_view assignment) {
    const size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) {
        throw InputError("expected NAME=VALUE, not '{}'", assignment);
    }
    return {lowercase(trim(with_plain_spaces(assignment.substr(0, equals)))),
            std::string(assignment.substr(equals + 1))};
}

std::vector<Setting> Preset::settings_at(Tier tier) const {
    std::vector<Setting> all = settings;
    for (const Tier table : {Tier::large, tier}) {
        if (tier != Tier::cpu && gpu_settings.contains(table)) {
            all.insert(all.end(), gpu_settings.at(table).begin(), gpu_settings.at(table).end());
        }
    }
    return all;
}

Preset Preset::parse(std::string_view name, std::string_view text) {
    toml::table table;
    try {
        table = toml::parse(with_plain_spaces_around_values(text), name);
    } catch (const toml::parse_error& error) {
        throw InputError("{}:{}: {}", name, error.source().begin.line, error.description());
    }
    if (const toml::node* format = table.get("format")) {
        if (const int version = expect<int>(*format, "format must be a whole number"); version > format_version) {
            refuse(*format,
                   fmt::format("this preset has format {}, and this release reads up to {}. Upgrade Kernelarium",
                               version, format_version));
        }
    }
    Preset preset;
    for (const auto& [key, node] : table) {
        read_entry(preset, lowercase(key.str()), node);
    }
    if (preset.simulation.empty()) {
        throw InputError("{} is not a preset: it has no line such as simulation = \"particles\"", name);
    }
    return preset;
}

Preset Preset::load(const Path& path) {
    if (is_scene_file(path)) {
        return parse(path.string(), StateReader(path, part_name).text(part_name));
    }
    const bool is_picture = extension_of(path) == ".png";
    const std::string text = is_picture ? read_png_preset(path) : read_file(path, max_preset_bytes);
    if (is_picture && text.empty()) {
        throw InputError("{} carries no preset. Screenshots do, unless an editor or a website has rewritten them",
                         path.string());
    }
    Preset preset = parse(path.string(), text);
    if (!preset.file.empty()) {
        preset.file = path.parent_path() / preset.file;
    }
    return preset;
}

bool is_scene_file(const Path& path) {
    return extension_of(path) == ".kscene";
}

bool is_preset_file(const Path& path) {
    return is_scene_file(path) || extension_of(path) == ".toml" ||
           (extension_of(path) == ".png" && !read_png_preset(path).empty());
}

std::string format_preset(const Preset& heading, const Parameters& params, Paths paths) {
    const auto quoted_path = [paths](const Path& path) {
        return toml_string(paths == Paths::names_only || path.empty() ? path.filename()
                                                                      : std::filesystem::absolute(path));
    };
    std::string text = fmt::format("format = {}\nsimulation = {}\nseed = {}\n", Preset::format_version,
                                   toml_string(heading.simulation), heading.seed.value_or(1));
    if (!heading.sketch.empty()) {
        text +=
            fmt::format("sketch = {}\n",
                        toml_string(paths == Paths::full ? heading.sketch : Path(heading.sketch).filename().string()));
    }
    if (!heading.file.empty()) {
        text += fmt::format("file = {}\n", quoted_path(heading.file));
    }
    text += "\n[parameters]\n";
    for (const Parameter& parameter : params.schema()) {
        text += fmt::format("{} = {}\n", parameter.name,
                            parameter.names_file ? quoted_path(params.text(parameter.name))
                                                 : as_toml(parameter, params.value(parameter.name)));
    }
    text += heading.view.empty() ? "" : "\n[view]\n";
    for (const auto& [name, number] : heading.view) {
        text += fmt::format("{} = {}\n", name, number);
    }
    return text;
}

std::string format_tier_table(const Parameters& params, const std::set<std::string>& names) {
    std::string text = fmt::format("\n[{}]\n", key_of(params.tier()));
    for (const std::string& name : names) {
        text += fmt::format("{} = {}\n", name, as_toml(params.describe(name), params.value(name)));
    }
    return text;
}

const std::vector<BuiltInPreset>& built_in_presets() {
    static const std::vector<BuiltInPreset> presets = [] {
        std::vector<BuiltInPreset> found;
        for (const auto& [path, text] : assets()) {
            if (path.starts_with("assets/presets/") && path.ends_with(".toml")) {
                found.push_back({Path(path).stem(), Preset::parse(path, text)});
            }
        }
        return found;
    }();
    return presets;
}

} // namespace kernelarium
