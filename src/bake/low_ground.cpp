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

/// Those of a floor that the taller walker's survey lacks.
Pixels TileBaker::lost_pixels(std::uint32_t floor, Point cell) const {
    const TileBaker& taller = *taller_;
    const float y = floors_.y[floor] + static_cast<float>(facets_.base() - taller.facets_.base());
    const std::uint32_t same =
        taller.raster_.used().holds(cell) ? taller.floors_.nearest(taller.frame_.column(cell), y) : none;
    const bool is_there = same != none && std::abs(taller.floors_.y[same] - y) <= frame_.climb + level_slack;
    return floors_.pixels[floor] & ~(is_there ? taller.floors_.pixels[same] : 0);
}

/// A lost pixel that has only kept ones beside it is rounding, since what is overhead takes a radius round
/// it.
void TileBaker::mark_lost(unsigned lowness) {
    const CellRange cells = raster_.used().within(frame_.tile);
    for_each_open_floor(frame_, floors_, cells, [&](std::uint32_t floor, Point cell) {
        const Pixels lost = lost_pixels(floor, cell);
        Pixels lone = lost & ~pixels_beside(lost);
        Pixels beside_ground = pixels_beside(floors_.pixels[floor]);
        for (const int direction : {plus_z, plus_x, minus_z, minus_x}) {
            const std::uint32_t next = floors_.neighbors[direction][floor];
            if ((lone & rims[direction]) == 0 || next == none) continue;
            const auto beside = [&](Pixels theirs) {
                return std::rotr(theirs, moves_over_rim[direction]) & rims[direction];
            };
            lone &= ~beside(lost_pixels(next, cell + steps[direction]));
            beside_ground |= beside(floors_.pixels[next]);
        }
        if (const Pixels low = lost & ~(lone & beside_ground); low != 0)
            headroom_.set(floors_, floor, low, lowness);
    });
}

/// From the tallest down, for as long as any ground is lost.
Result<> TileBaker::find_low_ground(MeshTilePos tile, std::span<const Source> sources) {
    headroom_.clear();
    const std::span<const double> heights = frame_.layout.more_heights();
    if (heights.empty() || regions_.count() == 0 || !may_be_low(sources)) return {};
    if (!taller_) {
        MeshSettings settings = frame_.layout.settings;
        settings.max_drop = settings.max_jump = 0;
        taller_ = make_owned<TileBaker>(floors_.memory, ground_, linkless_.emplace(settings), floors_.memory);
    }
    for (unsigned lowness = 1; lowness <= heights.size(); ++lowness) {
        taller_->frame_.set_height(heights[heights.size() - lowness]);
        if (auto surveyed = taller_->survey(tile, sources); !surveyed) return surveyed;
        mark_lost(lowness);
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
