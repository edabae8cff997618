// GoogleTest's main, with two additions. --file=PATH runs only the tests of that source file.
// If KERNELARIUM_EXPECTED_SKIPS names a list of tests, skipping any other is a failure.

#include "engine/core/text.hpp"
#include "engine/scene/registry.hpp"
#include "engine/sims/all.hpp"
#include "tests/support/command.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

namespace {

using namespace kernelarium;

void for_each_test(const std::function<void(const testing::TestInfo&, const std::string& name)>& visit) {
    const testing::UnitTest& all = *testing::UnitTest::GetInstance();
    for (int suite = 0; suite < all.total_test_suite_count(); ++suite) {
        for (int test = 0; test < all.GetTestSuite(suite)->total_test_count(); ++test) {
            const testing::TestInfo& info = *all.GetTestSuite(suite)->GetTestInfo(test);
            visit(info, fmt::format("{}.{}", info.test_suite_name(), info.name()));
        }
    }
}

} // namespace

int main(int count, char** arguments) {
    if (count > 1 && std::string_view(arguments[1]) == "probe") { // A DeviceCatalog starts its own program for that.
        return execv(test::app_path().c_str(), arguments);
    }
    register_simulations(built_in_simulations());
    testing::InitGoogleMock(&count, arguments);
    if (const std::string_view option = "--file="; count > 1 && std::string_view(arguments[1]).starts_with(option)) {
        std::string filter;
        for_each_test([&](const testing::TestInfo& test, const std::string& name) {
            filter += std::string_view(test.file()).ends_with(arguments[1] + option.size()) ? name + ":" : "";
        });
        GTEST_FLAG_SET(filter, filter);
    }
    int status = RUN_ALL_TESTS();
    if (const char* list = std::getenv("KERNELARIUM_EXPECTED_SKIPS")) {
        const std::string expected = read_file(list, 1 << 20);
        for_each_test([&](const testing::TestInfo& test, const std::string& name) {
            if (test.should_run() && test.result()->Skipped() && std::ranges::count(split(expected, '\n'), name) == 0) {
                fmt::print("{} was skipped, and {} does not list it\n", name, list);
                status = 1;
            }
        });
    }
    return status;
}
