#pragma once

#include "engine/formats/array/npy.hpp"
#include "engine/platform/temporary_folder.hpp"
#include "tests/support/test_scene.hpp"

#include <cstring>

namespace kernelarium::test {

/// The `count` numbers of a sketch's buffer, by way of the file that --dump writes.
inline std::vector<double> numbers_in(TestScene& stand, const std::string& buffer, size_t count) {
    const TemporaryFolder scratch;
    stand.scene.simulation().dump(buffer, scratch / "dump.npy");
    std::vector<double> numbers(count);
    std::memcpy(numbers.data(), read_npy(scratch / "dump.npy", {'f', sizeof(double)}, count).data(),
                count * sizeof(double));
    return numbers;
}

} // namespace kernelarium::test
