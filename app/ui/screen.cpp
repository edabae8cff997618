#include "app/ui/screen.hpp"

#include "app/ui/overlays.hpp"
#include "engine/core/clock.hpp"
#include "engine/platform/process.hpp"

#include <glm/glm.hpp>

#include <bit>

namespace kernelarium::ui {

namespace {

/// The panels need this much room at their usual size.
constexpr glm::vec2 least_room{1024, 600};
constexpr ImU32 dimmed = IM_COL32(140, 140, 140, 255);
constexpr float scale_step = 0.25f;
/// Work that is over sooner shows nothing, so that nothing flashes.
constexpr double seconds_before_card = 0.25;
constexpr double seconds_between_cards = 0.05;
constexpr double seconds_between_live_frames = 0.01;

} // namespace

Area fit(glm::ivec2 size, const Area& room) {
    const glm::dvec2 ratios = glm::dvec2(room.size) / glm::dvec2(size);
    const glm::ivec2 fitted = glm::max(glm::round(glm::dvec2(size) * std::min(ratios.x, ratios.y)), 1.0);
    const bool only_rounding_differs = glm::all(glm::lessThanEqual(room.size - fitted, glm::ivec2(3)));
    const bool is_nearly_unscaled = size == glm::clamp(size, room.size - 1, room.size);
    if (is_nearly_unscaled) {
        return {room.corner, size};
    }
    return only_rounding_differs ? room : Area{room.corner + (room.size - fitted) / 2, fitted};
}

Screen::Screen(Window& window, float zoom) : window_(window), gl_worker_(window) {
    set_zoom(zoom);
    begin_frame();
    ImGui::Render();
    clear_to_panel_color(0);
    window_.present();
}

void Screen::set_zoom(float zoom) {
    const glm::vec2 fits = glm::vec2(window_.pixel_size()) / least_room;
    const float most = std::max(std::floor(std::min(fits.x, fits.y) / scale_step) * scale_step, window_.pixel_ratio());
    const Context::Scale scale{std::min(window_.content_scale() * zoom, most),
                               std::round(window_.pixel_ratio() / scale_step) * scale_step};
    if (!context_ || scale != scale_) {
        scale_ = scale;
        context_.emplace(window_.handle(), scale);
    }
}

void Screen::draw(const Output& picture, const Area& area) {
    picture_ = picture;
    area_ = area;
    is_frozen_ = false;
    compose({0, glm::max(window_.pixel_size(), 1)});
}

void Screen::compose(const Output& into) {
    still_panels_.draw_still(into);
    const glm::ivec2 low(area_.corner.x, into.size.y - area_.corner.y - area_.size.y);
    const glm::ivec2 high = low + area_.size;
    glBlitNamedFramebuffer(picture_.framebuffer, into.framebuffer, 0, 0, picture_.size.x, picture_.size.y, low.x, low.y,
                           high.x, high.y, GL_COLOR_BUFFER_BIT, picture_.size == area_.size ? GL_NEAREST : GL_LINEAR);
    StillPanels::draw_rest();
}

void Screen::freeze() {
    if (!std::exchange(is_frozen_, true)) {
        frozen_.resize(glm::max(window_.pixel_size(), 1), {});
        compose({frozen_.framebuffer(), frozen_.size()});
    }
}

void Screen::show_frozen_frame(ImU32 tint) {
    if (frozen_.color() != 0) {
        ImGui::GetBackgroundDrawList()->AddImage(std::bit_cast<ImTextureID>(uintptr_t{frozen_.color()}), {0, 0},
                                                 ImGui::GetIO().DisplaySize, {0, 1}, {1, 0}, tint);
    }
}

void Screen::wait_for(const Jobs::Job& job, const std::function<void()>& show_live) {
    freeze();
    const double began = now();
    const auto show = [&](Progress& progress) {
        Window::poll_events();
        const bool is_leaving = window_.is_asked_to_close() || is_interrupted();
        if (window_.take_key("escape") || (is_leaving && !job.is_saving)) {
            progress.cancel();
        }
        if (window_.is_hidden()) {
            return;
        }
        begin_frame();
        const bool shows_card = now() - began >= seconds_before_card;
        show_frozen_frame(shows_card ? dimmed : IM_COL32_WHITE);
        if (show_live) {
            show_live();
        }
        if (shows_card) {
            show_progress(job.title, progress);
        }
        ImGui::Render();
        clear_to_panel_color(0);
        Context::draw();
        window_.present();
    };
    gl_worker_.run(job.work, show_live ? seconds_between_live_frames : seconds_before_card,
                   show_live ? seconds_between_live_frames : seconds_between_cards, show);
}

} // namespace kernelarium::ui
