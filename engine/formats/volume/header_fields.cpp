#include "engine/formats/volume/header_fields.hpp"

#include <iterator>
#include <sstream>

namespace kernelarium {

std::string HeaderFields::key_of(std::string_view name) {
    std::string key = lowercase(trim(with_plain_spaces(name)));
    std::erase(key, ' ');
    return key;
}

void HeaderFields::set(std::string_view name, std::string_view value) {
    const std::string key = key_of(name);
    values_[key] = key.ends_with("datafile") ? trim(value) : trim(with_plain_spaces(value));
}

const std::string* HeaderFields::find(Names names) const {
    for (const std::string_view name : names) {
        if (const auto found = values_.find(key_of(name)); found != values_.end()) {
            return &found->second;
        }
    }
    return nullptr;
}

const std::string& HeaderFields::text(std::string_view name) const {
    const std::string* value = find({name});
    if (value == nullptr) {
        throw InputError("the header of {} is not whole: it has no {}", path_.string(), name);
    }
    return *value;
}

std::vector<std::string> HeaderFields::words(Names names) const {
    const std::string* value = find(names);
    std::istringstream text(value != nullptr ? lowercase(*value) : "");
    return {std::istream_iterator<std::string>(text), {}};
}

bool HeaderFields::flag(Names names, bool otherwise) const {
    const std::string* value = find(names);
    if (value == nullptr) {
        return otherwise;
    }
    const std::string word = lowercase(*value);
    if (word != "true" && word != "1" && word != "false" && word != "0") {
        refuse(names, "True or False");
    }
    return word == "true" || word == "1";
}

std::vector<int64_t> HeaderFields::required_integers(std::string_view name, size_t count) const {
    text(name);
    return numbers({name}, std::vector<int64_t>(count));
}

void HeaderFields::refuse(Names names, std::string_view expected) const {
    throw InputError("{}: {} must be {}, not '{}'", path_.string(), *names.begin(), expected,
                     find(names)->substr(0, 200));
}

} // namespace kernelarium
