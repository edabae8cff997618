#include "engine/gpu/compute/program_cache.hpp"

#include "engine/core/error.hpp"
#include "engine/core/progress.hpp"
#include "engine/core/text.hpp"

#include <zlib.h>

#include <future>
#include <regex>
#include <unordered_map>

namespace kernelarium {

namespace {

constexpr size_t max_cache_file_bytes = 256 << 20;
constexpr size_t checksum_length = 8;

std::string checksum(std::string_view bytes) {
    return fmt::format("{:08x}", crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

/// "kernels/life/life.cl:12" for a line of the whole source, by the last #line mark above it.
std::string original_place(const std::vector<std::string_view>& lines, size_t number) {
    for (size_t mark = std::min(number, lines.size() + 1) - 1; mark > 0; --mark) {
        if (const auto words = split(lines[mark - 1], '"'); words.size() == 3 && words[0].starts_with("#line ")) {
            return fmt::format("{}:{}", words[1],
                               parse_number<size_t>(words[0].substr(6)).value_or(1) + number - mark - 1);
        }
    }
    return fmt::format("generated source:{}", number);
}

/// NVIDIA's compiler ignores #line in its messages, and counts through the whole source as <kernel>.
std::string with_original_places(std::string log, std::string_view source) {
    const std::regex place("<kernel>:([1-9][0-9]{0,8})");
    const auto lines = split(source, '\n');
    std::string result;
    for (std::smatch match; std::regex_search(log, match, place); log = match.suffix()) {
        result += match.prefix().str() + original_place(lines, std::stoul(match[1]));
    }
    return result + log;
}

} // namespace

struct ProgramCache::Builds {
    std::mutex guard;
    std::unordered_map<std::string, std::shared_future<cl::Program>> by_key;
};

ProgramCache::ProgramCache(const DeviceInfo& device, cl::Context context, const Path& folder)
    : device_(device), context_(std::move(context)), folder_(folder.empty() ? folder : folder / "programs"),
      builds_(std::make_unique<Builds>()) {}

ProgramCache::~ProgramCache() = default;

cl::Program ProgramCache::build(const std::string& name, const std::string& source, const std::string& options,
                                Keep keep) {
    const std::string key =
        fmt::format("{}\n{}\n{}\n{}\n{}", device_.platform_name, device_.name, device_.driver, options, source);
    const auto obtain = [=, this] {
        cl::Program program = load(key, options);
        if (program() == nullptr) {
            program = compile(name, source, options);
            if (keep == Keep::on_disk) {
                store(key, program);
            }
        }
        return program;
    };

    std::unique_lock lock(builds_->guard);
    if (!builds_->by_key.contains(key)) {
        builds_->by_key[key] = std::async(std::launch::async, obtain);
    }
    const std::shared_future<cl::Program> program = builds_->by_key.at(key);
    lock.unlock();
    while (program.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
        checkpoint("Compiling " + name);
    }
    try {
        return program.get();
    } catch (...) {
        lock.lock();
        builds_->by_key.erase(key); // The cause may pass, as a full disk does.
        throw;
    }
}

// A file holds the whole key, the checksum of the binary, and the binary: drivers crash on a damaged one.
Path ProgramCache::file_for(const std::string& key) const {
    return folder_ / fmt::format("{:016x}.bin", std::hash<std::string>{}(key));
}

cl::Program ProgramCache::load(const std::string& key, const std::string& options) const {
    if (folder_.empty()) {
        return {};
    }
    try {
        const std::string file = read_file(file_for(key), max_cache_file_bytes);
        const auto binary = std::string_view(file).substr(std::min(key.size() + checksum_length, file.size()));
        if (!file.starts_with(key + checksum(binary))) {
            return {};
        }
        cl::Program program(context_, {device_.handle}, {{binary.begin(), binary.end()}});
        program.build(options.c_str());
        return program;
    } catch (const std::exception&) {
        return {}; // Missing or stale: the source is compiled instead.
    }
}

void ProgramCache::store(const std::string& key, const cl::Program& program) const {
    if (folder_.empty()) {
        return;
    }
    try {
        std::filesystem::create_directories(folder_);
        const auto binaries = program.getInfo<CL_PROGRAM_BINARIES>();
        const std::string binary(binaries.at(0).begin(), binaries.at(0).end());
        write_file(file_for(key), key + checksum(binary) + binary);
    } catch (const std::exception&) {
        return; // A read-only home costs only the next start's time.
    }
}

cl::Program ProgramCache::compile(const std::string& name, const std::string& source, const std::string& options) {
    cl::Program program(context_, source);
    try {
        program.build(options.c_str());
    } catch (const cl::Error&) {
        throw Error("{} does not build on {}:\n{}", name, device_.name,
                    trim(with_original_places(program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device_.handle), source)));
    }
    ++compilations_;
    return program;
}

} // namespace kernelarium
