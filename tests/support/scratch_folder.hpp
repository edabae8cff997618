#pragma once

#include "engine/core/temporary_folder.hpp"

namespace kernelarium::test {

using ScratchFolder = TemporaryFolder;

} // namespace kernelarium::test
