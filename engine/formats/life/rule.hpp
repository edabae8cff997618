#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace kernelarium::life {

enum class Neighbourhood { moore, hexagonal, von_neumann };

/// A cell and its neighbours as nine bits, in reading order from bit 0 at the north-west.
constexpr unsigned centre_bit = 1U << 4;

/// Whether the cell in the middle is alive next, for each of the 512 arrangements of those bits.
using Transitions = std::bitset<512>;

/// A finite universe. As in Golly, its top left cell is at (-width / 2, -height / 2).
struct BoundedGrid {
    static constexpr int max_side = 1 << 20;

    int width = 0;
    int height = 0;
    bool wraps = false;

    /// ":T64,48" or ":P64,48"
    std::string suffix() const;
    bool operator==(const BoundedGrid&) const = default;
};

struct Rule {
    /// Reads B3/S23, 23/3, B2-a/S12, 345/2/4 and so on, with H, V, :T or :P after them.
    /// Throws InputError, naming the kind of rule or grid, for any other.
    static Rule parse(std::string_view text);

    /// With B0, empty space comes alive. Like Golly, we then store every cell inverted whenever the background is on,
    /// so that what is stored follows a rule without B0. This is that rule, from a generation of the given parity.
    Transitions stored_transitions(int parity) const;
    /// Whether that rule differs between even and odd generations.
    bool alternates() const { return transitions[0] && !transitions[511]; }

    /// Bits in a cell: one that says it is alive, and a counter for a Generations rule's dying states.
    int planes() const;

    std::string name; ///< As Golly spells it, without the grid.
    Transitions transitions;
    int states = 2;
    Neighbourhood neighbourhood = Neighbourhood::moore;
    std::optional<BoundedGrid> grid;
};

/// The bits of the cells that count as neighbours.
unsigned neighbour_bits(Neighbourhood neighbourhood);

} // namespace kernelarium::life
