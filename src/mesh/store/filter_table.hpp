#pragma once

#include "mesh/tile/tile.hpp"

namespace wend::detail {

/// One bit an area.
using AreaMask = std::uint64_t;

inline bool has_area(AreaMask mask, unsigned area) { return (mask >> area & 1U) != 0; }

/// The ground that a filter lets a walker onto.
struct FilterMask {
    AreaMask areas = 0;
    PolygonFlags include = 0;
    PolygonFlags exclude = 0;

    /// Of an edge, a face or a group.
    template <class Ground>
    [[nodiscard]] bool admits(const Ground& ground) const {
        return has_area(areas, ground.area) && passes(ground.flags);
    }
    [[nodiscard]] bool admits_link(unsigned area, std::optional<PolygonFlags> flags) const {
        return has_area(areas, area) && (!flags || passes(*flags));
    }
    [[nodiscard]] bool passes(PolygonFlags flags) const {
        return (flags & exclude) == 0 && (include == 0 || (flags & include) != 0);
    }
    friend bool operator==(const FilterMask&, const FilterMask&) = default;
};

/// A filter as queries use it.
class QueryFilter {
public:
    /// What a unit of length costs in an area, on foot or by a link; infinite if it is banned. Every cost on
    /// a mesh is read here.
    [[nodiscard]] double rate(int area) const { return given_.cost(area); }
    /// Of taking a link, in quanta.
    [[nodiscard]] double cost_of(const LinkArc& link) const { return link.cost * rate(link.area); }

    [[nodiscard]] bool allows_area(unsigned area) const { return has_area(mask.areas, area); }
    [[nodiscard]] bool allows(const Edge& edge) const { return mask.admits(edge); }
    [[nodiscard]] bool allows(const Face& face) const { return mask.admits(face); }
    [[nodiscard]] bool allows(const LinkArc& link) const {
        return mask.admits_link(link.area, link.flags) && allows(beyond(link).face());
    }

    FilterMask mask;
    std::uint64_t hash = 0;         ///< Differs between filters that could give different paths.
    std::uint32_t mask_number = 0;  ///< Its place in `FilterTable::masks`.
    double cheapest = 1;            ///< The least rate among the allowed areas that the mesh has.
    bool even = true;               ///< They all have that rate.
    bool on_any_island = false;     ///< Even on one that is too small to keep.

private:
    friend class FilterTable;

    Filter given_;
};

inline bool is_filter(int index) { return index >= 0 && index < filter_count; }

/// A mesh's numbered filters.
class FilterTable {
public:
    explicit FilterTable(bool needs_flags);

    /// As `NavMesh::needs_flags`.
    [[nodiscard]] bool needs_flags() const { return needs_flags_; }
    const QueryFilter& operator[](int index) const { return filters_[index]; }
    [[nodiscard]] std::span<const QueryFilter> all() const { return filters_; }
    /// As the game set it.
    [[nodiscard]] const Filter& given(int index) const { return filters_[index].given_; }
    /// Allows every area, at cost 1.
    [[nodiscard]] const QueryFilter& unfiltered() const { return unfiltered_; }
    /// The same, also on islands that are too small to keep. Which those are depends on tiles far away, so
    /// what must not depend on them uses this.
    [[nodiscard]] const QueryFilter& anywhere() const { return anywhere_; }
    /// Each distinct one, and first the one that bans nothing.
    [[nodiscard]] std::span<const FilterMask> masks() const { return std::span(masks_).first(mask_count_); }

    /// True if it allows other ground than it did. It is not priced until `price` has run.
    bool set(int index, const Filter& filter);
    /// For a mesh that has these areas.
    void price(AreaMask areas);

private:
    void number_masks();

    bool needs_flags_;
    std::array<QueryFilter, filter_count> filters_;
    QueryFilter unfiltered_;
    QueryFilter anywhere_;
    std::array<FilterMask, filter_count + 1> masks_;
    std::uint32_t mask_count_ = 0;
};

}  // namespace wend::detail
