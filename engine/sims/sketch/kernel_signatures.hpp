#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kernelarium::sketch {

/// What a kernel's first line says. Drivers keep no names of arguments in a cached program, so they come from its text.
struct KernelSignature {
    struct Argument {
        std::string type; ///< Without its qualifiers.
        std::string name;
        bool is_pointer = false;
        bool is_local = false;
    };

    /// What it is compiled as, so that it may have the name of a built-in function, such as `step`.
    std::string symbol() const { return name + "__own"; }

    std::string name;
    int line;
    std::vector<Argument> arguments;
    size_t offset; ///< Of the name, in the source.
};

/// A name, a number or a single sign, outside comments, strings and the preprocessor's lines.
struct Token {
    std::string_view text;
    int line;
    size_t offset;
};

std::vector<Token> tokens_of(std::string_view source);
std::vector<KernelSignature> find_kernels(const std::vector<Token>& tokens);
std::string with_kernels_renamed(std::string_view source);

} // namespace kernelarium::sketch
