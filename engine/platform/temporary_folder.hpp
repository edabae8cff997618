#pragma once

#include "engine/core/error.hpp"
#include "engine/platform/files.hpp"

#include <cstdlib>

namespace kernelarium {

/// A fresh folder that goes away with this object: `folder / "terrain.png"`.
class TemporaryFolder {
public:
    TemporaryFolder() {
        std::string name = std::filesystem::temp_directory_path() / "kernelarium-XXXXXX";
        if (mkdtemp(name.data()) == nullptr) {
            throw Error("cannot make the temporary folder {}. Set TMPDIR to a folder that can be written", name);
        }
        path_ = name;
    }
    ~TemporaryFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    const Path& path() const { return path_; }
    Path operator/(const Path& name) const { return path_ / name; }

private:
    Path path_;
};

} // namespace kernelarium
