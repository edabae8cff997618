// One generation of one word of cells, as a stage of a pipeline: two rows go in, and the two rows that are now
// complete come out, one generation older and one row higher up. Each bit of a Word is a separate cell, so the rule
// is a logic circuit. The host writes the circuit (see rule_source.cpp), and defines:
//
//   PLANES, STATES         the bits in a cell, and the states that they hold
//   USES_SUMS              whether the rule needs only the number of live cells among all eight neighbours
//   EVEN_RULE, ODD_RULE    the bodies of the functions below, which differ for some rules with B0
//   HAS_LOP3               whether gates may have three inputs, as on NVIDIA's GPUs

// Declares `out` as any function of three words. Bit 4a + 2b + c of `table` is its value.
#define LOP3(out, a, b, c, table)                                                                                      \
    Word out;                                                                                                          \
    __asm__("lop3.b32 %0, %1, %2, %3, " #table ";" : "=r"(out) : "r"(a), "r"(b), "r"(c))

// The top 32 bits of the 64 in `high` and `low`, after a shift to the left.
INLINE Word funnel(Word high, Word low, int shift) {
#if HAS_LOP3
    Word shifted;
    __asm__("shf.l.clamp.b32 %0, %1, %2, %3;" : "=r"(shifted) : "r"(low), "r"(high), "r"(shift));
    return shifted;
#else // A plain | would become an instruction that Oclgrind lacks.
    return bitselect(high << shift, low >> (32 - shift), (Word)((1u << shift) - 1));
#endif
}

typedef struct {
    Word plane[PLANES];
} Cells;

// A Trio is what the rule needs to know about a cell and the two beside it. It serves three rows of results.
#if USES_SUMS

typedef struct {
    Word ones, twos;
} Trio;

INLINE Trio trio_of(Word a, Word b, Word c) {
#if HAS_LOP3
    LOP3(ones, a, b, c, 0x96);
    LOP3(twos, a, b, c, 0xe8);
    return (Trio){ones, twos};
#else
    return (Trio){(a ^ b) ^ c, b ^ ((a ^ b) & (b ^ c))}; // This word's b ^ c is the next one's a ^ b.
#endif
}

#include "life/conway.cl"

#else

typedef struct {
    Word west, centre, east;
} Trio;

INLINE Trio trio_of(Word west, Word centre, Word east) {
    return (Trio){west, centre, east};
}

#endif

INLINE Word apply_rule(Trio a, Trio b, Trio c, Word alive, int parity) {
#ifdef ODD_RULE
    if (parity) {
        ODD_RULE
    }
#endif
    EVEN_RULE
}

// Under a Generations rule, a cell that does not survive counts up through the dying states and then is dead.
// Nothing is born in its place meanwhile.
INLINE Cells next_state(Cells now, Word would_live) {
    Word dying = 0;
    Word at_last_state = ~(Word)0;
#pragma unroll
    for (int plane = 1; plane < PLANES; ++plane) {
        dying |= now.plane[plane];
        if ((STATES - 2) >> (plane - 1) & 1) {
            at_last_state &= now.plane[plane];
        }
    }
    Cells next;
    next.plane[0] = would_live & ~dying;
    Word carry = dying | (now.plane[0] & ~would_live);
#pragma unroll
    for (int plane = 1; plane < PLANES; ++plane) {
        next.plane[plane] = (now.plane[plane] ^ carry) & ~at_last_state;
        carry &= now.plane[plane];
    }
    return next;
}

// Advances two rows, from the trios of the rows `a` to `d` of which they are the middle ones.
INLINE void next_pair(Trio a, Trio b, Trio c, Trio d, Cells* upper, Cells* lower, int parity) {
    *upper = next_state(*upper, apply_rule(a, b, c, upper->plane[0], parity));
#if USES_SUMS // A sum has no order, so the two rows that both results share can keep their places.
    *lower = next_state(*lower, apply_rule(d, b, c, lower->plane[0], parity));
#else
    *lower = next_state(*lower, apply_rule(b, c, d, lower->plane[0], parity));
#endif
}

// What a stage remembers of the last two rows.
typedef struct {
    Trio above, middle;
    Cells waiting; // The middle row itself.
} Stage;

// Takes the next two rows with their trios, and leaves the results in their place.
INLINE void advance(Stage* stage, Cells* first, Trio first_trio, Cells* second, Trio second_trio, int parity) {
    Cells upper = stage->waiting;
    Cells lower = *first;
    next_pair(stage->above, stage->middle, first_trio, second_trio, &upper, &lower, parity);
    *stage = (Stage){first_trio, second_trio, *second};
    *first = upper;
    *second = lower;
}

INLINE void keep_only(Cells* cells, Word mask) {
#pragma unroll
    for (int plane = 0; plane < PLANES; ++plane) {
        cells->plane[plane] &= mask;
    }
}
