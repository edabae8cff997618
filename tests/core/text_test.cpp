#include "engine/core/text.hpp"

#include <gmock/gmock.h>

namespace kernelarium::test {

TEST(Text, CountsAreReadAsPeopleTypeThem) {
    for (const char* text :
         {"1000000000", "1e9", "1E+9", "0.1e10", "10^9", " 1,000,000,000", "1\u202f000\u202f000\u202f000"}) {
        EXPECT_EQ(parse_count(text), 1'000'000'000) << text;
    }
    EXPECT_EQ(parse_count("999999999999999999"), 999'999'999'999'999'999);
    for (const char* text : {"", "1,5", "1.5", "-1", "1e", "2^", "2^2^2", "2^63", "nan", "12abc"}) {
        EXPECT_EQ(parse_count(text), std::nullopt) << text;
    }
}

TEST(Text, SplitTrimsPiecesAndKeepsEmptyOnes) {
    EXPECT_THAT(split(" a \r\n\r\nb", '\n'), testing::ElementsAre("a", "", "b"));
}

TEST(Text, NumbersAreDecimalAndWhole) {
    EXPECT_EQ(parse_number<int>(" 010 "), 10);
    EXPECT_EQ(parse_number<double>("+1.5e3"), 1500.0);
    EXPECT_EQ(parse_number<int>("12px"), std::nullopt);
    EXPECT_EQ(parse_number<int>("99999999999"), std::nullopt);
    EXPECT_EQ(parse_number<double>(""), std::nullopt);
}

TEST(Text, SizesAndListsReadAsProse) {
    EXPECT_EQ(describe_bytes(1.5e9), "1.5 GB");
    EXPECT_EQ(list_alternatives({"a", "b", "c"}), "a, b or c");
}

} // namespace kernelarium::test
