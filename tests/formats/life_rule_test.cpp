#include "engine/formats/life/rule.hpp"

#include "tests/support/refusal.hpp"

namespace kernelarium::life {
namespace {

using test::is_refused_with;

TEST(LifeRule, HasOneNameHoweverItIsSpelt) {
    const std::vector<std::pair<const char*, const char*>> spellings{
        {"b3/s23", "B3/S23"},     {"23/3", "B3/S23"},       {"S23/B3", "B3/S23"},    {"B3S23", "B3/S23"},
        {" B3 / S32 ", "B3/S23"}, {"B3_S23", "B3/S23"},     {"23/3/2", "B3/S23"},    {"Life", "B3/S23"},
        {"B234", "B234/S"},       {"/2/3", "/2/3"},         {"B2/S/C3", "/2/3"},     {"B2/S345/4", "345/2/4"},
        {"b2/s013v", "B2/S013V"}, {"34/2/5h", "34/2/5H"},   {"B3/2a34", "B3/S2a34"}, {"B2cekin/S12", "B2-a/S12"},
        {"B2aceikn3/S", "B23/S"}, {"B2-aceikn3/S", "B3/S"}, {"B2nic/S", "B2cin/S"},  {"B4-qjrtwz/S", "B4aceikny/S"},
    };
    for (const auto& [spelling, name] : spellings) {
        EXPECT_EQ(Rule::parse(spelling).name, name) << spelling;
        EXPECT_EQ(Rule::parse(spelling).transitions, Rule::parse(name).transitions) << spelling;
    }
}

TEST(LifeRule, TakesItsGridFromASuffix) {
    EXPECT_EQ(Rule::parse("B3/S23:T64,48").grid, (BoundedGrid{64, 48, true}));
    EXPECT_EQ(Rule::parse("b3/s23:p20").grid, (BoundedGrid{20, 20, false}));
    EXPECT_EQ(Rule::parse("B3/S23").grid, std::nullopt);
}

TEST(LifeRule, StoresAnAlwaysLiveBackgroundInverted) {
    EXPECT_EQ(Rule::parse("B0123478/S01234678").stored_transitions(0), Rule::parse("B3/S23").transitions);
}

TEST(LifeRule, StoresAFlashingBackgroundAsTwoRules) {
    EXPECT_EQ(Rule::parse("B03/S23").stored_transitions(0), Rule::parse("B1245678/S0145678").transitions);
    EXPECT_EQ(Rule::parse("B03/S23").stored_transitions(1), Rule::parse("B56/S58").transitions);
}

TEST(LifeRule, RefusesWhatItCannotRunByName) {
    const std::vector<std::pair<const char*, const char*>> refusals{
        {"WireWorld", "rule table"},
        {"LifeHistory", "rule table"},
        {"Banks-I", "rule table"},
        {"W110", "Wolfram"},
        {"MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA", "MAP"},
        {"R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"},
        {"B3/S23:K40*,20", "Klein bottle"},
        {"B3/S23:C40,20", "cross-surface"},
        {"B3/S23:S30", "sphere"},
        {"B3/S23:T30+7,20", "shifted torus"},
        {"B3/S23:T0,68", "infinite tube"},
        {"B3/S23:T1000000000000,5", "over the limit"},
        {"B9/S", "from 0 to 8"},
        {"B5/S1V", "from 0 to 4"},
        {"B1a/S", "no 1a"},
        {"B2a/S3H", "eight-cell"},
        {"23/03/4", "no neighbours"},
        {"23/3/257", "from 2 to 256"},
        {"B3/B3", "not a number"},
        {"23", "births and survivals"},
        {"", "expected a rule"},
    };
    for (const auto& refusal : refusals) {
        EXPECT_THAT([&] { Rule::parse(refusal.first); }, is_refused_with(refusal.second)) << refusal.first;
    }
}

} // namespace
} // namespace kernelarium::life
