#include "engine/sims/sketch/kernel_signatures.hpp"

#include "engine/params/declaration_lines.hpp"

#include <ranges>
#include <set>
#include <utility>

namespace kernelarium::sketch {

namespace {

size_t length_of_first_piece(std::string_view text) {
    const auto through = [&](std::string_view end, size_t from) {
        return std::min(text.find(end, from), text.size() - end.size()) + end.size();
    };
    if (text.starts_with("//") || text.starts_with('#')) {
        return through("\n", 0);
    }
    if (text.starts_with("/*")) {
        return through("*/", 2);
    }
    if (text.starts_with('"')) {
        return std::min(through("\"", 1), through("\n", 1));
    }
    const auto* end = std::ranges::find_if_not(text, [](const char& letter) { return is_identifier({&letter, 1}); });
    return std::max<size_t>(end - text.begin(), 1);
}

void add_word(KernelSignature::Argument& argument, std::string_view word) {
    static const std::set<std::string_view> qualifiers{"global", "constant", "local",   "private",
                                                       "const",  "restrict", "volatile"};
    const std::string_view plain = word.substr(word.starts_with("__") ? 2 : 0);
    argument.is_pointer |= word == "*" || word == "[";
    argument.is_local |= plain == "local";
    if (!is_identifier(word) || qualifiers.contains(plain)) {
        return;
    }
    // The last word is the name. "unsigned int" is uint.
    const std::string earlier = std::exchange(argument.name, word);
    argument.type = argument.type == "unsigned" ? "u" + earlier : earlier;
}

} // namespace

std::vector<Token> tokens_of(std::string_view source) {
    std::vector<Token> tokens;
    const size_t length = source.size();
    for (int line = 1; !source.empty();) {
        const std::string_view piece = source.substr(0, length_of_first_piece(source));
        if (is_identifier(piece) || (piece.size() == 1 && std::ispunct(static_cast<unsigned char>(piece[0])) != 0)) {
            tokens.push_back({piece, line, length - source.size()});
        }
        line += static_cast<int>(std::ranges::count(piece, '\n'));
        source.remove_prefix(piece.size());
    }
    return tokens;
}

std::vector<KernelSignature> find_kernels(const std::vector<Token>& tokens) {
    std::vector<KernelSignature> kernels;
    bool is_kernel = false;
    for (size_t at = 0; at + 2 < tokens.size(); ++at) {
        const std::string_view word = tokens[at].text;
        is_kernel = word == "kernel" || word == "__kernel" || (is_kernel && word != ";" && word != "{");
        if (!is_kernel || word != "void" || tokens[at + 2].text != "(") {
            continue;
        }
        KernelSignature kernel{std::string(tokens[at + 1].text), tokens[at + 1].line, {{}}, tokens[at + 1].offset};
        for (at += 3; at < tokens.size() && tokens[at].text != ")"; ++at) {
            tokens[at].text == "," ? void(kernel.arguments.emplace_back())
                                   : add_word(kernel.arguments.back(), tokens[at].text);
        }
        std::erase_if(kernel.arguments, [](const auto& argument) { return argument.type.empty(); }); // () or (void)
        kernels.push_back(std::move(kernel));
    }
    return kernels;
}

std::string with_kernels_renamed(std::string_view source) {
    std::string text = with_plain_spaces(source);
    const std::vector<KernelSignature> kernels = find_kernels(tokens_of(text));
    for (const KernelSignature& kernel : kernels | std::views::reverse) {
        text.replace(kernel.offset, kernel.name.size(), kernel.symbol());
    }
    return text;
}

} // namespace kernelarium::sketch
