// ITK's MetaImage: lines of "Name = value" or "Name: value", of which ElementDataFile is the last.

#include "engine/formats/volume/header_fields.hpp"
#include "engine/formats/volume/volume_file.hpp"

namespace kernelarium {

namespace {

HeaderFields read_fields(const Path& path, HeaderLines& lines) {
    HeaderFields fields(path);
    for (std::string_view line; fields.find({"ElementDataFile"}) == nullptr && lines.next(line);) {
        if (const size_t sign = line.find_first_of("=:"); sign != std::string_view::npos) {
            fields.set(line.substr(0, sign), line.substr(sign + (line.substr(sign).starts_with(":=") ? 2 : 1)));
        } else if (const size_t blank = line.find_first_of(" \t"); blank != std::string_view::npos) {
            fields.set(line.substr(0, blank), line.substr(blank));
        }
    }
    return fields;
}

SampleType sample_type(const Path& path, const std::string& name) {
    using enum SampleType;
    static const std::map<std::string, SampleType> types{
        {"MET_UCHAR", uint8},   {"MET_CHAR", int8},      {"MET_USHORT", uint16}, {"MET_SHORT", int16},
        {"MET_UINT", uint32},   {"MET_INT", int32},      {"MET_ULONG", uint32},  {"MET_LONG", int32},
        {"MET_FLOAT", float32}, {"MET_DOUBLE", float64},
    };
    if (!types.contains(uppercase(name))) {
        refuse_sample_type(path, name);
    }
    return types.at(uppercase(name));
}

VolumeLayout layout_of(const Path& path, const HeaderFields& header) {
    if (const int64_t dimensions = header.integer("NDims", 3); dimensions != 3) {
        throw InputError("{} has {} dimensions. A volume has 3", path.string(), dimensions);
    }
    if (const int64_t channels = header.integer("ElementNumberOfChannels", 1); channels != 1) {
        throw InputError("{} has {} numbers in each sample. A surface needs one", path.string(), channels);
    }
    const auto size = header.required_integers("DimSize", 3);
    const auto spacing = header.numbers<double>({"ElementSpacing", "ElementSize"}, {1, 1, 1});
    const auto origin = header.numbers<double>({"Offset", "Origin", "Position"}, {0, 0, 0});
    const auto axes =
        header.numbers<double>({"TransformMatrix", "Orientation", "Rotation"}, {1, 0, 0, 0, 1, 0, 0, 0, 1});

    VolumeLayout layout{.size = {size[0], size[1], size[2]},
                        .type = sample_type(path, header.text("ElementType")),
                        .big_endian = header.flag({"BinaryDataByteOrderMSB", "ElementByteOrderMSB"}, false),
                        .frame = {.space = "LPS"}, // ITK's conventions.
                        .has_spacing = header.find({"ElementSpacing", "ElementSize"}) != nullptr};
    layout.frame.metres_per_unit = layout.has_spacing ? 1e-3 : 1;
    for (int axis = 0; axis < 3; ++axis) { // The matrix lists each axis's direction in turn.
        layout.to_world[axis] = glm::dvec4(axes[3 * axis], axes[3 * axis + 1], axes[3 * axis + 2], 0) * spacing[axis];
        layout.to_world[3][axis] = origin[axis];
    }
    return layout;
}

Payload payload_of(const Path& path, const HeaderFields& header, size_t header_end) {
    if (!header.flag({"BinaryData"}, true)) {
        throw InputError("{} holds its samples as text. Save it with BinaryData = True", path.string());
    }
    const std::string& file = header.text("ElementDataFile");
    require_one_data_file(path, file);
    const bool is_local = lowercase(file) == "local";
    const int64_t header_size = header.integer("HeaderSize", 0);
    const bool compressed = header.flag({"CompressedData"}, false);
    return {.file = is_local ? path : data_file_beside(path, file),
            .offset = header_size > 0 ? header_size : (is_local ? header_end : 0),
            .skipped_bytes = header_size < 0 && !compressed ? Payload::at_the_end : 0,
            .compressed = compressed};
}

} // namespace

Volume read_metaimage(const Path& path) {
    HeaderLines lines(path);
    const HeaderFields header = read_fields(path, lines);
    const VolumeLayout layout = layout_of(path, header);
    return read_samples(path, layout, payload_of(path, header, lines.offset()));
}

} // namespace kernelarium
