#pragma once

#include <wend/base/result.hpp>

#include <array>
#include <cmath>
#include <cstdint>

namespace wend {

/// Ground is labelled with areas (area types) from 1 to `max_area`. Area 0 blocks.
inline constexpr int max_area = 62;

/// A mesh has this many filters, numbered from 0.
inline constexpr int filter_count = 16;

/// Sixteen switches on each polygon, whose meaning is the game's. A bake leaves them clear.
using PolygonFlags = std::uint16_t;

/// A query filter: a cost a metre, or a ban, for each area, and a test of flags. It starts by allowing
/// everything, at cost 1.
class Filter {
public:
    Filter() { costs_.fill(1); }

    /// Allows the area at a cost from 0.001 to 1,000,000.
    Result<> set_cost(int area, double cost);
    Result<> ban(int area);
    /// Allows only polygons and links that have one of these flags; with none given, it asks for none.
    void set_include(PolygonFlags flags) { include_ = flags; }
    /// Bans polygons and links that have any of these flags.
    void set_exclude(PolygonFlags flags) { exclude_ = flags; }
    /// Allows what has no flags even on a mesh that `needs_flags`, unless `set_include` asks for some.
    void set_allow_unflagged(bool allow) { allow_unflagged_ = allow; }

    [[nodiscard]] PolygonFlags include() const { return include_; }
    [[nodiscard]] PolygonFlags exclude() const { return exclude_; }
    [[nodiscard]] bool allows_unflagged() const { return allow_unflagged_; }

    [[nodiscard]] bool allows(int area) const {
        return area >= 1 && area <= max_area && (banned_ >> area & 1U) == 0;
    }
    /// Infinite for an area that is not allowed.
    [[nodiscard]] double cost(int area) const {
        return allows(area) ? costs_[static_cast<std::size_t>(area)] : HUGE_VAL;
    }

    friend bool operator==(const Filter&, const Filter&) = default;

private:
    std::array<double, max_area + 1> costs_{};
    std::uint64_t banned_ = 0;
    PolygonFlags include_ = 0;
    PolygonFlags exclude_ = 0;
    bool allow_unflagged_ = false;
};

}  // namespace wend
