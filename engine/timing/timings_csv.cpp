#include "engine/timing/timings_csv.hpp"

#include "engine/core/error.hpp"
#include "engine/core/progress.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <cmath>

namespace kernelarium {

namespace {

constexpr size_t max_timings_bytes = 1 << 30;
constexpr size_t max_lines = 30'000'000;
constexpr size_t max_line_bytes = 1 << 16;
constexpr size_t max_simulations = 1000;
constexpr size_t lines_between_checkpoints = 1 << 14;
constexpr float most_steps = 1e6;
constexpr size_t absent = std::string::npos;

using Cells = std::vector<std::string>;

/// No cell of a timings file holds a quote or a line break, so quotes only protect separators.
Cells split_cells(std::string_view line, char separator) {
    Cells cells(1);
    bool in_quotes = false;
    for (const char letter : line) {
        if (letter == '"') {
            in_quotes = !in_quotes;
        } else if (letter == separator && !in_quotes) {
            cells.emplace_back();
        } else {
            cells.back() += letter;
        }
    }
    std::ranges::transform(cells, cells.begin(),
                           [](const std::string& cell) { return lowercase(trim(with_plain_spaces(cell))); });
    return cells;
}

/// Where each column is, from the header.
struct Layout {
    char separator;
    Cells names;
    size_t frame_time = absent;
    size_t name = absent;
    bool is_own = false;

    size_t find(std::string_view column) const {
        const auto found = std::ranges::find(names, column);
        return found != names.end() ? found - names.begin() : absent;
    }

    static std::optional<Layout> from(std::string_view line) {
        // Each kind's column of frame times, and another by which it is known. The last is MangoHud's.
        constexpr std::array kinds{std::pair("frame_ms", "simulation"), std::pair("msbetweenpresents", "application"),
                                   std::pair("frametime", "application"), std::pair("frametime", "fps")};
        for (const char separator : {',', ';', '\t'}) {
            Layout layout{separator, split_cells(line, separator)};
            for (const auto& [times, other] : kinds) {
                if (layout.find(times) != absent && layout.find(other) != absent) {
                    layout.frame_time = layout.find(times);
                    layout.is_own = times == kinds.front().first;
                    layout.name = other == kinds.back().second ? absent : layout.find(other);
                    return layout;
                }
            }
        }
        return std::nullopt;
    }
};

class RowReader {
public:
    explicit RowReader(Layout layout) : layout_(std::move(layout)), timings_{.is_from_other_tool = !layout_.is_own} {
        std::ranges::transform(time_columns, places_.begin(), [&](const char* name) { return find_once(name); });
        places_.front() = find_once(layout_.names[layout_.frame_time]);
    }

    void read(std::string_view line) {
        cells_ = split_cells(line, layout_.separator);
        while (!cells_.empty() && cells_.back().empty()) {
            cells_.pop_back();
        }
        const std::string_view frame_time = cell(layout_.frame_time);
        if (cells_.empty() || frame_time == layout_.names[layout_.frame_time] ||
            (!layout_.is_own && frame_time == "na")) {
            return; // A blank row, the header again where two files were joined, or a frame that was not timed.
        }
        if (cells_.size() > layout_.names.size()) {
            throw InputError("this row has {} cells, and the header has {}", cells_.size(), layout_.names.size());
        }
        const std::string name(layout_.name == absent ? "mangohud" : cell(layout_.name));
        if (name.empty() || frame_time.empty()) {
            throw InputError("this row has no {} or no {}. Remove any rows that are not frames",
                             layout_.is_own ? "simulation" : "name", layout_.names[layout_.frame_time]);
        }
        const double frame = parse_number<double>(cell(frame_place_)).value_or(NAN);
        rows_.push_back({&timings_.simulations[name], std::isnan(frame) ? -HUGE_VAL : frame, read_times()});
        if (timings_.simulations.size() > max_simulations) {
            throw InputError("the limit is {} different simulations", max_simulations);
        }
    }

    Timings finish() {
        // A spreadsheet may have sorted the rows, and pairing like steps needs them in order of time.
        std::ranges::stable_sort(rows_, {}, &Row::frame);
        for (const Row& row : rows_) {
            row.series->push_back(row.times);
        }
        return std::move(timings_);
    }

private:
    struct Row {
        Series* series;
        double frame;
        FrameTimes times;
    };

    size_t find_once(std::string_view name) const {
        if (std::ranges::count(layout_.names, name) > 1) {
            throw InputError("there are two columns named {}. Remove one", name);
        }
        return layout_.find(name);
    }

    std::string_view cell(size_t place) const { return place < cells_.size() ? std::string_view(cells_[place]) : ""; }

    std::optional<float> number_at(size_t place) {
        return cell(place).empty() ? std::nullopt
                                   : std::optional<float>(parse_value(cell(place), layout_.names[place]));
    }

    FrameTimes read_times() {
        FrameTimes times{.steps = static_cast<int>(std::min(number_at(steps_place_).value_or(1), most_steps))};
        std::ranges::transform(places_, times.ms.begin(), [&](size_t place) { return number_at(place); });
        if (layout_.name == absent) {
            // Early versions of MangoHud count microseconds, which the frame rate beside them gives away.
            const double product = times.frame_ms() * number_at(layout_.find("fps")).value_or(0);
            if (product > 0 && !units_per_millisecond_) {
                units_per_millisecond_ = product > 1e5 ? 1000 : 1;
            }
            *times.ms.front() /= units_per_millisecond_.value_or(1);
        }
        return times;
    }

    double parse_value(std::string_view cell, std::string_view column) {
        uses_point_ |= cell.find('.') != absent;
        uses_comma_ |= cell.find(',') != absent;
        if (uses_point_ && uses_comma_) {
            throw InputError("{} is '{}', but the file has numbers with points and with commas, so one may mark "
                             "thousands. Save it without thousands separators",
                             column, cell);
        }
        std::string with_point(cell);
        std::ranges::replace(with_point, ',', '.');
        const auto value = parse_number<double>(with_point);
        if (!value || !std::isfinite(static_cast<float>(*value)) || *value < 0) {
            throw InputError("{} is '{}', which is not a plain number from 0 up", column, cell);
        }
        return *value;
    }

    Layout layout_;
    Timings timings_;
    size_t frame_place_ = layout_.find("frame");
    size_t steps_place_ = find_once("steps");
    std::array<size_t, time_columns.size()> places_{};
    Cells cells_;
    std::vector<Row> rows_;
    std::optional<float> units_per_millisecond_;
    bool uses_point_ = false;
    bool uses_comma_ = false;
};

} // namespace

std::string format_timings_row(const FrameRecord& record, const FrameRecord& first) {
    std::string row = fmt::format("{},{:.6f},{},{:.4f}", record.frame - first.frame, record.start - first.start,
                                  record.simulation, record.frame_ms());
    for (const Stage stage : all_stages) {
        const auto milliseconds = record.stage_ms(stage);
        row += milliseconds ? fmt::format(",{:.4f}", *milliseconds) : ",";
    }
    return row + fmt::format(",{}\n", record.steps);
}

FrameTimes FrameTimes::of(const FrameRecord& record) {
    FrameTimes times{{static_cast<float>(record.frame_ms())}, record.steps};
    std::ranges::transform(all_stages, times.ms.begin() + 1, [&](Stage stage) { return record.stage_ms(stage); });
    return times;
}

Timings parse_timings(std::string_view name, std::string_view text) {
    text = without_byte_order_mark(text);
    const char line_end = text.find('\n') != absent ? '\n' : '\r';
    const size_t lines = std::ranges::count(text, line_end);
    if (lines > max_lines) {
        throw InputError("{} has {} lines, and the limit is {}", name, lines, max_lines);
    }
    std::optional<RowReader> reader;
    for (size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find(line_end));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (number % lines_between_checkpoints == 0) {
            checkpoint("Reading the timings", static_cast<double>(number) / static_cast<double>(lines + 1));
        }
        try {
            if (line.size() > max_line_bytes) {
                throw InputError("this line is over the limit of {}", describe_bytes(max_line_bytes));
            }
            if (reader) {
                reader->read(line);
            } else if (auto layout = Layout::from(line)) {
                reader.emplace(std::move(*layout));
            }
        } catch (const InputError& error) {
            throw InputError("{}:{}: {}", name, number, error.what());
        }
    }
    if (!reader) {
        throw InputError("{} has no header with the columns simulation and frame_ms. It must be a timings file, or a "
                         "log of MangoHud or PresentMon, saved as UTF-8 CSV",
                         name);
    }
    Timings timings = reader->finish();
    if (timings.simulations.empty()) {
        throw InputError("{} holds no frames", name);
    }
    return timings;
}

Timings read_timings(const Path& path) {
    return parse_timings(path.string(), read_file(path, max_timings_bytes));
}

} // namespace kernelarium
