#pragma once

#include <functional>
#include <string>
#include <vector>

namespace kernelarium {

/// Lines that are shown over the picture for a few seconds, and written to standard error.
class Messages {
public:
    struct Line {
        std::string text;
        bool is_error;
        double ends_at;
    };

    void tell(std::string text, bool is_error = false);
    /// For what the user has not asked for, and may be slow to notice. It stays as long as an error does.
    void advise(std::string text);
    /// Does something at once, and tells of its failure.
    void attempt(const std::function<void()>& action);

    /// Oldest first.
    std::vector<Line>& lines() { return lines_; }
    /// True if there were any.
    bool drop_old_lines();

private:
    std::vector<Line> lines_;
};

} // namespace kernelarium
