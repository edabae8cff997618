#pragma once

#include "engine/core/color.hpp"
#include "engine/params/schema.hpp"

#include <algorithm>
#include <cstddef>
#include <span>

namespace kernelarium {

/// A simulation's parameters with their values, which are always within their limits.
/// Pass it to a kernel that takes `Params params`.
class Parameters {
public:
    Parameters(Schema schema, Tier tier);

    /// Which defaults it has.
    Tier tier() const { return tier_; }
    const Schema& schema() const { return schema_; }
    /// Throws InputError, with the names that exist, if this one does not.
    const Parameter& describe(std::string_view name) const { return schema_[index_of(name)]; }
    const Value& value(std::string_view name) const { return values_[index_of(name)]; }
    const Value& default_value(std::string_view name) const;
    std::string format(std::string_view name) const { return describe(name).format(value(name)); }
    bool has_values_of(const Parameters& other) const { return values_ == other.values_; }
    bool hold(const std::vector<Condition>& conditions) const;

    float real(std::string_view name) const { return static_cast<float>(precise(name)); }
    double precise(std::string_view name) const { return std::get<double>(value(name)); }
    int integer(std::string_view name) const { return static_cast<int>(precise(name)); }
    bool flag(std::string_view name) const { return std::get<bool>(value(name)); }
    /// Also the name of a choice.
    const std::string& text(std::string_view name) const { return std::get<std::string>(value(name)); }
    int choice_index(std::string_view name) const;
    glm::vec3 vector(std::string_view name) const { return glm::vec3(std::get<glm::dvec3>(value(name))); }
    glm::vec3 linear_color(std::string_view name) const { return glm::vec3(to_linear(*parse_color(text(name)))); }
    Gradient gradient(std::string_view name) const { return *Gradient::parse(text(name)); }

    /// The number nearest to `wanted` that a parameter can take.
    double within_limits(std::string_view name, double wanted) const {
        return std::clamp(wanted, describe(name).limits.low, describe(name).limits.high);
    }

    /// These throw InputError, and change nothing, if the value is not allowed.
    /// A change puts each parameter whose default depends on this one back to its default.
    void set(std::string_view name, std::string_view text);
    void set(std::string_view name, double number);
    /// Takes an edited schema. A value that was changed from its default is kept if it is still allowed.
    void redeclare(Schema schema);
    /// For a parameter whose useful values depend on an opened file.
    void set_slider(std::string_view name, Interval interval) { schema_[index_of(name)].slider = interval; }

    /// OpenCL C that declares `Params`, and a constant such as SHAPE_DISC for each choice.
    std::string declaration() const;
    /// The values in the layout of that struct.
    std::span<const std::byte> packed() const { return packed_; }

private:
    size_t index_of(std::string_view name) const;
    void pack();

    Schema schema_;
    Tier tier_;
    std::vector<Value> values_;
    std::vector<std::byte> packed_;
};

} // namespace kernelarium
