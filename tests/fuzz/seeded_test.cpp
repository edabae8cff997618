#include "tests/fuzz/targets.hpp"

#include <gtest/gtest.h>

#include <array>
#include <random>

namespace kernelarium::test {
namespace {

/// Damages an input in one place, as libFuzzer would.
void mutate(std::string& input, const FuzzTarget& target, std::mt19937& random) {
    constexpr std::array awkward{"0",  "-1", "nan", "inf", "1e308", "4294967296", "9223372036854775807",
                                 "\n", "\r", " "};
    const std::string& other = target.seeds[random() % target.seeds.size()];
    const size_t at = random() % (input.size() + 1);
    const size_t length = 1 + random() % 8;
    switch (random() % 6) {
    case 0:
        input.erase(at, length);
        break;
    case 1:
        input.replace(at, 1, 1, static_cast<char>(random()));
        break;
    case 2:
        input.replace(at, 1, awkward.at(random() % awkward.size()));
        break;
    case 3:
        input.insert(at, other, random() % other.size(), length);
        break;
    case 4:
        input.insert(at, length * length * length * length, other[random() % other.size()]);
        break;
    default:
        input.resize(at);
    }
}

class Fuzz : public testing::TestWithParam<size_t> {};

TEST_P(Fuzz, MutatedInputsAreReadSoundlyOrRefused) {
    constexpr int inputs = 3000;
    const FuzzTarget& target = fuzz_targets()[GetParam()];
    for (const std::string& seed : target.seeds) {
        EXPECT_NO_THROW(target.check(seed)) << seed;
    }
    std::mt19937 random(1);
    int accepted = 0;
    for (int i = 0; i < inputs; ++i) {
        std::string input = target.seeds[i % target.seeds.size()];
        for (int changes = 0; changes <= i % 3; ++changes) {
            mutate(input, target, random);
        }
        ASSERT_NO_THROW(accepted += target.accepts(input) ? 1 : 0) << testing::PrintToString(input);
    }
    EXPECT_GT(accepted, inputs / 50);
    EXPECT_LT(accepted, inputs);
}

INSTANTIATE_TEST_SUITE_P(Parsers, Fuzz, testing::Range<size_t>(0, fuzz_targets().size()),
                         [](const auto& each) { return fuzz_targets()[each.param].name; });

} // namespace
} // namespace kernelarium::test
