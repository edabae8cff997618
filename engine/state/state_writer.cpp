#include "engine/state/state_writer.hpp"

#include "engine/core/progress.hpp"
#include "engine/state/state_reader.hpp"

#include <fmt/format.h>

namespace kernelarium {

// Reading across a GPU's bus would hold up the frames, and a copy within its memory does not.
void StateWriter::add_bytes(const std::string& name, const Buffer<std::byte>& buffer) {
    checkpoint("Gathering the scene");
    if (device_->info().kind != DeviceKind::discrete_gpu || buffer.empty() ||
        device_->bytes_free() < 2 * buffer.size()) {
        add_later(name, [bytes = device_->read(buffer)]() mutable { return std::move(bytes); });
        return;
    }
    const auto copy = device_->allocate<std::byte>(buffer.size());
    device_->copy(buffer, copy, buffer.size());
    add_later(name, [copy, context = device_->context(), handle = device_->info().handle] {
        Bytes bytes(copy.size());
        cl::CommandQueue(context, handle).enqueueReadBuffer(copy.memory(), CL_TRUE, 0, bytes.size(), bytes.data());
        return bytes;
    });
}

void StateWriter::write(const Path& path) {
    ZipEntries parts;
    for (Piece& piece : pieces_) {
        checkpoint("Gathering the scene");
        Bytes bytes = std::exchange(piece.make, nullptr)();
        if (Bytes& part = parts[piece.name]; part.empty()) {
            part = std::move(bytes);
        } else {
            part.insert(part.end(), bytes.begin(), bytes.end());
        }
    }
    std::string index = fmt::format("format {}\n", StateReader::format_version);
    for (const auto& [name, bytes] : parts) {
        index += name + '\n';
    }
    parts[StateReader::index_name] = bytes_of(index);
    write_zip(path, parts);
}

} // namespace kernelarium
