#pragma once

#include "engine/formats/life/files.hpp"
#include "engine/params/parameters.hpp"
#include "engine/sims/life/universe.hpp"

#include <any>

namespace kernelarium::life {

using OpenPattern = std::shared_ptr<const PatternFile>;

/// For SimulationType::read. The result holds an OpenPattern.
std::any open_pattern(const Path& path, const Parameters& params);
/// Sets the rule and the edges that it names.
void fit_to_pattern(const std::any& document, Parameters& params);
void require_applicable_to_pattern(const std::any& document, const Parameters& params, std::string_view name);

/// The rule, with the grid that `edges`, `width` and `height` give.
/// If the rule's text has a :T or :P suffix, that is first moved into those three.
Rule settle_rule(Parameters& params);

size_t memory_limit(const Parameters& params);

/// How a run begins: with an opened file, or else with the `pattern` parameter, or else with a soup.
class Start {
public:
    /// Throws InputError if the pattern is larger than the rule's grid.
    Start(const Rule& rule, const Parameters& params, uint32_t seed, const std::any& document);

    void fill(Universe& universe, bool can_cancel) const;

    const OpenPattern& pattern() const { return file_; }
    bool is_soup() const { return file_ == nullptr; }
    int64_t generation() const { return file_ ? file_->generation : 0; }
    /// Where the universe's cell (0, 0) lies in Golly's coordinates.
    Point origin() const { return origin_; }

private:
    OpenPattern file_;
    Soup soup_;
    Point origin_;
    Point offset_; ///< From the file's cells to the universe's.
};

/// Drops from the `pattern` parameter the states that a new rule lacks, so that the scene can still start again.
void fit_pattern_parameter(const Start& start, const Rule& rule, Parameters& params);

} // namespace kernelarium::life
