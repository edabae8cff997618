// NRRD: lines of "name: value", then a blank line and the samples, unless the header names a file for them.

#include "engine/formats/volume/header_fields.hpp"
#include "engine/formats/volume/volume_file.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <cmath>

namespace kernelarium {

namespace {

constexpr int64_t max_dimensions = 16;

/// Any other name is a slip, and ignoring it could misplace the samples.
constexpr std::string_view known_fields =
    "axismaxs axismins blocksize byteskip centerings centers content datafile dimension encoding endian kinds labels "
    "lineskip max measurementframe min number oldmax oldmin sampleunits sizes space spacedimension spacedirections "
    "spaceorigin spaceunits spacings thicknesses type units";

/// The other kinds of axis list the parts of a colour, a vector or a tensor.
constexpr std::string_view free_kinds = "??? none domain space time";

bool is_among(std::string_view word, std::string_view list, char separator = ' ') {
    return std::ranges::count(split(list, separator), word) > 0;
}

HeaderFields read_nrrd_fields(const Path& path, HeaderLines& lines) {
    std::string_view line;
    if (!lines.next(line) || !line.starts_with("NRRD")) {
        throw InputError("{} is not a NRRD file: it does not start with NRRD", path.string());
    }
    HeaderFields fields(path);
    const bool is_detached = extension_of(path) == ".nhdr"; // Then a blank line cannot be the start of the data.
    while (lines.next(line) && (!line.empty() || is_detached)) {
        if (line.empty() || line.starts_with('#') || line.find(":=") < line.find(": ")) {
            continue; // A comment, or a program's own key:=value.
        }
        const std::string_view name = line.substr(0, line.find(':'));
        if (name == line || !is_among(HeaderFields::key_of(name), known_fields) || fields.find({name}) != nullptr) {
            throw InputError("the header of {} has a field that is unknown or repeated: '{}'", path.string(),
                             line.substr(0, 80));
        }
        const std::string_view value = trim(line.substr(name.size() + 1));
        if (HeaderFields::key_of(name) == "datafile") {
            require_one_data_file(path, value);
        }
        fields.set(name, value);
    }
    return fields;
}

SampleType sample_type(const HeaderFields& fields) {
    using enum SampleType;
    static const std::map<SampleType, std::string_view> spellings{
        {uint8, "uint8, uint8_t, uchar, unsigned char"},
        {int8, "int8, int8_t, signed char"},
        {uint16, "uint16, uint16_t, ushort, unsigned short, unsigned short int"},
        {int16, "int16, int16_t, short, short int, signed short, signed short int"},
        {uint32, "uint32, uint32_t, uint, unsigned int"},
        {int32, "int32, int32_t, int, signed int"},
        {float32, "float"},
        {float64, "double"},
    };
    for (const auto& [type, names] : spellings) {
        if (is_among(lowercase(fields.text("type")), names, ',')) {
            return type;
        }
    }
    refuse_sample_type(fields.path(), fields.text("type"));
}

/// Reads "(1,0,0) none (0,0,2)", with NaN for each that is none or left out. A fourth number is a time, and is dropped.
std::vector<glm::dvec3> vectors(const HeaderFields& fields, std::string_view name, size_t count) {
    std::vector<glm::dvec3> found(count, glm::dvec3(NAN));
    if (fields.find({name}) == nullptr) {
        return found;
    }
    const std::string text = lowercase(fields.text(name));
    const std::string expected = fmt::format("{} of (x,y,z) or none", count);
    std::string_view rest = text;
    for (glm::dvec3& vector : found) {
        if (rest.starts_with("none")) {
            rest = trim(rest.substr(4));
            continue;
        }
        const size_t end = rest.find(')');
        if (!rest.starts_with('(') || end == std::string_view::npos) {
            fields.refuse({name}, expected);
        }
        const auto parts = split(rest.substr(1, end - 1), ',');
        for (int axis = 0; axis < 3; ++axis) {
            const auto number =
                parts.size() == 3 || parts.size() == 4 ? parse_number<double>(parts[axis]) : std::nullopt;
            if (!number) {
                fields.refuse({name}, expected);
            }
            vector[axis] = *number;
        }
        rest = trim(rest.substr(end + 1));
    }
    if (!rest.empty()) {
        fields.refuse({name}, expected);
    }
    return found;
}

std::vector<std::string> axis_words(const HeaderFields& fields, HeaderFields::Names names, size_t count) {
    std::vector<std::string> words =
        fields.find(names) != nullptr ? fields.words(names) : std::vector<std::string>(count, "none");
    if (words.size() != count) {
        fields.refuse(names, fmt::format("{} words", count));
    }
    return words;
}

/// Some programs add an axis of length one, for a single channel or a single moment.
std::vector<size_t> spatial_axes(const HeaderFields& fields, const std::vector<int64_t>& sizes) {
    const auto kinds = axis_words(fields, {"kinds"}, sizes.size());
    std::vector<size_t> axes;
    for (size_t axis = 0; axis < sizes.size(); ++axis) {
        if (sizes[axis] > 1 && !is_among(kinds[axis], free_kinds)) {
            throw InputError("{} has {} numbers in each sample, of the kind {}. A surface needs one",
                             fields.path().string(), sizes[axis], kinds[axis]);
        }
        if (sizes[axis] != 1 || sizes.size() <= 3) {
            axes.push_back(axis);
        }
    }
    if (axes.size() != 3) {
        throw InputError("{} has {} dimensions. A volume has 3", fields.path().string(), axes.size());
    }
    return axes;
}

/// NaN stands for whatever a header leaves out.
double or_else(double value, double otherwise) {
    return std::isnan(value) ? otherwise : value;
}

void place_samples(const HeaderFields& fields, VolumeLayout& layout) {
    const int64_t dimensions = fields.required_integers("dimension", 1)[0];
    if (dimensions < 1 || dimensions > max_dimensions) {
        fields.refuse({"dimension"}, "3");
    }
    const auto sizes = fields.required_integers("sizes", dimensions);
    const std::vector<double> left_out(dimensions, NAN);
    const auto spacings = fields.numbers({"spacings"}, left_out);
    const auto lows = fields.numbers({"axis mins"}, left_out);
    const auto highs = fields.numbers({"axis maxs"}, left_out);
    const auto centres = axis_words(fields, {"centers", "centerings"}, dimensions);
    const auto directions = vectors(fields, "space directions", dimensions);
    const glm::dvec3 origin = vectors(fields, "space origin", 1)[0];
    if (!std::ranges::all_of(centres, [](const std::string& word) { return is_among(word, "cell node none ???"); })) {
        fields.refuse({"centers", "centerings"}, "cell, node or none for each axis");
    }

    layout.has_spacing = false;
    for (int i = 0; const size_t axis : spatial_axes(fields, sizes)) {
        layout.size[i] = sizes[axis];
        layout.has_spacing |=
            !std::isnan(or_else(directions[axis].x, or_else(spacings[axis], highs[axis] - lows[axis])));
        if (!std::isnan(directions[axis].x)) {
            layout.to_world[i] = {directions[axis], 0};
            layout.to_world[3][i] = or_else(origin[i], 0);
        } else { // An axis runs from the first sample to the last if they are nodes, and half a step further if cells.
            const double inset = centres[axis] == "cell" ? 0.5 : 0;
            const double steps = static_cast<double>(sizes[axis]) - 1 + 2 * inset;
            const double spacing = or_else(spacings[axis], or_else((highs[axis] - lows[axis]) / steps, 1));
            layout.to_world[i][i] = spacing;
            layout.to_world[3][i] = or_else(origin[i], or_else(lows[axis] + inset * spacing, 0));
        }
        ++i;
    }
}

/// The first that is a length.
std::optional<double> metres_per_unit(const HeaderFields& fields) {
    static const std::map<double, std::string_view> spellings{
        {1, "m meter meters metre metres"},
        {1e-2, "cm centimeter centimeters centimetre centimetres"},
        {1e-3, "mm millimeter millimeters millimetre millimetres"},
        {1e-6, "um µm μm micron microns micrometer micrometers micrometre micrometres"},
        {1e-9, "nm nanometer nanometers nanometre nanometres"},
        {1e3, "km"}};
    for (std::string word : fields.words({"space units", "units"})) {
        std::erase(word, '"');
        for (const auto& [metres, names] : spellings) {
            if (is_among(word, names)) {
                return metres;
            }
        }
    }
    return std::nullopt;
}

void choose_frame(const HeaderFields& fields, VolumeLayout& layout) {
    const std::string space = fields.find({"space"}) != nullptr ? lowercase(fields.text("space")) : "";
    const auto is_named = [&](std::string_view letters, std::string_view words) {
        return space.starts_with(letters) || space.starts_with(words);
    };
    if (is_named("las", "left-anterior")) { // Programs that read meshes know only the other two.
        layout.to_world = glm::scale(glm::dmat4(1), {-1, 1, 1}) * layout.to_world;
    }
    if (is_named("las", "left-anterior") || is_named("ras", "right-anterior")) {
        layout.frame.space = "RAS";
    } else if (is_named("lps", "left-posterior")) {
        layout.frame.space = "LPS";
    }
    const bool is_medical = !layout.frame.space.empty() || space.starts_with("scanner");
    layout.frame.metres_per_unit = metres_per_unit(fields).value_or(is_medical && layout.has_spacing ? 1e-3 : 1);
}

bool is_big_endian(const HeaderFields& fields) {
    const std::string order = lowercase(fields.text("endian"));
    if (order != "little" && order != "big") {
        fields.refuse({"endian"}, "little or big");
    }
    return order == "big";
}

Payload payload_of(const HeaderFields& fields, size_t header_end) {
    const Path& path = fields.path();
    const std::string encoding = lowercase(fields.text("encoding"));
    if (!is_among(encoding, "raw gzip gz")) {
        throw InputError("{} has the encoding {}. Save it as raw or gzip", path.string(), encoding);
    }
    const int64_t skipped_lines = fields.integer("line skip", 0);
    const int64_t skipped_bytes = fields.integer("byte skip", 0);
    if (skipped_lines < 0 || skipped_bytes < Payload::at_the_end) {
        fields.refuse({skipped_lines < 0 ? "line skip" : "byte skip"}, "a count");
    }
    const Path file = fields.find({"data file"}) != nullptr ? data_file_beside(path, fields.text("data file")) : path;
    return {file, file == path ? header_end : 0, static_cast<size_t>(skipped_lines), skipped_bytes, encoding != "raw"};
}

} // namespace

Volume read_nrrd(const Path& path) {
    HeaderLines lines(path);
    const HeaderFields fields = read_nrrd_fields(path, lines);
    const Payload payload = payload_of(fields, lines.offset());
    VolumeLayout layout{.type = sample_type(fields)};
    layout.big_endian = bytes_of(layout.type) > 1 && is_big_endian(fields);
    place_samples(fields, layout);
    choose_frame(fields, layout);
    return read_samples(path, layout, payload);
}

} // namespace kernelarium
