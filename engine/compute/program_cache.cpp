#include "engine/compute/program_cache.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <zlib.h>

namespace kernelarium {

namespace {

constexpr size_t max_cache_file_bytes = 256 << 20;
constexpr size_t checksum_length = 8;

std::string checksum(std::string_view bytes) {
    return fmt::format("{:08x}", crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

} // namespace

ProgramCache::ProgramCache(const DeviceInfo& device, cl::Context context, const Path& folder)
    : device_(device), context_(std::move(context)), folder_(folder.empty() ? folder : folder / "programs") {}

cl::Program ProgramCache::build(const std::string& name, const std::string& source, const std::string& options,
                                Keep keep) {
    const std::string key =
        fmt::format("{}\n{}\n{}\n{}\n{}", device_.platform_name, device_.name, device_.driver, options, source);
    if (const std::lock_guard lock(guard_); built_.contains(key)) {
        return built_.at(key);
    }
    cl::Program program = load(key, options);
    if (program() == nullptr) {
        program = compile(name, source, options);
        if (keep == Keep::on_disk) {
            store(key, program);
        }
    }
    const std::lock_guard lock(guard_);
    return built_[key] = program;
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
        throw Error("{} does not build on {}. Mend the line below, or try another device with --device:\n{}", name,
                    device_.name, trim(program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device_.handle)));
    }
    ++compilations_;
    return program;
}

} // namespace kernelarium
