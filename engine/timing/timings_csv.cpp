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

    size_t find(std::string_view name) const {
        const auto found = std::ranges::find(names, name);
        return found != names.end() ? found - names.begin() : absent;
    }

    static std::optional<Layout> from(std::string_view line) {
        for (const char separator : {',', ';', '\t'}) {
            Layout layout{separator, split_cells(line, separator)};
            if (layout.find("simulation") != absent && layout.find("frame_ms") != absent) {
                return layout;
            }
        }
        return std::nullopt;
    }
};

class RowReader {
public:
    explicit RowReader(Layout layout)
        : layout_(std::move(layout)), simulation_place_(layout_.find("simulation")),
          frame_place_(layout_.find("frame")) {
        std::ranges::transform(timing_columns, places_.begin(), [&](const char* name) { return layout_.find(name); });
        for (const char* name : timing_columns) {
            if (std::ranges::count(layout_.names, name) > 1) {
                throw InputError("there are two columns named {}. Remove one", name);
            }
        }
    }

    void read(std::string_view line) {
        Cells cells = split_cells(line, layout_.separator);
        while (!cells.empty() && cells.back().empty()) {
            cells.pop_back();
        }
        if (cells.empty() || Layout::from(cells.size() > 1 && !parse_number<double>(cells[0]) ? line : "")) {
            return; // A blank row, or the header again where two files were joined.
        }
        if (cells.size() > layout_.names.size()) {
            throw InputError("this row has {} cells, and the header has {}", cells.size(), layout_.names.size());
        }
        const auto cell = [&](size_t place) { return place < cells.size() ? std::string_view(cells[place]) : ""; };
        if (cell(simulation_place_).empty() || cell(places_[0]).empty()) {
            throw InputError("this row has no simulation or no frame_ms. Remove any rows that are not frames");
        }
        const double frame = parse_number<double>(cell(frame_place_)).value_or(NAN);
        Row row{.series = &timings_[cells[simulation_place_]], .frame = std::isnan(frame) ? -HUGE_VAL : frame};
        if (timings_.size() > max_simulations) {
            throw InputError("the limit is {} different simulations", max_simulations);
        }
        for (size_t column = 0; column < places_.size(); ++column) {
            const std::string_view text = cell(places_[column]);
            row.values[column] = text.empty() ? NAN : parse_value(text, timing_columns[column]);
        }
        rows_.push_back(row);
    }

    Timings finish() {
        // A spreadsheet may have sorted the rows, and judging the noise needs them in order of time.
        std::ranges::stable_sort(rows_, {}, &Row::frame);
        for (const Row& row : rows_) {
            for (size_t column = 0; column < row.values.size(); ++column) {
                if (!std::isnan(row.values[column])) {
                    (*row.series)[column].push_back(row.values[column]);
                }
            }
        }
        return std::move(timings_);
    }

private:
    struct Row {
        Series* series;
        double frame;
        std::array<double, timing_columns.size()> values; ///< NaN where the cell is empty.
    };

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
        if (!value || !std::isfinite(*value) || *value < 0) {
            throw InputError("{} is '{}', which is not a plain number from 0 up", column, cell);
        }
        return *value;
    }

    Layout layout_;
    size_t simulation_place_;
    size_t frame_place_;
    std::array<size_t, timing_columns.size()> places_{};
    std::vector<Row> rows_;
    Timings timings_;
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

void append(Series& series, const FrameRecord& record) {
    series.front().push_back(record.frame_ms());
    for (const Stage stage : all_stages) {
        if (const auto milliseconds = record.stage_ms(stage)) {
            series[1 + static_cast<size_t>(stage)].push_back(*milliseconds);
        }
    }
    series.back().push_back(record.steps);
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
        throw InputError("{} has no header with the columns simulation and frame_ms. It must be a timings file, saved "
                         "as UTF-8 CSV",
                         name);
    }
    Timings timings = reader->finish();
    if (timings.empty()) {
        throw InputError("{} holds no frames", name);
    }
    return timings;
}

Timings read_timings(const Path& path) {
    return parse_timings(path.string(), read_file(path, max_timings_bytes));
}

} // namespace kernelarium
