// The man page, the completion and the manual must all say what --help says.

#include "engine/platform/files.hpp"
#include "tests/support/command.hpp"

#include <gmock/gmock.h>

#include <iterator>
#include <set>
#include <sstream>

namespace kernelarium::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;

const Path source_folder = KERNELARIUM_SOURCE_DIR;

std::string output_of(std::vector<std::string> words) {
    words.insert(words.begin(), app_path());
    const CommandResult result = run_command(words);
    EXPECT_EQ(result.status, 0) << result.errors;
    return result.output;
}

std::set<std::string> options_in(std::string text) {
    std::erase(text, '\\');
    std::set<std::string> options{"--help", "--version"};
    for (size_t at = text.find("--"); at != std::string::npos; at = text.find("--", at + 2)) {
        if (std::islower(static_cast<unsigned char>(text[at + 2])) != 0) {
            options.insert(text.substr(at, text.find_first_not_of("-abcdefghijklmnopqrstuvwxyz", at) - at));
        }
    }
    return options;
}

std::set<std::string> options_in_help() {
    std::string help = output_of({"--help"});
    for (const char* command : {"devices", "params", "bench", "sweep", "compare"}) {
        help += output_of({command, "--help"});
    }
    return options_in(help);
}

/// What Tab offers in Bash, which passes the part after any "=" as the word to complete.
std::vector<std::string> completions(const std::string& line) {
    const char* script = R"(source "$0"; COMP_LINE="kernelarium $2"; COMP_POINT=${#COMP_LINE}
                            _kernelarium "$1" "${2##*[ =]}"; echo "${COMPREPLY[@]}")";
    std::istringstream words(
        run_command({"bash", "-c", script, source_folder / "packaging/completion.bash", app_path(), line}).output);
    return {std::istream_iterator<std::string>(words), {}};
}

TEST(Documents, TheUsagePageHasEveryOptionAndNoOther) {
    EXPECT_EQ(options_in(read_file(source_folder / "docs/usage.md", 1 << 20)), options_in_help());
}

TEST(Documents, TheManPageHasEveryOptionAndSimulation) {
    std::string page = output_of({"manual"});
    EXPECT_THAT(page, HasSubstr("\\fBterrain\\fR"));
    for (size_t at = 0; (at = page.find("\\f", at)) != std::string::npos;) {
        page.replace(at, 3, " ");
    }
    EXPECT_EQ(options_in(page), options_in_help());
}

TEST(Documents, TheReferenceIsUpToDate) {
    EXPECT_TRUE(read_file(source_folder / "docs/reference.md", 1 << 20) == output_of({"params", "--markdown"}))
        << "Renew it with: build/kernelarium params --markdown > docs/reference.md";
}

TEST(Documents, BashCompletesCommandsOptionsAndValues) {
    EXPECT_THAT(completions("par"), IsSupersetOf({"particles", "params"}));
    EXPECT_THAT(completions("life --scr"), ElementsAre("--screenshot"));
    EXPECT_THAT(completions("compare --f"), ElementsAre("--fail-above"));
    EXPECT_THAT(completions("--vsync "), ElementsAre("on", "off"));
    EXPECT_THAT(completions("--interop  ma"), ElementsAre("mapped"));
    EXPECT_THAT(completions("life --preset gu"), ElementsAre("gun"));
    EXPECT_THAT(completions("life --set edg"), ElementsAre("edges="));
    EXPECT_THAT(completions("life --set edges=t"), ElementsAre("torus"));
    EXPECT_THAT(completions("--open /usr/bi"), ElementsAre("/usr/bin"));
    EXPECT_THAT(completions("--seed "), ElementsAre());
}

} // namespace
} // namespace kernelarium::test
