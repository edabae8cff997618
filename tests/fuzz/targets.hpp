#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kernelarium::test {

/// A parser that must take any bytes at all: scripts/fuzz feeds it with libFuzzer, and the tests with seeded mutations.
struct FuzzTarget {
    std::string name;
    /// Throws InputError if the parser refuses the input, and any other exception if its result makes no sense.
    void (*check)(std::string_view input);
    /// Sound inputs to start from, which between them use the whole grammar.
    std::vector<std::string> seeds;

    bool accepts(std::string_view input) const;
};

const std::vector<FuzzTarget>& fuzz_targets();

} // namespace kernelarium::test
