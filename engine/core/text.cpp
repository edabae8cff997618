#include "engine/core/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <regex>

namespace kernelarium {

namespace {

constexpr std::array<std::string_view, 15> wide_spaces{"\u00a0", "\u2000", "\u2001", "\u2002", "\u2003",
                                                       "\u2004", "\u2005", "\u2006", "\u2007", "\u2008",
                                                       "\u2009", "\u200a", "\u202f", "\u205f", "\u3000"};
constexpr std::array<std::string_view, 3> empty_spaces{"\u200b", "\u2060", "\ufeff"};

} // namespace

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string_view without_byte_order_mark(std::string_view text) {
    return text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

bool has_unusual_spaces(std::string_view text) {
    const auto is_in_text = [text](std::string_view space) { return text.find(space) != std::string_view::npos; };
    return std::ranges::any_of(std::array{"\xc2", "\xe2", "\xe3", "\xef"}, is_in_text) && // Quick for a long text.
           (std::ranges::any_of(wide_spaces, is_in_text) || std::ranges::any_of(empty_spaces, is_in_text));
}

std::string with_plain_spaces(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const auto skip = [&text](std::string_view space) {
            const bool is_next = text.starts_with(space);
            text.remove_prefix(is_next ? space.size() : 0);
            return is_next;
        };
        const bool is_ascii = static_cast<unsigned char>(text[0]) < 0x80;
        if (!is_ascii && std::ranges::any_of(wide_spaces, skip)) {
            plain += ' ';
        } else if (is_ascii || std::ranges::none_of(empty_spaces, skip)) {
            plain += text[0];
            text.remove_prefix(1);
        }
    }
    return plain;
}

std::optional<int64_t> parse_count(std::string_view text) {
    static const std::regex in_threes(R"(\d{1,3}([, _]\d{3})+)");
    constexpr size_t longest = 40;
    std::string digits(trim(with_plain_spaces(text)));
    if (digits.size() <= longest && std::regex_match(digits, in_threes)) {
        std::erase_if(digits, [](unsigned char letter) { return std::isdigit(letter) == 0; });
    }
    const auto sides = split(digits, '^');
    const auto base = parse_number<long double>(sides.front());
    const auto exponent = sides.size() == 1 ? 1 : parse_number<int>(sides.back());
    const long double number = base && exponent && sides.size() <= 2 ? std::pow(*base, *exponent) : -1;
    const bool is_count = number >= 0 && number < 0x1p63L && number == std::floor(number);
    return is_count ? std::optional(static_cast<int64_t>(number)) : std::nullopt;
}

std::string lowercase(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return result;
}

std::string uppercase(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), [](unsigned char letter) { return std::toupper(letter); });
    return result;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (size_t start = 0; start <= text.size();) {
        const size_t end = std::min(text.find(separator, start), text.size());
        pieces.push_back(trim(text.substr(start, end - start)));
        start = end + 1;
    }
    return pieces;
}

std::string list_alternatives(const std::vector<std::string>& names) {
    std::string list;
    for (size_t i = 0; i < names.size(); ++i) {
        if (i > 0) {
            list += i + 1 == names.size() ? " or " : ", ";
        }
        list += names[i];
    }
    return list;
}

std::string describe_count(double count) {
    int exponent = 0;
    for (; count >= 999.5 && std::isfinite(count); exponent += 3) {
        count /= 1000;
    }
    return exponent > 0 ? fmt::format("{:.3g}e{}", count, exponent) : fmt::format("{:.3g}", count);
}

std::string describe_bytes(double bytes) {
    constexpr std::array units{"bytes", "kB", "MB", "GB", "TB", "PB", "EB"};
    size_t unit = 0;
    for (; bytes >= 999.5 && unit + 1 < units.size(); ++unit) {
        bytes /= 1000;
    }
    return fmt::format("{:.3g} {}", bytes, units[unit]);
}

} // namespace kernelarium
