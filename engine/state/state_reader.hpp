#pragma once

#include "engine/formats/archive/zip_file.hpp"
#include "engine/gpu/compute/device.hpp"

namespace kernelarium {

/// What a StateWriter wrote. Every call throws InputError if a part is missing or does not fit.
class StateReader {
public:
    static constexpr int format_version = 1;
    /// The part that gives the format's number, and lists the others.
    static constexpr const char* index_name = "index.txt";

    /// With a name, it reads only that part.
    explicit StateReader(Path path, const std::string& only = "");

    bool has(const std::string& name) const { return parts_.contains(name); }
    std::string_view text(const std::string& name) const;

    template <typename T>
    std::span<const T> array(const std::string& name) const {
        const std::string_view bytes = text(name);
        require(bytes.size() % sizeof(T) == 0, name);
        return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
    }
    template <typename T>
    std::span<const T> array(const std::string& name, size_t count) const {
        require(array<T>(name).size() == count, name);
        return array<T>(name);
    }
    template <typename T>
    T value(const std::string& name) const {
        return array<T>(name, 1).front();
    }
    /// For a number that sizes or addresses something.
    template <typename T>
    T value(const std::string& name, T low, T high) const {
        const T number = value<T>(name);
        require(number >= low && number <= high, name);
        return number;
    }
    template <typename T>
    void fill(Device& device, const std::string& name, const Buffer<T>& buffer) const {
        device.write(buffer, array<T>(name, buffer.size()));
    }

    /// Throws unless a part makes sense.
    void require(bool makes_sense, const std::string& name) const;

private:
    Path path_;
    ZipEntries parts_;
};

} // namespace kernelarium
