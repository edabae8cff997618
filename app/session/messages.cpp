#include "app/session/messages.hpp"

#include "engine/core/clock.hpp"
#include "engine/gpu/compute/failure.hpp"

#include <iostream>

namespace kernelarium {

namespace {

constexpr double seconds_for_notice = 5;
constexpr double seconds_for_error = 12;

} // namespace

void Messages::tell(std::string text, bool is_error) {
    if (std::erase_if(lines_, [&](const Line& line) { return line.text == text; }) == 0) {
        std::cerr << "kernelarium: " << text << '\n';
    }
    lines_.push_back({std::move(text), is_error, now() + (is_error ? seconds_for_error : seconds_for_notice)});
}

void Messages::advise(std::string text) {
    tell(std::move(text));
    lines_.back().ends_at = now() + seconds_for_error;
}

void Messages::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::exception& failure) {
        tell(describe_failure(failure), true);
    }
}

bool Messages::drop_old_lines() {
    return std::erase_if(lines_, [](const Line& line) { return now() > line.ends_at; }) > 0;
}

} // namespace kernelarium
