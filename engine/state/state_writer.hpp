#pragma once

#include "engine/formats/archive/zip_file.hpp"
#include "engine/gpu/compute/device.hpp"

namespace kernelarium {

/// Gathers a scene's state as named arrays of numbers. Gathering is quick and writing is not, so another thread may
/// write while the scene goes on. Users store the parts, so a name must keep its meaning and its layout.
class StateWriter {
public:
    /// A recovery copy is written often, so it leaves out what nobody would miss.
    enum class Detail { everything, work_only };
    using Bytes = std::vector<std::byte>;

    StateWriter(Device& device, Detail detail) : device_(&device), detail_(detail) {}

    bool wants_everything() const { return detail_ == Detail::everything; }

    template <typename Array>
    static Bytes bytes_of(const Array& values) {
        const auto bytes = std::as_bytes(std::span(values));
        return {bytes.begin(), bytes.end()};
    }

    /// Each of these appends to the part of that name.
    void add_later(const std::string& name, std::function<Bytes()> make) { pieces_.push_back({name, std::move(make)}); }
    template <typename Array>
    void add_array(const std::string& name, const Array& values) {
        add_later(name, [bytes = bytes_of(values)]() mutable { return std::move(bytes); });
    }
    template <typename T>
    void add_value(const std::string& name, const T& value) {
        add_array(name, std::span(&value, 1));
    }
    template <typename T>
    void add_buffer(const std::string& name, const Buffer<T>& buffer) {
        add_bytes(name, buffer.template as<std::byte>());
    }

    /// Call it once, on the scene's thread, when everything has been added.
    void finish() { device_->finish(); }
    /// Then this once, on any thread. It needs neither the scene nor the device any more.
    void write(const Path& path);

private:
    struct Piece {
        std::string name;
        std::function<Bytes()> make;
    };

    void add_bytes(const std::string& name, const Buffer<std::byte>& buffer);

    Device* device_;
    Detail detail_;
    std::vector<Piece> pieces_;
};

} // namespace kernelarium
