#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace kernelarium {

/// A failure that the user is told about: the message names the cause and, where there is one, the remedy.
class Error : public std::runtime_error {
public:
    template <typename... Args>
    explicit Error(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Wrong usage or a refused input. The program exits with 2 instead of 1.
class InputError : public Error {
public:
    using Error::Error;
};

/// The device has no room for something.
class OutOfDeviceMemory : public InputError {
public:
    using InputError::InputError;
};

} // namespace kernelarium
