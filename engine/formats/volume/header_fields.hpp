#pragma once

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/platform/files.hpp"

#include <map>

namespace kernelarium {

/// The named values in a volume's header. Case and blanks in a name make no difference.
/// A value of the wrong kind gets an InputError that names the file and the field.
class HeaderFields {
public:
    /// A field's usual name, then any others that it goes by.
    using Names = std::initializer_list<std::string_view>;

    explicit HeaderFields(Path path) : path_(std::move(path)) {}

    static std::string key_of(std::string_view name);

    const Path& path() const { return path_; }
    void set(std::string_view name, std::string_view value);
    /// Null if the header leaves it out.
    const std::string* find(Names names) const;

    /// For a field that must be there.
    const std::string& text(std::string_view name) const;
    /// In lower case. None if the field is left out.
    std::vector<std::string> words(Names names) const;
    bool flag(Names names, bool otherwise) const;
    int64_t integer(std::string_view name, int64_t otherwise) const { return numbers<int64_t>({name}, {otherwise})[0]; }
    std::vector<int64_t> required_integers(std::string_view name, size_t count) const;

    /// As many as there are in `otherwise`.
    template <typename Number>
    std::vector<Number> numbers(Names names, std::vector<Number> otherwise) const {
        const std::vector<std::string> given = words(names);
        for (size_t i = 0; i < otherwise.size() && find(names) != nullptr; ++i) {
            const auto number = given.size() == otherwise.size() ? parse_number<Number>(given[i]) : std::nullopt;
            if (!number) {
                refuse(names, fmt::format("{} {}number{}", otherwise.size(), std::is_integral_v<Number> ? "whole " : "",
                                          otherwise.size() > 1 ? "s" : ""));
            }
            otherwise[i] = *number;
        }
        return otherwise;
    }

    /// For a field that is there, saying what it should have been.
    [[noreturn]] void refuse(Names names, std::string_view expected) const;

private:
    Path path_;
    std::map<std::string, std::string> values_;
};

} // namespace kernelarium
