#pragma once

#include "engine/core/includes.hpp"
#include "engine/formats/array/npy.hpp"
#include "engine/sims/sketch/expression.hpp"
#include "engine/sims/sketch/kernel_signatures.hpp"

namespace kernelarium::sketch {

/// One of OpenCL C's numbers or vectors, such as float4.
struct ElementType {
    /// Nothing for any other name.
    static std::optional<ElementType> named(std::string_view name);
    size_t bytes() const { return number.bytes * lanes; }

    std::string name;
    std::string scalar;
    NumberType number;
    size_t lanes;
};

/// What a sketch's `@buffer`, `@launch` and `@check` lines ask for. docs/kernels.md has their grammar.
struct Plan {
    static constexpr size_t most_buffers = 32;

    using Sizes = std::vector<std::string>; ///< An expression for each dimension.

    struct Array {
        ElementType type;
        std::string name;
        Sizes sizes;
        int line;
    };

    struct Launch {
        KernelSignature kernel;
        Sizes sizes;
        Sizes group; ///< Empty if any will do.
        bool is_once = false;
        std::string repeats = "1";
        std::map<std::string, std::string> given; ///< A buffer or an expression, by the name of an argument.
        int line;
    };

    struct Check {
        size_t left;
        size_t right;
        double tolerance = 0;
        int line;
    };

    /// Throws InputError, with the line, for all that is wrong whatever the parameters and the device are.
    explicit Plan(const SourceFile& sketch);

    /// Throws InputError, with the names that exist, if this one does not.
    size_t index_of(std::string_view buffer) const;
    /// Calls `work`, and gives any InputError from it the file and the line.
    void at_line(int line, const std::function<void()>& work) const;
    /// What kernels/sketch/sketch.cl and run.cl need to know of it.
    std::string prelude() const;
    /// Kernels that are never launched.
    std::vector<std::string> warnings() const;

    std::string file;
    std::vector<KernelSignature> kernels;
    std::vector<Array> buffers;
    std::vector<Launch> launches;
    std::vector<Check> checks;
    bool has_pixel = false;
    bool uses_picture_size = false; ///< In a buffer's size, or a launch's.
};

} // namespace kernelarium::sketch
