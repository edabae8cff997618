#include "engine/formats/life/rule.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>

namespace kernelarium::life {

namespace {

constexpr int max_states = 256;
constexpr size_t max_rule_length = 300;
constexpr std::string_view digits = "0123456789";

/// The eight neighbours, as bits of a ring that runs clockwise.
enum Compass : unsigned { n = 1, ne = 2, e = 4, se = 8, s = 16, sw = 32, w = 64, nw = 128 };
constexpr std::array<int, 8> ring_to_reading_order{1, 2, 5, 8, 7, 6, 3, 0};

struct Shape {
    char letter;
    unsigned ring;
};

/// One arrangement for each of Hensel's letters. With five or more neighbours, the letter describes the dead ones.
constexpr auto shapes = std::to_array<Shape>({
    {'c', ne},
    {'e', n},
    {'a', n | ne},
    {'c', ne | se},
    {'e', n | e},
    {'i', n | s},
    {'k', n | se},
    {'n', ne | sw},
    {'a', n | ne | e},
    {'c', ne | se | sw},
    {'e', n | e | s},
    {'i', nw | n | ne},
    {'j', n | ne | w},
    {'k', n | e | sw},
    {'n', n | ne | se},
    {'q', n | ne | sw},
    {'r', n | ne | s},
    {'y', n | se | sw},
    {'a', n | ne | e | se},
    {'c', ne | se | sw | nw},
    {'e', n | e | s | w},
    {'i', n | ne | se | s},
    {'j', n | ne | s | w},
    {'k', n | ne | se | w},
    {'n', nw | n | ne | se},
    {'q', n | ne | e | sw},
    {'r', n | ne | e | s},
    {'t', nw | n | ne | s},
    {'w', n | ne | sw | w},
    {'y', n | ne | se | sw},
    {'z', n | ne | s | sw},
});

/// The arrangements of neighbours that a half of a rule names, as indices into Transitions with the centre clear.
using Arrangements = Transitions;

Arrangements with_count(int count, Neighbourhood neighbourhood) {
    Arrangements found;
    for (unsigned cells = 0; cells < found.size(); ++cells) {
        found[cells] = (cells & centre_bit) == 0 && std::popcount(cells & neighbour_bits(neighbourhood)) == count;
    }
    return found;
}

/// Every rotation and reflection of a letter's shape. None if the count has no such letter.
Arrangements with_letter(int count, char letter) {
    Arrangements found;
    for (const Shape& shape : shapes) {
        if (shape.letter != letter || std::popcount(shape.ring) != std::min(count, 8 - count)) {
            continue;
        }
        const unsigned ring = count > 4 ? ~shape.ring : shape.ring;
        for (int symmetry = 0; symmetry < 8; ++symmetry) {
            unsigned cells = 0;
            for (int place = 0; place < 8; ++place) {
                const int moved = ((symmetry < 4 ? place : 8 - place) + 2 * symmetry) % 8;
                cells |= (ring >> place & 1) << ring_to_reading_order[moved];
            }
            found.set(cells);
        }
    }
    return found;
}

/// Reads "2-a34iq".
Arrangements parse_conditions(std::string_view text, Neighbourhood neighbourhood) {
    Arrangements all;
    while (!text.empty()) {
        const int count = text.front() - '0';
        const Arrangements counted = with_count(count, neighbourhood);
        if (counted.none()) {
            throw InputError("'{}' is not a number of neighbours from 0 to {}", text.front(),
                             std::popcount(neighbour_bits(neighbourhood)));
        }
        std::string_view letters = text.substr(1, text.find_first_of(digits, 1) - 1);
        text.remove_prefix(1 + letters.size());
        if (!letters.empty() && neighbourhood != Neighbourhood::moore) {
            throw InputError("letters after a count are supported for the eight-cell neighbourhood only");
        }
        const bool excludes = letters.empty() || letters.front() == '-';
        Arrangements named;
        for (const char letter : letters.substr(letters.starts_with('-') ? 1 : 0)) {
            const Arrangements lettered = with_letter(count, letter);
            if (lettered.none()) {
                throw InputError("Hensel notation has no {}{}", count, letter);
            }
            named |= lettered;
        }
        all |= excludes ? counted & ~named : named;
    }
    return all;
}

/// The shortest spelling.
std::string spell_conditions(const Arrangements& all, Neighbourhood neighbourhood) {
    std::string text;
    for (int count = 0; count <= 8; ++count) {
        const Arrangements counted = with_count(count, neighbourhood);
        if ((all & counted).none()) {
            continue;
        }
        text += digits[count];
        if ((counted & ~all).any()) {
            std::string present;
            std::string absent = "-";
            for (char letter = 'a'; letter <= 'z'; ++letter) {
                if (const Arrangements lettered = with_letter(count, letter); lettered.any()) {
                    ((all & lettered).any() ? present : absent) += letter;
                }
            }
            text += absent.size() < present.size() ? absent : present;
        }
    }
    return text;
}

BoundedGrid parse_grid(std::string_view text) {
    static const std::map<char, std::string_view> others{
        {'k', "a Klein bottle"}, {'c', "a cross-surface"}, {'s', "a sphere"}};
    const auto refuse = [](std::string_view topology) {
        return InputError("its topology is {}. A torus (:T), a plane with dead edges (:P) and the unbounded plane are "
                          "supported",
                          topology);
    };
    if (others.contains(text.front())) {
        throw refuse(others.at(text.front()));
    }
    if (text.find_first_of("+-") != std::string_view::npos) {
        throw refuse("a shifted torus");
    }
    const auto sides = split(text.substr(1), ',');
    const auto width = parse_number<double>(sides.front());
    const auto height = parse_number<double>(sides.back());
    if ((text.front() != 't' && text.front() != 'p') || sides.size() > 2 || !width || !height ||
        text.find_first_not_of("0123456789,", 1) != std::string_view::npos) {
        throw InputError("expected a grid such as :T64,48 or :P64,48 after the colon");
    }
    if (*width == 0 || *height == 0) {
        throw refuse("an infinite tube or strip");
    }
    if (std::max(*width, *height) > BoundedGrid::max_side) {
        throw InputError("its grid's size is over the limit of {} cells a side", BoundedGrid::max_side);
    }
    return {static_cast<int>(*width), static_cast<int>(*height), text.front() == 't'};
}

void require_known_family(std::string_view text) {
    const auto is_numbered = [&](char letter) { return text.size() > 1 && text[0] == letter && std::isdigit(text[1]); };
    const auto refuse = [](std::string_view family) {
        return InputError("it is {}. B/S, Hensel and Generations rules are supported", family);
    };
    if (text.starts_with("map")) {
        throw refuse("a MAP rule");
    }
    if (is_numbered('r') && text.find(',') != std::string_view::npos) {
        throw refuse("a Larger than Life rule");
    }
    if (is_numbered('w')) {
        throw refuse("a one-dimensional Wolfram rule");
    }
    const bool starts_with_counts = text.find_first_of("0123456789/_") <= (text.find_first_of("bs") == 0 ? 1 : 0);
    if (!starts_with_counts || text.find_first_not_of("0123456789/_-bsghvaceijknqrtwyz") != std::string_view::npos) {
        throw refuse("a named rule that needs a rule table, or is misspelt");
    }
}

Neighbourhood take_neighbourhood(std::string& text) {
    if (!text.ends_with('h') && !text.ends_with('v')) {
        return Neighbourhood::moore;
    }
    const bool is_hexagonal = text.back() == 'h';
    text.pop_back();
    return is_hexagonal ? Neighbourhood::hexagonal : Neighbourhood::von_neumann;
}

/// Takes "/4" or "/c4" from the end of a rule that has three parts.
int take_states(std::string& text) {
    if (std::ranges::count(text, '/') < 2) {
        return 2;
    }
    const size_t slash = text.rfind('/');
    const auto states = parse_number<int>(text.substr(std::min(text.find_first_not_of("/cg", slash), text.size())));
    if (!states || *states < 2 || *states > max_states) {
        throw InputError("the number of states must be from 2 to {}", max_states);
    }
    text.resize(slash);
    return *states;
}

/// The birth and the survival conditions. A part without its letter is the other one; with neither, survival is first.
std::array<std::string, 2> split_halves(const std::string& text) {
    const size_t end = std::min({text.find('/'), text.find_first_of("bs", 1), text.size()});
    std::string first = text.substr(0, end);
    std::string second = text.substr(end + (text[end] == '/' ? 1 : 0));
    if (end == text.size() && text.find_first_of("bs") != 0) {
        throw InputError("expected births and survivals, such as B3/S23");
    }
    if (!first.starts_with('b') && !second.starts_with('s')) {
        std::swap(first, second);
    }
    return {first.substr(first.starts_with('b') ? 1 : 0), second.substr(second.starts_with('s') ? 1 : 0)};
}

Rule parse_lower_case(std::string text) {
    Rule rule;
    if (const size_t colon = text.find(':'); colon != std::string::npos) {
        if (colon + 1 < text.size()) {
            rule.grid = parse_grid(std::string_view(text).substr(colon + 1));
        }
        text.resize(colon);
    }
    if (text == "life") {
        text = "b3/s23";
    }
    require_known_family(text);
    std::ranges::replace(text, '_', '/');
    rule.neighbourhood = take_neighbourhood(text);
    rule.states = take_states(text);
    const auto [birth_text, survival_text] = split_halves(text);
    const Arrangements births = parse_conditions(birth_text, rule.neighbourhood);
    const Arrangements survivals = parse_conditions(survival_text, rule.neighbourhood);
    if (births[0] && rule.states > 2) {
        throw InputError("a Generations rule cannot have births with no neighbours");
    }
    rule.transitions = births | survivals << centre_bit;

    const std::string born = spell_conditions(births, rule.neighbourhood);
    const std::string survive = spell_conditions(survivals, rule.neighbourhood);
    rule.name = rule.states > 2 ? fmt::format("{}/{}/{}", survive, born, rule.states) : "B" + born + "/S" + survive;
    rule.name += std::array{"", "H", "V"}[static_cast<int>(rule.neighbourhood)];
    return rule;
}

} // namespace

std::string BoundedGrid::suffix() const {
    return fmt::format(":{}{},{}", wraps ? 'T' : 'P', width, height);
}

unsigned neighbour_bits(Neighbourhood neighbourhood) {
    return std::array{0b111'101'111U, 0b110'101'011U, 0b010'101'010U}[static_cast<int>(neighbourhood)];
}

Rule Rule::parse(std::string_view text) {
    try {
        if (trim(text).empty() || text.size() > max_rule_length) {
            throw InputError("expected a rule such as B3/S23");
        }
        std::string plain = lowercase(text);
        std::erase_if(plain, [](unsigned char letter) { return std::isspace(letter); });
        return parse_lower_case(plain);
    } catch (const InputError& error) {
        throw InputError("cannot run the rule '{}': {}", trim(text).substr(0, max_rule_length), error.what());
    }
}

Transitions Rule::stored_transitions(int parity) const {
    if (!transitions[0]) {
        return transitions;
    }
    const bool inverted_before = !alternates() || parity == 1;
    const bool inverted_after = !alternates() || parity == 0;
    Transitions stored;
    for (size_t cells = 0; cells < stored.size(); ++cells) {
        stored[cells] = transitions[inverted_before ? cells ^ 511 : cells] != inverted_after;
    }
    return stored;
}

int Rule::planes() const {
    return 1 + static_cast<int>(std::bit_width(static_cast<unsigned>(states - 2)));
}

} // namespace kernelarium::life
