#include "engine/timing/growing_file.hpp"

#include "engine/core/clock.hpp"
#include "engine/core/error.hpp"

#include <cstring>

namespace kernelarium {

namespace {

constexpr double seconds_between_flushes = 0.2;

} // namespace

GrowingFile::GrowingFile(Path path, std::string_view opening)
    : path_(std::move(path)), stream_(open_for_writing(path_)), waiting_(opening) {
    flush();
}

void GrowingFile::add(std::string_view entry) {
    waiting_ += entry;
    if (now() - flushed_at_ > seconds_between_flushes) {
        flush();
    }
}

void GrowingFile::flush() {
    if (!(stream_ << waiting_).flush()) {
        throw Error("cannot write {}: {}", path_.string(), std::strerror(errno));
    }
    waiting_.clear();
    flushed_at_ = now();
}

} // namespace kernelarium
