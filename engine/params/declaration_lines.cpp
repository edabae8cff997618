#include "engine/params/declaration_lines.hpp"

namespace kernelarium {

void for_each_declaration(std::string_view file, std::string_view source, const std::vector<std::string>& tags,
                          const std::function<void(std::string_view tag, Words rest, int line)>& read) {
    constexpr size_t max_line_bytes = 4000;
    constexpr int max_declarations = 1000;
    int declarations = 0;
    const std::string plain = with_plain_spaces(without_byte_order_mark(source));
    source = plain;
    for (int number = 1; !source.empty(); ++number) {
        const std::string_view line = source.substr(0, source.find('\n'));
        source.remove_prefix(std::min(line.size() + 1, source.size()));
        Words words(line);
        const std::string_view tag = words.skip("//") ? words.word() : "";
        if (std::ranges::count(tags, tag) == 0) {
            continue;
        }
        try {
            if (++declarations > max_declarations || line.size() > max_line_bytes) {
                throw InputError("the limit is {} lines of {}, of {} bytes each", max_declarations,
                                 list_alternatives(tags), max_line_bytes);
            }
            read(tag, words, number);
        } catch (const InputError& error) {
            throw InputError("{}:{}: {}", file, number, error.what());
        }
    }
}

} // namespace kernelarium
