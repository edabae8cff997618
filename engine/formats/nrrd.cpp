// Teem parses the header's fields. The samples are read here, because Teem allocates whatever a header claims.

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/volume_file.hpp"

#include <teem/nrrd.h>

#include <cmath>
#include <map>
#include <memory>

namespace kernelarium {

namespace {

struct Header {
    std::string fields; ///< All but the data file's name, which would have Teem open it.
    Payload payload;
};

Header read_header(const Path& path) {
    HeaderLines lines(path);
    std::string_view line;
    if (!lines.next(line) || !line.starts_with("NRRD")) {
        throw InputError("{} is not a NRRD file: it does not start with NRRD", path.string());
    }
    Header header{std::string(line) + "\n", {path}};
    const bool is_detached = extension_of(path) == ".nhdr"; // Then a blank line cannot be the start of the data.
    while (lines.next(line) && (!line.empty() || is_detached)) {
        const std::string name = lowercase(line.substr(0, line.find(':')));
        if (name == "data file" || name == "datafile") {
            const std::string_view file = trim(line.substr(std::min(name.size() + 1, line.size())));
            if (file == "LIST" || file.starts_with("LIST ") ||
                (file.find('%') < file.find(' ') && split(file, ' ').size() >= 4)) {
                throw InputError("{} spreads its samples over several files. Save it as one", path.string());
            }
            header.payload.file = data_file_beside(path, file);
        } else if (!line.empty() && !line.starts_with('#') && line.find(":=") >= line.find(": ")) {
            header.fields.append(line).append(line.ends_with(':') ? " \n" : "\n");
        }
    }
    header.payload.offset = header.payload.file == path ? lines.offset() : 0;
    return header;
}

/// Teem reports a stack of calls, and the cause is in the last two.
std::string take_teem_error() {
    const std::unique_ptr<char, decltype(&std::free)> report(biffGetDone(NRRD), std::free);
    const auto calls = split(trim(report.get()), '\n');
    std::string cause;
    for (size_t i = std::max<size_t>(calls.size(), 2) - 2; i < calls.size(); ++i) {
        cause.append(cause.empty() ? "" : ": ").append(trim(calls[i].substr(calls[i].find(':') + 1)));
    }
    return cause;
}

SampleType sample_type(const Path& path, const Nrrd& nrrd) {
    using enum SampleType;
    static const std::map<int, SampleType> types{
        {nrrdTypeUChar, uint8}, {nrrdTypeChar, int8}, {nrrdTypeUShort, uint16}, {nrrdTypeShort, int16},
        {nrrdTypeUInt, uint32}, {nrrdTypeInt, int32}, {nrrdTypeFloat, float32}, {nrrdTypeDouble, float64},
    };
    if (!types.contains(nrrd.type)) {
        throw InputError("{} holds samples of type {}. Save it with 8, 16 or 32-bit integers, or with floats",
                         path.string(), airEnumStr(nrrdType, nrrd.type));
    }
    return types.at(nrrd.type);
}

/// Some programs add an axis of length one, for a single channel or a single moment.
std::vector<const NrrdAxisInfo*> spatial_axes(const Path& path, const Nrrd& nrrd) {
    std::vector<const NrrdAxisInfo*> axes;
    for (const NrrdAxisInfo& axis : std::span(nrrd.axis, nrrd.dim)) {
        if (axis.size > 1 && nrrdKindSize(axis.kind) > 0) {
            throw InputError("{} has {} numbers in each sample. A surface needs one", path.string(), axis.size);
        }
        if (axis.size > 1 || nrrd.dim <= 3) {
            axes.push_back(&axis);
        }
    }
    if (axes.size() != 3 || (nrrd.spaceDim > 0 && nrrd.spaceDim < 3)) {
        throw InputError("{} has {} dimensions. A volume has 3", path.string(),
                         axes.size() != 3 ? nrrd.dim : nrrd.spaceDim);
    }
    return axes;
}

/// Teem gives NaN for whatever a header leaves out.
double or_else(double value, double otherwise) {
    return std::isnan(value) ? otherwise : value;
}

VolumeLayout layout_of(const Path& path, const Nrrd& nrrd, const NrrdIoState& io) {
    VolumeLayout layout{.type = sample_type(path, nrrd), .big_endian = io.endian == airEndianBig};
    const auto axes = spatial_axes(path, nrrd);
    for (int i = 0; i < 3; ++i) {
        const NrrdAxisInfo& axis = *axes[i];
        layout.size[i] = static_cast<int64_t>(std::min<size_t>(axis.size, INT64_MAX));
        if (nrrd.spaceDim > 0 && !std::isnan(axis.spaceDirection[0])) {
            layout.to_world[i] = {axis.spaceDirection[0], axis.spaceDirection[1], axis.spaceDirection[2], 0};
            layout.to_world[3][i] = or_else(nrrd.spaceOrigin[i], 0);
        } else { // An axis runs from the first sample to the last if they are nodes, and half a step further if cells.
            const double inset = axis.center == nrrdCenterCell ? 0.5 : 0;
            const double steps = static_cast<double>(axis.size) - 1 + 2 * inset;
            const double spacing = or_else(axis.spacing, or_else((axis.max - axis.min) / steps, 1));
            layout.to_world[i][i] = spacing;
            layout.to_world[3][i] = or_else(nrrd.spaceOrigin[i], or_else(axis.min + inset * spacing, 0));
        }
    }
    return layout;
}

} // namespace

Volume read_nrrd(const Path& path) {
    Header header = read_header(path);
    const std::unique_ptr<Nrrd, decltype(&nrrdNuke)> nrrd(nrrdNew(), nrrdNuke);
    const std::unique_ptr<NrrdIoState, decltype(&nrrdIoStateNix)> io(nrrdIoStateNew(), nrrdIoStateNix);
    io->skipData = AIR_TRUE;
    if (nrrdStringRead(nrrd.get(), header.fields.c_str(), io.get()) != 0) {
        throw InputError("the header of {} is wrong: {}", path.string(), take_teem_error());
    }
    if (io->encoding != nrrdEncodingRaw && io->encoding != nrrdEncodingGzip) {
        throw InputError("{} has the encoding {}. Save it as raw or gzip", path.string(), io->encoding->name);
    }
    header.payload.skipped_lines = io->lineSkip;
    header.payload.skipped_bytes = std::max<int64_t>(io->byteSkip, Payload::at_the_end);
    header.payload.compressed = io->encoding == nrrdEncodingGzip;
    return read_samples(path, layout_of(path, *nrrd, *io), header.payload);
}

} // namespace kernelarium
