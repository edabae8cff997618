#include "engine/platform/process.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>

namespace kernelarium {

size_t host_memory_bytes() {
    const auto page = static_cast<size_t>(sysconf(_SC_PAGESIZE));
    std::array<size_t, 6> pages{}; // The first is the whole address space, and the last is data.
    std::ifstream statistics("/proc/self/statm");
    for (size_t& count : pages) {
        statistics >> count;
    }
    const auto left_under = [&](auto resource, size_t pages_in_use) {
        rlimit limit{};
        getrlimit(resource, &limit);
        return size_t{limit.rlim_cur} - std::min<size_t>(limit.rlim_cur, pages_in_use * page);
    };
    return std::min(
        {sysconf(_SC_PHYS_PAGES) * page, left_under(RLIMIT_AS, pages.front()), left_under(RLIMIT_DATA, pages.back())});
}

} // namespace kernelarium
