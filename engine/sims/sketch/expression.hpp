#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace kernelarium::sketch {

using Variables = std::map<std::string, int64_t, std::less<>>;

/// Whole numbers and names, with + - * / % << >> and brackets, as in C. Throws InputError, also for an overflow.
int64_t evaluate(std::string_view expression, const Variables& variables);

} // namespace kernelarium::sketch
