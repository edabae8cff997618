// B3/S23, in the smallest circuits that a long run of Circuit::shrink has found. Other rules get a short run when
// they are chosen. The inputs are three rows' sums of three cells, and the cell itself. Gates that read only the
// upper and lower rows are computed once for two cells, one in each of those rows.
//
// In plain terms, with sum = the three rows' ones + 2 * their twos, the result is sum == 3 || (alive && sum == 4).
// A LOP3's last argument is its truth table: apply the formula to a = 0xf0, b = 0xcc and c = 0xaa. So 0x96 is
// a ^ b ^ c, 0xe8 is their majority, 0xb2 the majority of a, ~b and c, and 0xc8 is b & (a | c).

#if HAS_LOP3

// Three shared instructions and four more: with the two for a row's sum, 7.5 for 32 cells.
INLINE Word conway(Trio outer, Trio upper, Trio lower, Word alive) {
    LOP3(shared_a, upper.twos, upper.ones, lower.twos, 0xb2);
    LOP3(shared_b, upper.ones, shared_a, lower.ones, 0xe8);
    LOP3(shared_c, shared_a, upper.twos, lower.twos, 0x69);
    LOP3(is_odd, lower.ones, outer.ones, upper.ones, 0x96);
    LOP3(carries, shared_a, shared_b, outer.ones, 0x17);
    LOP3(is_three_or_four, carries, shared_c, outer.twos, 0x94);
    LOP3(next, is_odd, is_three_or_four, alive, 0xc8);
    return next;
}

#else

// Twelve gates of two inputs, and four for a row's sum.
INLINE Word conway(Trio outer, Trio upper, Trio lower, Word alive) {
    const Word pair_ones = upper.ones ^ lower.ones;
    const Word pair_twos = upper.twos ^ lower.twos;
    const Word ones_differ = pair_ones | (upper.ones ^ outer.ones);
    const Word odd_twos = pair_twos ^ outer.twos;
    const Word is_odd_or_alive = (pair_ones ^ outer.ones) | alive;
    const Word is_near = (upper.twos & ~pair_twos) ^ (odd_twos | (upper.ones ^ pair_twos));
    return is_odd_or_alive & ~(ones_differ ^ odd_twos) & is_near;
}

#endif
