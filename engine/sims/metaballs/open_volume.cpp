#include "engine/sims/metaballs/open_volume.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace kernelarium::metaballs {

namespace {

/// Reads "256x256x128", or the same with commas or spaces.
std::optional<glm::i64vec3> parse_size(std::string_view text) {
    std::string spaced = lowercase(text);
    std::ranges::replace_if(
        spaced, [](char letter) { return letter == 'x' || letter == ','; }, ' ');
    auto words = split(spaced, ' ');
    std::erase(words, "");
    glm::i64vec3 size;
    for (int axis = 0; axis < 3; ++axis) {
        const auto number = words.size() == 3 ? parse_number<int64_t>(words[axis]) : std::nullopt;
        if (!number) {
            return std::nullopt;
        }
        size[axis] = *number;
    }
    return size;
}

/// The pieces of a name such as "Bonsai_256x256x256_uint8.raw", in lower case.
std::vector<std::string> words_in_name(const Path& path) {
    std::string name = lowercase(path.stem().string());
    std::ranges::replace_if(
        name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, ' ');
    const auto words = split(name, ' ');
    return {words.begin(), words.end()};
}

glm::i64vec3 raw_size(const Path& path, const Parameters& params) {
    if (const std::string& stated = params.text("raw_size"); !stated.empty()) {
        if (const auto size = parse_size(stated)) {
            return *size;
        }
        throw InputError("raw_size must be three numbers such as 256x256x128, not '{}'", stated);
    }
    for (const std::string& word : words_in_name(path)) {
        if (const auto size = parse_size(word)) {
            return *size;
        }
    }
    throw InputError(
        "{} does not say its size. Open its .nhdr or .mhd header, name it like head_256x256x128_uint16.raw, "
        "or give --set raw_size=256x256x128 --set raw_type=uint16",
        path.string());
}

/// The choices of raw_type are "named" and then the sample types, in their order.
SampleType raw_type(const Path& path, const Parameters& params) {
    if (const int stated = params.choice_index("raw_type"); stated > 0) {
        return static_cast<SampleType>(stated - 1);
    }
    const auto& choices = params.describe("raw_type").choices;
    const std::vector<std::string> types(choices.begin() + 1, choices.end());
    const auto words = words_in_name(path);
    const auto named = std::ranges::find_first_of(types, words);
    if (named == types.end()) {
        throw InputError("{} does not say the type of its samples. Put it in the name, or give --set raw_type= with {}",
                         path.string(), list_alternatives(types));
    }
    return static_cast<SampleType>(named - types.begin());
}

glm::dvec3 raw_spacing(const Parameters& params) {
    return std::get<glm::dvec3>(params.value("raw_spacing"));
}

VolumeLayout raw_layout(const Path& path, const Parameters& params) {
    return {.size = raw_size(path, params),
            .type = raw_type(path, params),
            .big_endian = params.text("raw_byte_order") == "big",
            .to_world = glm::scale(glm::dmat4(1), raw_spacing(params))};
}

Document with_header(const Path& path, Volume volume, const Parameters& params) {
    if (!volume.has_spacing) {
        volume.to_world = glm::scale(volume.to_world, raw_spacing(params));
    }
    return std::make_shared<OpenVolume>(OpenVolume{path, std::nullopt, std::move(volume), raw_spacing(params)});
}

} // namespace

Document open_volume(const Path& path, const Parameters& params) {
    const std::string extension = extension_of(path);
    if (extension == ".nrrd" || extension == ".nhdr") {
        return with_header(path, read_nrrd(path), params);
    }
    if (extension == ".mha" || extension == ".mhd") {
        return with_header(path, read_metaimage(path), params);
    }
    if (extension != ".raw" && params.text("raw_size").empty()) {
        throw InputError("{} is not a volume that can be opened: .nrrd, .nhdr, .mha, .mhd or .raw. If it holds bare "
                         "samples, give raw_size and raw_type",
                         path.string());
    }
    const VolumeLayout layout = raw_layout(path, params);
    return std::make_shared<OpenVolume>(OpenVolume{path, layout, read_raw_volume(path, layout)});
}

void fit_to_volume(const std::any& document, Parameters& params) {
    const auto& open = std::any_cast<const Document&>(document);
    params.set("source", "volume");
    params.set("iso", open->suggested_iso);
    params.set_slider("iso", open->histogram.range);
}

void require_applicable_to_volume(const std::any& document, const Parameters& params, std::string_view name) {
    const auto& open = std::any_cast<const Document&>(document);
    if (open->path.empty() || params.text("source") != "volume" || params.value(name) == params.default_value(name)) {
        return;
    }
    if (name == "export_resolution") {
        throw InputError("export_resolution is for balls. A volume is exported from all its samples");
    }
    if (name.starts_with("raw_") && !open->raw_layout && (name != "raw_spacing" || open->volume.has_spacing)) {
        throw InputError("{} cannot apply, because the header of {} says that itself. Correct the header instead", name,
                         open->path.string());
    }
}

std::vector<Path> files_behind_volume(const std::any& document) {
    return {std::any_cast<const Document&>(document)->volume.data_file};
}

Document as_described(const Document& document, const Parameters& params) {
    const bool differs = document->raw_layout
                             ? *document->raw_layout != raw_layout(document->path, params)
                             : !document->volume.has_spacing && document->given_spacing != raw_spacing(params);
    return differs ? open_volume(document->path, params) : document;
}

Document built_in_volume(int side) {
    constexpr double half_width = 36; // In Bohr radii.
    const double step = 2 * half_width / (side - 1);
    Volume volume{.size = glm::ivec3(side),
                  .type = SampleType::float32,
                  .to_world = glm::scale(glm::translate(glm::dmat4(1), glm::dvec3(-half_width)), glm::dvec3(step))};
    volume.samples.resize(volume.count() * sizeof(float));
    const std::span samples(reinterpret_cast<float*>(volume.samples.data()), volume.count());
    for (size_t i = 0; i < samples.size(); ++i) {
        const glm::vec3 at(glm::dvec3(i % side, i / side % side, i / side / side) * step - half_width);
        const float radius = glm::length(at);
        const float amplitude = at.z * (5 * at.z * at.z - 3 * radius * radius) * std::exp(-radius / 4);
        samples[i] = amplitude * amplitude;
    }
    const float peak = std::ranges::max(samples);
    std::ranges::transform(samples, samples.begin(), [peak](float density) { return density / peak; });
    return std::make_shared<OpenVolume>(OpenVolume{.volume = std::move(volume)});
}

} // namespace kernelarium::metaballs
