#pragma once

#include "app/session/files.hpp"

namespace kernelarium::ui {

/// Sets up a sweep of the scene on show, and plots its result.
class SweepPanel {
public:
    void show(Session& session, Files& files);

private:
    struct Axis {
        std::string name; ///< Empty for one that is not used.
        std::array<char, 512> values{};
    };

    static void edit(Axis& axis, Session& session);

    const SimulationType* type_ = nullptr;
    std::array<Axis, 2> axes_;
};

} // namespace kernelarium::ui
