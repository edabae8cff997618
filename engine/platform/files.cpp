#include "engine/platform/files.hpp"

#include "engine/core/error.hpp"
#include "engine/core/progress.hpp"
#include "engine/core/text.hpp"
#include "engine/platform/pending_file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>

namespace kernelarium {

namespace fs = std::filesystem;

namespace {

std::ios::openmode writing_mode(const Path& path) {
    return std::ios::out | std::ios::binary | (is_stream(path) ? std::ios::app : std::ios::trunc);
}

/// Passes a checkpoint after each megabyte, so that a small file is never cancelled.
class WatchedFile : public std::filebuf {
public:
    explicit WatchedFile(std::string activity) : activity_(std::move(activity)) {}

private:
    static constexpr std::streamsize stretch = 1 << 20;

    std::streamsize xsputn(const char* bytes, std::streamsize count) override {
        for (std::streamsize done = 0; done < count;) {
            const std::streamsize piece = std::min(count - done, stretch);
            if (std::filebuf::xsputn(bytes + done, piece) != piece) {
                return done;
            }
            done += piece;
            unreported_ += piece;
            if (unreported_ >= stretch) {
                unreported_ = 0;
                checkpoint(activity_);
            }
        }
        return count;
    }

    std::string activity_;
    std::streamsize unreported_ = 0;
};

void write_stream(const Path& destination, const Path& shown_as, const std::function<void(std::ostream&)>& write) {
    WatchedFile file(describe_writing(shown_as));
    std::ostream stream(&file);
    stream.exceptions(std::ios::badbit); // Without this it would swallow Cancelled, and carry on past a full disk.
    try {
        if (file.open(destination, writing_mode(destination)) != nullptr) {
            write(stream);
            if (stream.good() && file.close() != nullptr) {
                return;
            }
        }
    } catch (const std::ios::failure&) { // It has no useful text, and errno has.
    }
    throw Error("cannot write {}: {}", shown_as.string(), std::strerror(errno));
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
    return std::ofstream(path, writing_mode(path));
}

size_t size_of_file(const Path& path) {
    std::error_code error;
    const size_t size = fs::file_size(path, error);
    if (error) {
        throw InputError("cannot read {}: {}", path.string(), error.message());
    }
    return size;
}

std::ifstream open_for_reading(const Path& path) {
    size_of_file(path);
    std::ifstream stream(path, std::ios::binary);
    if (!stream) {
        throw InputError("cannot read {}: {}", path.string(), std::strerror(errno));
    }
    return stream;
}

std::string read_file(const Path& path, size_t max_bytes) {
    const size_t size = size_of_file(path);
    if (size > max_bytes) {
        throw InputError("{} holds {}, and the limit for this kind of file is {}", path.string(), describe_bytes(size),
                         describe_bytes(max_bytes));
    }
    std::string bytes(size, '\0');
    if (!open_for_reading(path).read(bytes.data(), static_cast<std::streamsize>(size))) {
        throw InputError("cannot read {}: {}", path.string(), std::strerror(errno));
    }
    return bytes;
}

void write_file(const Path& path, const std::function<void(std::ostream&)>& write) {
    if (is_stream(path)) {
        write_stream(path, path, write);
        return;
    }
    PendingFile file(path);
    write_stream(file.temporary(), path, write);
    file.commit();
}

void write_file(const Path& path, std::string_view bytes) {
    write_file(path, [bytes](std::ostream& stream) { stream << bytes; });
}

void write_with_folders(const Path& path, std::string_view bytes) {
    fs::create_directories(path.parent_path());
    write_file(path, bytes);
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

std::string identity_of(const Path& path) {
    if (struct stat file{}; stat(path.c_str(), &file) == 0) {
        return fmt::format("{}:{}", file.st_dev, file.st_ino);
    }
    const Path full = fs::weakly_canonical(fs::absolute(path));
    return fs::is_symlink(full) ? fs::weakly_canonical(full.parent_path() / fs::read_symlink(full)) : full;
}

Path unused_name(const Path& path) {
    Path name = path;
    for (int copy = 2; fs::exists(name); ++copy) {
        name = fmt::format("{}-{}", path.string(), copy);
    }
    return name;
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
