#pragma once

#include "bake/facets/box_grid.hpp"
#include "bake/facets/facets.hpp"

namespace wend::detail {

/// Finds the facets that face up. Each kind is binned when it is first asked for.
class FacetFinder {
public:
    FacetFinder(const Frame& frame, const Facets& facets, Memory* memory)
        : facets_(facets), standable_{{frame, memory}}, steep_{{frame, memory}} {}

    /// After the facets have changed.
    void forget() { standable_.binned = steep_.binned = false; }

    /// These two list those whose bounds meet a box, by their numbers. A list lasts until the next call.
    std::span<const std::uint32_t> standable(const Extent& box) {
        return find(standable_, facets_.standable(), box);
    }
    std::span<const std::uint32_t> steep(const Extent& box) { return find(steep_, facets_.others(), box); }

    template <class Visit>
    void for_each_standable(const Rect& rect, Levels levels, Visit visit) {
        for (const std::uint32_t facet : standable(Extent::of(rect, levels)))
            visit(facets_.standable()[facet]);
    }
    template <class Visit>
    void for_each_steep(const Rect& rect, Levels levels, Visit visit) {
        for (const std::uint32_t facet : steep(Extent::of(rect, levels))) visit(facets_.others()[facet]);
    }

private:
    struct Kind {
        BoxGrid grid;
        bool binned = false;
    };

    static std::span<const std::uint32_t> find(Kind& kind, std::span<const Facet> facets, const Extent& box) {
        if (!kind.binned) bin(kind, facets);
        return kind.grid.find(box);
    }

    static void bin(Kind& kind, std::span<const Facet> facets) {
        kind.grid.clear();
        for (const Facet& facet : facets) {
            if (!facet.tag.is(Tag::downward)) kind.grid.add(facet.tag.facet(), facet.extent());
        }
        kind.grid.finish();
        kind.binned = true;
    }

    const Facets& facets_;
    Kind standable_;
    Kind steep_;
};

}  // namespace wend::detail
