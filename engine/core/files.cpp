#include "engine/core/files.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <random>

namespace kernelarium {

namespace fs = std::filesystem;

namespace {

void write_stream(const Path& destination, const Path& shown_as, const std::function<void(std::ostream&)>& write) {
    std::ofstream stream = open_for_writing(destination);
    if (stream) {
        write(stream);
        stream.close();
    }
    if (!stream) {
        throw Error("cannot write {}: {}", shown_as.string(), std::strerror(errno));
    }
}

Path user_folder(const char* variable, const char* under_home) {
    if (const char* folder = std::getenv(variable); folder != nullptr && *folder != '\0') {
        return Path(folder) / "kernelarium";
    }
    const char* home = std::getenv("HOME");
    return home != nullptr ? Path(home) / under_home / "kernelarium" : Path();
}

} // namespace

bool is_stream(const Path& path) {
    return fs::is_other(path) || path == "/dev/stdout" || path == "/dev/stderr" || path.parent_path() == "/dev/fd";
}

std::ofstream open_for_writing(const Path& path) {
    return std::ofstream(path, is_stream(path) ? std::ios::binary | std::ios::app : std::ios::binary);
}

std::string read_file(const Path& path, size_t max_bytes) {
    std::error_code error;
    const auto size = fs::file_size(path, error);
    if (error) {
        throw InputError("cannot read {}: {}", path.string(), error.message());
    }
    if (size > max_bytes) {
        throw InputError("{} holds {}, and the limit for this kind of file is {}", path.string(), describe_bytes(size),
                         describe_bytes(max_bytes));
    }
    std::string bytes(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size))) {
        throw InputError("cannot read {}: {}", path.string(), std::strerror(errno));
    }
    return bytes;
}

void write_file(const Path& path, const std::function<void(std::ostream&)>& write) {
    if (is_stream(path)) {
        write_stream(path, path, write);
        return;
    }
    const Path target = fs::weakly_canonical(path); // Write through a link, not over it.
    const Path temporary = target.parent_path() / fmt::format(".kernelarium-{:08x}.tmp", std::random_device{}());
    try {
        write_stream(temporary, path, write);
        fs::rename(temporary, target);
    } catch (...) {
        std::error_code ignored;
        fs::remove(temporary, ignored);
        throw;
    }
}

void write_file(const Path& path, std::string_view bytes) {
    write_file(path, [bytes](std::ostream& stream) { stream << bytes; });
}

void require_writable(const Path& path) {
    if (fs::is_directory(path)) {
        throw InputError("cannot write {}: it is a folder", path.string());
    }
    const Path folder = fs::absolute(path).parent_path() / "";
    const bool allowed = (!fs::exists(path) || access(path.c_str(), W_OK) == 0) &&
                         (is_stream(path) || access(folder.c_str(), W_OK) == 0);
    if (!allowed) {
        throw InputError("cannot write {}: {}", path.string(), std::strerror(errno));
    }
}

std::string extension_of(const Path& path) {
    return lowercase(path.extension().string());
}

Path cache_folder() {
    return user_folder("XDG_CACHE_HOME", ".cache");
}

Path data_folder() {
    return user_folder("XDG_DATA_HOME", ".local/share");
}

Path config_folder() {
    return user_folder("XDG_CONFIG_HOME", ".config");
}

} // namespace kernelarium
