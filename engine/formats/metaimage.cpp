// ITK's MetaImage: lines of "Name = value", of which ElementDataFile is the last.

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/volume_file.hpp"

#include <algorithm>
#include <map>

namespace kernelarium {

namespace {

/// A field's usual name, then any others that it goes by.
using Names = std::initializer_list<std::string_view>;

class Header {
public:
    explicit Header(const Path& path) : path_(path) {
        HeaderLines lines(path);
        for (std::string_view line; !values_.contains("elementdatafile") && lines.next(line);) {
            if (const size_t sign = line.find('='); sign != std::string_view::npos) {
                values_[lowercase(trim(line.substr(0, sign)))] = trim(line.substr(sign + 1));
            }
        }
        end_ = lines.offset();
    }

    size_t end() const { return end_; }

    const std::string& text(std::string_view name) const {
        const std::string* value = find({name});
        if (value == nullptr) {
            throw InputError("{} is not a whole MetaImage header: it has no {}", path_.string(), name);
        }
        return *value;
    }

    bool flag(Names names, bool otherwise) const {
        const std::string* value = find(names);
        if (value == nullptr) {
            return otherwise;
        }
        const std::string word = lowercase(*value);
        if (word != "true" && word != "1" && word != "false" && word != "0") {
            throw InputError("{}: {} must be True or False, not '{}'", path_.string(), *names.begin(), *value);
        }
        return word == "true" || word == "1";
    }

    /// As many as there are in `otherwise`.
    template <typename Number>
    std::vector<Number> numbers(Names names, const std::vector<Number>& otherwise) const {
        const std::string* value = find(names);
        if (value == nullptr) {
            return otherwise;
        }
        std::string spaced = *value;
        std::ranges::replace(spaced, '\t', ' ');
        auto words = split(spaced, ' ');
        std::erase(words, "");
        if (words.size() != otherwise.size() ||
            !std::ranges::all_of(words, [](std::string_view word) { return parse_number<Number>(word).has_value(); })) {
            throw InputError("{}: {} must be {} {}number{}, not '{}'", path_.string(), *names.begin(), otherwise.size(),
                             std::is_integral_v<Number> ? "whole " : "", otherwise.size() > 1 ? "s" : "", *value);
        }
        std::vector<Number> parsed(words.size());
        std::ranges::transform(words, parsed.begin(),
                               [](std::string_view word) { return *parse_number<Number>(word); });
        return parsed;
    }

    int64_t integer(std::string_view name, int64_t otherwise) const { return numbers<int64_t>({name}, {otherwise})[0]; }

private:
    const std::string* find(Names names) const {
        for (const std::string_view name : names) {
            if (const auto found = values_.find(lowercase(name)); found != values_.end()) {
                return &found->second;
            }
        }
        return nullptr;
    }

    Path path_;
    std::map<std::string, std::string> values_;
    size_t end_ = 0;
};

SampleType sample_type(const Path& path, const std::string& name) {
    using enum SampleType;
    static const std::map<std::string, SampleType> types{
        {"MET_UCHAR", uint8},   {"MET_CHAR", int8},      {"MET_USHORT", uint16}, {"MET_SHORT", int16},
        {"MET_UINT", uint32},   {"MET_INT", int32},      {"MET_ULONG", uint32},  {"MET_LONG", int32},
        {"MET_FLOAT", float32}, {"MET_DOUBLE", float64},
    };
    if (!types.contains(uppercase(name))) {
        throw InputError("{} holds samples of type {}. Save it with 8, 16 or 32-bit integers, or with floats",
                         path.string(), name);
    }
    return types.at(uppercase(name));
}

VolumeLayout layout_of(const Path& path, const Header& header) {
    if (const int64_t dimensions = header.integer("NDims", 3); dimensions != 3) {
        throw InputError("{} has {} dimensions. A volume has 3", path.string(), dimensions);
    }
    if (const int64_t channels = header.integer("ElementNumberOfChannels", 1); channels != 1) {
        throw InputError("{} has {} numbers in each sample. A surface needs one", path.string(), channels);
    }
    header.text("DimSize"); // It has no default.
    const auto size = header.numbers<int64_t>({"DimSize"}, {0, 0, 0});
    const auto spacing = header.numbers<double>({"ElementSpacing", "ElementSize"}, {1, 1, 1});
    const auto origin = header.numbers<double>({"Offset", "Origin", "Position"}, {0, 0, 0});
    const auto axes =
        header.numbers<double>({"TransformMatrix", "Orientation", "Rotation"}, {1, 0, 0, 0, 1, 0, 0, 0, 1});

    VolumeLayout layout{.size = {size[0], size[1], size[2]},
                        .type = sample_type(path, header.text("ElementType")),
                        .big_endian = header.flag({"BinaryDataByteOrderMSB", "ElementByteOrderMSB"}, false)};
    for (int axis = 0; axis < 3; ++axis) { // The matrix lists each axis's direction in turn.
        layout.to_world[axis] = glm::dvec4(axes[3 * axis], axes[3 * axis + 1], axes[3 * axis + 2], 0) * spacing[axis];
        layout.to_world[3][axis] = origin[axis];
    }
    return layout;
}

Payload payload_of(const Path& path, const Header& header) {
    if (!header.flag({"BinaryData"}, true)) {
        throw InputError("{} holds its samples as text. Save it with BinaryData = True", path.string());
    }
    const std::string& file = header.text("ElementDataFile");
    if (file == "LIST" || file.starts_with("LIST ") || file.find('%') != std::string::npos) {
        throw InputError("{} spreads its samples over several files. Save it as one", path.string());
    }
    const bool is_local = lowercase(file) == "local";
    const int64_t header_size = header.integer("HeaderSize", 0);
    const bool compressed = header.flag({"CompressedData"}, false);
    return {.file = is_local ? path : data_file_beside(path, file),
            .offset = header_size > 0 ? header_size : (is_local ? header.end() : 0),
            .skipped_bytes = header_size < 0 && !compressed ? Payload::at_the_end : 0,
            .compressed = compressed};
}

} // namespace

Volume read_metaimage(const Path& path) {
    const Header header(path);
    const VolumeLayout layout = layout_of(path, header);
    return read_samples(path, layout, payload_of(path, header));
}

} // namespace kernelarium
