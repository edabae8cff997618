// libFuzzer's entry points. The last argument is the folder of inputs, and its name chooses the target.

#include "engine/core/error.hpp"
#include "engine/platform/files.hpp"
#include "tests/fuzz/targets.hpp"

#include <algorithm>

namespace {

using namespace kernelarium;

const test::FuzzTarget* target = nullptr;

} // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    const Path last = (*arguments)[*count - 1];
    const Path folder = std::filesystem::is_regular_file(last) ? last.parent_path() : last;
    const auto found = std::ranges::find(test::fuzz_targets(), folder.filename().string(), &test::FuzzTarget::name);
    if (found == test::fuzz_targets().end()) {
        fmt::print(stderr, "There is no target named {} in tests/fuzz/targets.cpp\n", folder.filename().string());
        std::exit(2);
    }
    target = &*found;
    std::filesystem::create_directories(folder);
    for (size_t i = 0; i < target->seeds.size(); ++i) {
        write_file(folder / fmt::format("seed-{}", i), target->seeds[i]);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
    target->accepts({bytes, size});
    return 0;
}
// NOLINTEND(readability-identifier-naming)
