#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <string>
#include <vector>

namespace kernelarium {

/// What the user did to the picture since the last frame. Whatever the panels took is left out.
struct Input {
    struct Button {
        bool down = false;
        bool pressed = false; ///< Went down in this frame.
    };

    glm::ivec2 size{1, 1}; ///< Of the picture, in pixels.
    float seconds = 0;     ///< Real time since the last frame.

    bool hovering = false; ///< The pointer is over the picture, or is dragging in it.
    glm::vec2 pointer{0};  ///< In pixels from the top left corner.
    glm::vec2 motion{0};
    float scroll = 0; ///< Notches away from the user.
    Button left;
    Button middle;
    Button right;
    bool shift = false;
    bool control = false;

    glm::vec3 move{0};             ///< From the keys held: D less A, E less Q, W less S.
    std::vector<std::string> keys; ///< Those pressed in this frame: "f", "ctrl+z", "ctrl+shift+z", "delete", "escape".
};

} // namespace kernelarium
