#include "engine/core/text.hpp"

#include <gmock/gmock.h>

namespace kernelarium::test {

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
