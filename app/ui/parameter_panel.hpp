#pragma once

#include "app/session/files.hpp"

namespace kernelarium::ui {

/// A widget for each parameter of the scene, made from its schema.
class ParameterPanel {
public:
    void show(Session& session, Files& files);

private:
    void show_row(Session& session, Files& files, const Parameter& parameter);

    /// An edit that is costly to apply waits here until the user lets go of its widget.
    struct Draft {
        std::string name;
        Value value;
    };
    std::optional<Draft> draft_;
};

} // namespace kernelarium::ui
