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

    /// These two call `visit` with each one whose bounds meet a box.
    template <class Visit>
    void for_each_standable(const Rect& rect, Levels levels, Visit visit) {
        for_each(standable_, facets_.standable(), rect, levels, visit);
    }
    template <class Visit>
    void for_each_steep(const Rect& rect, Levels levels, Visit visit) {
        for_each(steep_, facets_.others(), rect, levels, visit);
    }

private:
    struct Kind {
        BoxGrid grid;
        bool binned = false;
    };

    template <class Visit>
    static void for_each(Kind& kind, std::span<const Facet> facets, const Rect& rect, Levels levels,
                         Visit visit) {
        if (!kind.binned) bin(kind, facets);
        for (const std::uint32_t facet : kind.grid.find(Extent::of(rect, levels))) visit(facets[facet]);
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
