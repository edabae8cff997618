#include "engine/formats/archive/zip_file.hpp"

#include "engine/platform/input_file.hpp"
#include "engine/platform/pending_file.hpp"

#include <zip.h>

#include <memory>

namespace kernelarium {

namespace {

using Zip = std::unique_ptr<zip_t, decltype(&zip_discard)>;

std::string describe_zip_error(int code) {
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    std::string text = zip_error_strerror(&error);
    zip_error_fini(&error);
    return text;
}

/// `room` is how much of the file has not been read yet.
std::vector<std::byte> read_entry(zip_t* zip, const zip_stat_t& entry, const Path& path, size_t room) {
    const auto refuse = [&](std::string_view cause) {
        throw InputError("{} is damaged in its part {}: {}", path.string(), entry.name, cause);
    };
    if (entry.size > room) {
        refuse("that is said to be larger than the file");
    }
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(zip, entry.index, 0), zip_fclose);
    if (!file) {
        refuse(zip_strerror(zip));
    }
    constexpr size_t piece = 1 << 22;
    std::vector<std::byte> bytes(entry.size + 1); // The checksum is tested by reading past the end.
    size_t done = 0;
    for (zip_int64_t count = 1; count > 0; done += count) {
        reading_checkpoint(path, done, bytes.size());
        count = zip_fread(file.get(), bytes.data() + done, std::min(piece, bytes.size() - done));
        if (count < 0) {
            refuse(zip_file_strerror(file.get()));
        }
    }
    if (done != entry.size) {
        refuse("that has the wrong length");
    }
    bytes.pop_back();
    return bytes;
}

} // namespace

void write_zip(const Path& path, const ZipEntries& entries) {
    PendingFile file(path);
    int error = 0;
    Zip zip(zip_open(file.temporary().c_str(), ZIP_CREATE, &error), zip_discard);
    if (!zip) {
        throw Error("cannot write {}: {}", path.string(), describe_zip_error(error));
    }
    for (const auto& [name, bytes] : entries) {
        const zip_int64_t index =
            zip_file_add(zip.get(), name.c_str(), zip_source_buffer(zip.get(), bytes.data(), bytes.size(), 0), 0);
        if (index < 0 || zip_set_file_compression(zip.get(), index, ZIP_CM_STORE, 0) != 0) {
            throw Error("cannot write {}: {}", path.string(), zip_strerror(zip.get()));
        }
    }
    checkpoint(describe_writing(path));
    if (zip_close(zip.get()) != 0) {
        throw Error("cannot write {}: {}", path.string(), zip_strerror(zip.get()));
    }
    std::ignore = zip.release(); // Closing has freed it.
    file.commit();
}

ZipEntries read_zip(const Path& path, const std::function<bool(const std::string& name)>& is_wanted) {
    size_t room = size_of_file(path);
    std::string start(2, '\0');
    open_for_reading(path).read(start.data(), 2);
    int error = 0;
    const Zip zip(zip_open(path.c_str(), ZIP_RDONLY, &error), zip_discard);
    if (start != "PK") {
        throw InputError("{} is {}", path.string(), room == 0 ? "empty" : "damaged, or another kind of file");
    }
    if (!zip) {
        throw InputError("{} is cut short or damaged: {}", path.string(),
                         error == ZIP_ER_NOZIP ? "the list of parts at its end is missing" : describe_zip_error(error));
    }
    ZipEntries entries;
    zip_stat_t entry;
    for (zip_uint64_t index = 0; zip_stat_index(zip.get(), index, 0, &entry) == 0; ++index) {
        if (is_wanted(entry.name)) {
            entries[entry.name] = read_entry(zip.get(), entry, path, room);
            room -= entry.size;
        }
    }
    return entries;
}

} // namespace kernelarium
