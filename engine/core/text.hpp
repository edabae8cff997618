#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kernelarium {

std::string_view trim(std::string_view text);

/// Windows programs put one at the start of UTF-8 files.
std::string_view without_byte_order_mark(std::string_view text);

/// Web pages and word processors use spaces that do not break, or have other widths or none.
bool has_unusual_spaces(std::string_view text);
/// With a plain space for each of those, and without the ones of no width.
std::string with_plain_spaces(std::string_view text);

std::string lowercase(std::string_view text);

std::string uppercase(std::string_view text);

/// The trimmed pieces between separators, empty ones included. Splitting at '\n' handles CRLF too.
std::vector<std::string_view> split(std::string_view text, char separator);

/// "a, b or c"
std::string list_alternatives(const std::vector<std::string>& names);

/// A size as people read it: "1.5 GB".
std::string describe_bytes(double bytes);

/// A large number in engineering notation: "47.1e12".
std::string describe_count(double count);

/// A whole number from 0 up, as people type large ones: "1,000,000", "1e9", "2.5e6" or "2^40".
std::optional<int64_t> parse_count(std::string_view text);

/// The number that `text` spells in decimal, whatever the locale, or nothing if any of it is left over.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size()) {
        return std::nullopt;
    }
    return number;
}

} // namespace kernelarium
