#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

namespace kernelarium {

using Path = std::filesystem::path;

/// These throw InputError for a file that cannot be read, for a folder, and for a pipe, which could block for ever.
size_t size_of_file(const Path& path);
std::ifstream open_for_reading(const Path& path);

/// The whole file. Throws InputError if it cannot be read or is longer than `max_bytes`.
std::string read_file(const Path& path, size_t max_bytes);

/// Writes under a temporary name and then renames, so that a failure leaves an earlier file whole.
/// The stream passes a checkpoint() now and then.
void write_file(const Path& path, const std::function<void(std::ostream&)>& write);
void write_file(const Path& path, std::string_view bytes);

/// The same, making its folder first if need be.
void write_with_folders(const Path& path, std::string_view bytes);

/// A pipe or a device, which must not be replaced. /dev/stdout is one even if the shell has sent it to a file.
bool is_stream(const Path& path);

/// For a file that must be readable while it grows. Use write_file() for any other.
std::ofstream open_for_writing(const Path& path);

/// Throws InputError if `path` could not be written, so that a long run is refused before it starts.
void require_writable(const Path& path);

/// Equal for two paths that lead to one file, through any links, whether or not it exists yet.
std::string identity_of(const Path& path);

/// `path`, or if that is taken, the first free one of `path`-2, `path`-3 and so on.
Path unused_name(const Path& path);

/// In lower case, with its dot: ".png".
std::string extension_of(const Path& path);

/// Where this user's disposable files go. Empty if there is no home folder.
Path cache_folder();
/// Likewise for those that should last.
Path data_folder();
/// Likewise for settings.
Path config_folder();

} // namespace kernelarium
