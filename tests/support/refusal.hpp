#pragma once

#include "engine/core/error.hpp"

#include <gmock/gmock.h>

namespace kernelarium::test {

/// EXPECT_THAT([&] { parse(text); }, is_refused_with("line 3"));
inline auto is_refused_with(const std::string& words) {
    return testing::ThrowsMessage<InputError>(testing::HasSubstr(words));
}

} // namespace kernelarium::test
