#include "engine/sims/life/start.hpp"

#include "engine/core/error.hpp"

#include <sstream>

namespace kernelarium::life {

namespace {

/// In Golly's coordinates.
Box cells_of(const BoundedGrid& grid) {
    return Box{{}, {grid.width, grid.height}}.moved({-(grid.width / 2), -(grid.height / 2)});
}

void set_grid(Parameters& params, const BoundedGrid& grid) {
    params.set("edges", grid.wraps ? "torus" : "dead");
    params.set("width", grid.width);
    params.set("height", grid.height);
}

OpenPattern find_pattern(const Rule& rule, const Parameters& params, const std::any& document) {
    if (const auto* opened = std::any_cast<OpenPattern>(&document)) {
        return *opened;
    }
    const std::string& text = params.text("pattern");
    if (text.empty()) {
        return nullptr;
    }
    if (text.find('=') != std::string::npos) {
        throw InputError(
            "pattern takes RLE without its header, such as bo$2bo$3o! Set the rule on its own, or open a file");
    }
    try {
        return std::make_shared<const PatternFile>(
            parse_pattern(fmt::format("x = 0, y = 0, rule = {}\n{}", rule.name, text)));
    } catch (const InputError& error) {
        throw InputError("pattern: {}", error.what());
    }
}

} // namespace

std::any open_pattern(const Path& path, const Parameters& /*params*/) {
    const auto file = std::make_shared<const PatternFile>(read_pattern(path));
    const auto& grid = file->rule.grid;
    if (grid && !cells_of(*grid).contains(file->cells.bounds().moved(file->origin))) {
        throw InputError("{}: some cells lie outside the size of its {} x {} grid, which is centred on (0, 0)",
                         path.string(), grid->width, grid->height);
    }
    return file;
}

void fit_to_pattern(const std::any& document, Parameters& params) {
    const Rule& rule = std::any_cast<const OpenPattern&>(document)->rule;
    if (rule.grid) {
        set_grid(params, *rule.grid);
    } else {
        params.set("edges", "unbounded");
    }
    params.set("rule", rule.name);
    params.set("pattern", "");
    params.set("zoom", 0);
}

void require_applicable_to_pattern(const std::any& /*document*/, const Parameters& params, std::string_view name) {
    if ((name == "pattern" || name == "density") && params.value(name) != params.default_value(name)) {
        throw InputError("{} has no effect, because the cells come from the file. Leave one of them out", name);
    }
}

Rule settle_rule(Parameters& params) {
    Rule rule = Rule::parse(params.text("rule"));
    if (rule.grid) {
        set_grid(params, *rule.grid);
        params.set("rule", rule.name);
    } else if (params.text("edges") != "unbounded") {
        rule.grid = {params.integer("width"), params.integer("height"), params.text("edges") == "torus"};
    }
    return rule;
}

size_t memory_limit(const Parameters& params) {
    return static_cast<size_t>(params.precise("memory_limit") * 1e9);
}

Start::Start(const Rule& rule, const Parameters& params, uint32_t seed, const std::any& document)
    : file_(find_pattern(rule, params, document)),
      soup_{params.integer("width"), params.integer("height"), params.precise("density"), seed} {
    const Box grid = cells_of({soup_.width, soup_.height});
    origin_ = file_ && !rule.grid ? file_->origin : grid.low;
    if (!file_ || !rule.grid) {
        return;
    }
    const Box cells = file_->cells.bounds();
    if (cells.width() > grid.width() || cells.height() > grid.height()) {
        throw InputError("the pattern's size is {} x {}, and the grid's only {} x {}. Raise width and height, or set "
                         "edges to unbounded",
                         cells.width(), cells.height(), grid.width(), grid.height());
    }
    const Point centred{(grid.width() - cells.width()) / 2, (grid.height() - cells.height()) / 2};
    offset_ = grid.contains(cells.moved(file_->origin)) ? file_->origin - origin_ : centred - cells.low;
}

void Start::fill(Universe& universe, bool can_cancel) const {
    const Rule& rule = universe.rule();
    if (!file_) {
        universe.start(soup_);
    } else if (rule.states != file_->rule.states) {
        universe.start(file_->cells.for_rule(rule.planes(), rule.states).moved(offset_), generation(), can_cancel);
    } else if (offset_ != Point{}) {
        universe.start(file_->cells.moved(offset_), generation(), can_cancel);
    } else {
        universe.start(file_->cells, generation(), can_cancel);
    }
}

void fit_pattern_parameter(const Start& start, const Rule& rule, Parameters& params) {
    if (params.text("pattern").empty() || rule.states >= start.pattern()->rule.states) {
        return;
    }
    const Pattern& cells = start.pattern()->cells;
    if (const Pattern kept = cells.for_rule(rule.planes(), rule.states); kept.population() < cells.population()) {
        std::ostringstream stream;
        write_rle(stream, {rule, kept});
        const std::string text = stream.str();
        params.set("pattern", text.substr(text.find('\n', text.rfind('='))));
    }
}

} // namespace kernelarium::life
