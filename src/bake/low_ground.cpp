// Ground is too low for a height where a survey for a walker of that height leaves no pixel.
#include "bake/tile_baker.hpp"
#include "base/access.hpp"

namespace wend::detail {
namespace {

/// Calls `visit` with each floor of some cells that has pixels, and its cell.
template <class Visit>
void for_each_open_floor(const Frame& frame, const Floors& floors, const CellRange& cells, Visit visit) {
    for (Point cell = cells.low; cell.z <= cells.high.z; ++cell.z) {
        for (cell.x = cells.low.x; cell.x <= cells.high.x; ++cell.x) {
            floors.for_each(frame.column(cell), [&](std::uint32_t floor) {
                if (floors.pixels[floor] != 0) visit(floor, cell);
            });
        }
    }
}

}  // namespace

/// False only if nothing is between the walker's head and the tallest's, wherever it can stand.
bool TileBaker::may_be_low(std::span<const Source> sources) {
    const float tallest = static_cast<float>(frame_.layout.tallest()) + frame_.lean;
    const auto is_solid = [&](const Source& source) {
        return source.kind == Source::Kind::volume && ground_.volumes[source.index].area == 0;
    };
    const auto hangs = [&](const auto& face) {
        return brush_.reaches(face.extent(), frame_.clearance,
                              {face.low() - tallest, face.high() - frame_.height + frame_.lean});
    };
    const auto blocks = [&](const Facet& facet) { return facet.tag.is_blocked() && hangs(facet); };
    if (std::ranges::any_of(sources, is_solid) || std::ranges::any_of(facets_.others(), hangs) ||
        std::ranges::any_of(facets_.panels(), hangs) || std::ranges::any_of(facets_.standable(), blocks) ||
        std::ranges::any_of(steps_.brinks(), hangs, &Brink::edge))
        return true;
    bool is_covered = false;
    for_each_open_floor(frame_, floors_, raster_.used(), [&](std::uint32_t floor, Point cell) {
        const Levels over{floors_.y[floor] + frame_.climb, floors_.y[floor] + tallest};
        raster_.for_each(frame_.column(cell),
                         [&](const Sample& sample) { is_covered = is_covered || over.holds(sample.y); });
    });
    return is_covered;
}

/// Gives a lowness to the pixels that a taller walker's survey lacks.
void TileBaker::mark_lost(const TileBaker& taller, unsigned lowness) {
    const auto offset = static_cast<float>(facets_.base() - taller.facets_.base());
    const auto kept_of = [&](float y, Point cell) -> Pixels {
        if (!taller.raster_.used().holds(cell)) return 0;
        const std::uint32_t same = taller.floors_.nearest(taller.frame_.column(cell), y);
        return same != none && std::abs(taller.floors_.y[same] - y) <= frame_.climb + level_slack
                   ? taller.floors_.pixels[same]
                   : 0;
    };
    for_each_open_floor(
        frame_, floors_, raster_.used().within(frame_.tile), [&](std::uint32_t floor, Point cell) {
            const Pixels lost = floors_.pixels[floor] & ~kept_of(floors_.y[floor] + offset, cell);
            if (lost != 0) headroom_.set(floors_, floor, lost, lowness);
        });
}

/// From the tallest down, for as long as any ground is lost.
Result<> TileBaker::find_low_ground(MeshTilePos tile, std::span<const Source> sources) {
    headroom_.clear();
    const std::span<const double> heights = frame_.layout.more_heights();
    if (heights.empty() || regions_.count() == 0 || !may_be_low(sources)) return {};
    MeshSettings settings = frame_.layout.settings;
    settings.max_drop = settings.max_jump = 0;
    for (unsigned lowness = 1; lowness <= heights.size(); ++lowness) {
        settings.walker.height = heights[heights.size() - lowness];
        const Layout layout(settings);
        const Owned<TileBaker> taller =
            make_owned<TileBaker>(floors_.memory, ground_, layout, floors_.memory);
        if (auto surveyed = taller->survey(tile, sources); !surveyed) return surveyed;
        mark_lost(*taller, lowness);
        if (headroom_.is_ample()) break;
    }
    return {};
}

/// Makes the shape's polygons again, zone by zone. False if their outlines cross.
bool TileBaker::divide_by_headroom() {
    polygonizer_.for_each_dropped([&](std::uint32_t region, Point from, Point to) {
        clear_island(frame_, regions_, region, from, to, floors_);
    });
    zones_.find(frame_.layout.more_heights().size());
    if (std::ranges::all_of(zones_.all(), [](Zone zone) { return zone.lowness == 0; })) return true;
    tracer_.trace(zones_, contours_);
    TileShape divided(floors_.memory);
    if (!polygonizer_.fill(divided)) return false;
    for (const Zone zone : zones_.all())
        divided.surfaces.emplace_back(shape_.surfaces[region_surfaces_[zone.region]]).lowness = zone.lowness;
    shape_.surfaces.swap(divided.surfaces);
    shape_.polygons.swap(divided.polygons);
    shape_.corners.swap(divided.corners);
    return true;
}

}  // namespace wend::detail
