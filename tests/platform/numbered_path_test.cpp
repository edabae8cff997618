#include "engine/platform/numbered_path.hpp"

#include <gtest/gtest.h>

namespace kernelarium::test {

TEST(NumberedPath, TakesPrintfOrHashesInTheNameOnly) {
    EXPECT_EQ(NumberedPath::from("a/b-%04d.ply")->at(7), "a/b-0007.ply");
    EXPECT_EQ(NumberedPath::from("%d.ply")->at(12), "12.ply");
    EXPECT_EQ(NumberedPath::from("b###.obj")->at(12), "b012.obj");
    EXPECT_EQ(NumberedPath::from("b%03d5.obj")->frame_in("b0125-normal.png"), 12);
    for (const char* name : {"%d/take #2 at 100%.ply", "100%done.rle", "my%20data.rle", "%d0%b0.rle"}) {
        EXPECT_FALSE(NumberedPath::from(name)) << name;
    }
}

} // namespace kernelarium::test
