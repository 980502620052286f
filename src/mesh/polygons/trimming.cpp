// The plates' sides are snap rounded together, so that any two steps of them are the same or meet only at
// their ends. A step with different owners on its two sides is a border, and each owner's borders are filled.
#include <tuple>

#include "base/hash.hpp"
#include "mesh/geometry/snap_rounding.hpp"
#include "mesh/polygons/overlaps.hpp"
#include "mesh/tile/polygon_maker.hpp"

namespace wend::detail {
namespace {

struct Segment {
    Point from;
    Point to;

    [[nodiscard]] bool is_near(Point point, double reach) const {
        return length_squared(nearest_on_segment(point.vec(), from.vec(), to.vec()) - point.vec()) <=
               reach * reach;
    }
    friend auto operator<=>(const Segment&, const Segment&) = default;
};

/// A list for each plate, written in the plates' order.
template <class T>
class Lists {
public:
    explicit Lists(Memory* memory) : items(memory), ends_(1, 0, memory) {}

    void end_list() { ends_.push_back(items.size()); }
    std::span<const T> operator[](std::uint32_t plate) const {
        return std::span(items).subspan(ends_[plate], ends_[plate + 1] - ends_[plate]);
    }

    Vector<T> items;

private:
    Vector<std::size_t> ends_;
};

template <class Visit>
void for_each_step(std::span<const Point> ring, Visit visit) {
    for (std::size_t i = 0; i < ring.size(); ++i)
        visit(Segment{ring[i], ring[i + 1 < ring.size() ? i + 1 : 0]});
}

/// Whether a ring holds the left and the right of a step, by a ray to the left from its middle.
std::array<bool, 2> sides_within(std::span<const Point> ring, Segment step) {
    const std::int64_t whole = dot_from(step.from, step.to, step.to);
    int left = 0;
    int along = 0;
    for_each_step(ring, [&](Segment side) {
        const bool starts_past = 2 * dot_from(step.from, step.to, side.from) > whole;
        if (starts_past == (2 * dot_from(step.from, step.to, side.to) > whole)) return;
        const std::int64_t middle = turn(side.from, side.to, step.from) + turn(side.from, side.to, step.to);
        if (middle == 0) {
            along += starts_past ? -1 : 1;
        } else if (starts_past == (middle > 0)) {
            left += starts_past ? 1 : -1;
        }
    });
    return {left > 0, left - along > 0};
}

/// Who has a part of a plane.
struct Owner {
    std::uint32_t plate = none;
    /// A hash of the plates there that have feet, so that a plate which covers a foot is cut along it.
    std::uint64_t footing = 0;

    friend auto operator<=>(const Owner&, const Owner&) = default;
};

/// A step that has its owner on the left.
struct Border {
    Owner owner;
    Segment step;
    bool wall = false;
};

class Trimmer {
public:
    Trimmer(Draft& draft, const Overlaps& overlaps)
        : draft_(draft),
          plates_(overlaps.plates),
          near_(draft.memory),
          feet_(draft.memory),
          welded_(draft.memory),
          rings_(draft.memory),
          borders_(draft.memory),
          footed_(draft.memory),
          outline_(draft.memory),
          maker_(draft.memory),
          pieces_(draft.memory),
          walls_(draft.memory) {
        auto pair = overlaps.pairs.begin();
        for (std::uint32_t plate = 0; plate < plates_.size(); ++plate) {
            const auto first = std::ssize(near_.items);
            near_.items.push_back(plate);
            for (; pair != overlaps.pairs.end() && pair->first == plate; ++pair)
                near_.items.push_back(pair->second);
            std::ranges::sort(near_.items.begin() + first, near_.items.end(), std::greater{});
            near_.end_list();
            list_feet(plates_[plate]);
        }
    }

    void run() {
        for (std::uint32_t plate = 0; plate < plates_.size(); ++plate) weld_sides(plate);
        round_sides();
        for (std::uint32_t plate = 0; plate < plates_.size(); ++plate) find_borders(plate);
        // Of two that are alike, a wall comes first and is kept.
        std::ranges::sort(borders_, {},
                          [](const Border& one) { return std::tuple(one.owner, one.step, !one.wall); });
        const auto repeats = std::ranges::unique(
            borders_, {}, [](const Border& one) { return std::pair(one.owner, one.step); });
        borders_.erase(repeats.begin(), repeats.end());

        const std::size_t given = draft_.points.size();
        for (const Overlaps::Plate& plate : plates_) draft_.rings[plate.face] = none;
        for (std::span<const Border> rest = borders_; !rest.empty();) {
            const std::uint32_t plate = rest[0].owner.plate;
            const auto count =
                std::ranges::upper_bound(rest, plate, {}, [](const Border& one) { return one.owner.plate; }) -
                rest.begin();
            add_pieces(rest.first(count));
            rest = rest.subspan(count);
        }
        // Lines that meet at one point are rounded to a knot of steps, which no other face could join.
        constexpr double knot = 8;
        sort_and_drop_repeats(welded_.items);
        weld_points(std::span(draft_.points).subspan(given), std::move(rings_.items), welded_.items, knot);
    }

private:
    [[nodiscard]] double height_on(const ReliefFacet& facet, Point at) const {
        return facet.height(at.vec()) * draft_.layout.settings.cell_height;
    }

    /// A foot is a side that joins a ramp or a step that rises from it. That join must outlast the trimming.
    void list_feet(const Overlaps::Plate& plate) {
        constexpr double least_grade = 0.01;
        draft_.for_each_side(plate.face, [&](std::uint32_t index) {
            const Draft::Side& side = draft_.sides[index];
            const Segment foot{side.from, draft_.end_of(index)};
            if (side.twin == none || !runs_along(plate.facet, foot)) return;
            bool rises = false;
            draft_.for_each_side(draft_.sides[side.twin].face, [&](std::uint32_t corner) {
                const Draft::Side& beyond = draft_.sides[corner];
                const VecXZ at = beyond.from.vec();
                const double run = length(nearest_on_segment(at, foot.from.vec(), foot.to.vec()) - at);
                rises = rises || beyond.y - height_on(plate.facet, beyond.from) >
                                     plane_margin(draft_) + least_grade * run * draft_.layout.quantum;
            });
            if (rises) feet_.items.push_back(foot);
        });
        feet_.end_list();
    }

    [[nodiscard]] bool is_part_of(Segment part, Segment whole) const {
        return whole.is_near(part.from, draft_.reach()) && whole.is_near(part.to, draft_.reach()) &&
               dot_from(whole.from, whole.to, part.to) > dot_from(whole.from, whole.to, part.from);
    }

    [[nodiscard]] bool runs_along(const ReliefFacet& facet, Segment part) const {
        bool found = false;
        for_each_step(facet.at, [&](Segment side) { found = found || is_part_of(part, side); });
        return found;
    }

    /// Bends each side through the corners that are within the weld of it. Sides that were meant to lie along
    /// one another then do, and leave no sliver between them.
    void weld_sides(std::uint32_t plate) {
        Vector<Point>& ring = welded_.items;
        for_each_step(plates_[plate].facet.at, [&](Segment side) {
            ring.push_back(side.from);
            const auto first = std::ssize(ring);
            const auto along = [&](Point at) { return std::pair(dot_from(side.from, side.to, at), at); };
            const auto pass = [&](Point at) {
                if (dot_from(side.from, side.to, at) > 0 && dot_from(side.to, side.from, at) > 0 &&
                    side.is_near(at, draft_.reach()))
                    ring.push_back(at);
            };
            for (const std::uint32_t other : near_[plate]) {
                std::ranges::for_each(plates_[other].facet.at, pass);
                for (const Segment foot : feet_[other])
                    std::ranges::for_each(std::array{foot.from, foot.to}, pass);
            }
            // In an order that the reverse side shares.
            const bool backward = side.to < side.from;
            if (backward) std::swap(side.from, side.to);
            std::ranges::sort(ring.begin() + first, ring.end(), {}, along);
            ring.erase(std::unique(ring.begin() + first, ring.end()), ring.end());
            if (backward) std::reverse(ring.begin() + first, ring.end());
        });
        welded_.end_list();
    }

    void round_sides() {
        SnapRounding rounding(draft_.memory);
        for (const Point point : welded_.items) rounding.heat(point);
        for (std::uint32_t plate = 0; plate < plates_.size(); ++plate) {
            for (const std::uint32_t other : near_[plate]) {
                if (other < plate) break;
                for_each_step(welded_[plate], [&](Segment one) {
                    for_each_step(welded_[other], [&](Segment two) {
                        rounding.heat_crossing(one.from, one.to, two.from, two.to);
                    });
                });
            }
        }
        rounding.settle();
        for (std::uint32_t plate = 0; plate < plates_.size(); ++plate) {
            for_each_step(welded_[plate],
                          [&](Segment side) { rounding.bend(side.from, side.to, rings_.items); });
            rings_.end_list();
        }
    }

    /// A ring strays from its facet by under `reach` and a quantum, so most steps need not follow the ring.
    [[nodiscard]] std::array<bool, 2> sides_covered(std::uint32_t plate, Segment step) const {
        bool inside = true;
        bool outside = false;
        for_each_step(plates_[plate].facet.at, [&](Segment side) {
            const auto depth =
                static_cast<double>(turn(side.from, side.to, step.from) + turn(side.from, side.to, step.to)) /
                2;
            const double margin = (draft_.reach() + 1) *
                                  (std::abs(side.to.x - side.from.x) + std::abs(side.to.z - side.from.z));
            inside = inside && depth > margin;
            outside = outside || depth < -margin;
        });
        return inside || outside ? std::array{inside, inside} : sides_within(rings_[plate], step);
    }

    /// On the left and the right of a step of a plate's ring.
    [[nodiscard]] std::array<Owner, 2> owners_beside(std::uint32_t plate, Segment step) const {
        std::array<Owner, 2> owners;
        for (const std::uint32_t other : near_[plate]) {
            const std::array<bool, 2> covered = sides_covered(other, step);
            for (std::size_t side = 0; side < 2; ++side) {
                if (covered[side] && owners[side].plate == none) owners[side].plate = other;
            }
            if (owners[0].plate != none && owners[1].plate != none) break;
        }
        for (const std::uint32_t other : footed_) {
            const std::array<bool, 2> covered = sides_covered(other, step);
            for (std::size_t side = 0; side < 2; ++side)
                owners[side].footing += covered[side] ? mix(other + 1) : 0;
        }
        return owners;
    }

    void find_borders(std::uint32_t plate) {
        footed_.clear();
        for (const std::uint32_t other : near_[plate]) {
            if (!feet_[other].empty()) footed_.push_back(other);
        }
        for_each_step(rings_[plate], [&](Segment step) {
            const auto [left, right] = owners_beside(plate, step);
            if (left == right) return;
            // The floor that goes on under a ramp gives way to it.
            const bool under =
                std::ranges::any_of(feet_[plate], [&](Segment foot) { return is_part_of(step, foot); });
            if (left.plate != none) borders_.push_back({left, step});
            if (right.plate != none) borders_.push_back({right, {step.to, step.from}, under});
        });
    }

    /// Appends to `pieces_` the polygons within one owner's borders. False if they do not close.
    bool fill(std::span<const Border> borders) {
        outline_.clear();
        for (const Border& border : borders) {
            const auto next = std::ranges::lower_bound(borders, border.step.to, {},
                                                       [](const Border& one) { return one.step.from; });
            if (next == borders.end() || next->step.from != border.step.to) return false;
            outline_.push_back({border.step.from, static_cast<std::uint32_t>(next - borders.begin())});
        }
        if (!maker_.fill(outline_, 0, pieces_)) return false;
        walls_.resize(pieces_.corners.size(), false);
        for (std::size_t i = 0; i < borders.size(); ++i) walls_[maker_.side_corners()[i]] = borders[i].wall;
        return true;
    }

    /// Adds as faces what one plate owns.
    void add_pieces(std::span<const Border> borders) {
        const Overlaps::Plate& plate = plates_[borders[0].owner.plate];
        pieces_.polygons.clear();
        pieces_.corners.clear();
        walls_.clear();
        while (!borders.empty()) {
            const auto count =
                std::ranges::upper_bound(borders, borders[0].owner, {}, &Border::owner) - borders.begin();
            if (!fill(borders.first(count))) {
                // Its neighbours disagree on which of them share a plane, so it is left whole.
                begin_face(plate);
                for (const Point at : plate.facet.at) add_corner(plate, at, false);
                return;
            }
            borders = borders.subspan(count);
        }
        for (const Polygon& polygon : pieces_.polygons) {
            begin_face(plate);
            for (std::uint32_t i = polygon.first_corner; i < polygon.first_corner + polygon.corner_count; ++i)
                add_corner(plate, pieces_.corners[i].at, walls_[i]);
        }
    }

    void begin_face(const Overlaps::Plate& plate) {
        PolygonSoup& soup = draft_.soup;
        const PolygonSoup::Face whole = soup.faces[plate.face];
        soup.faces.push_back(
            {.first_corner = count_of(soup.corners), .area = whole.area, .flags = whole.flags});
        draft_.rings.push_back(0);
        draft_.origins.push_back(plate.face);
    }

    /// Only a vertex's height is read from the soup once it has a point.
    void add_corner(const Overlaps::Plate& plate, Point at, bool wall) {
        PolygonSoup& soup = draft_.soup;
        const auto [low, high] = std::ranges::minmax(plate.facet.heights);
        const double height = std::clamp<double>(plate.facet.height(at.vec()), low, high);
        ++soup.faces.back().corner_count;
        soup.corners.push_back({count_of(soup.vertices), wall});
        soup.vertices.push_back({0, height * draft_.layout.settings.cell_height, 0});
        draft_.points.push_back(at);
    }

    Draft& draft_;
    std::span<const Overlaps::Plate> plates_;
    Lists<std::uint32_t> near_;  ///< Itself and the plates that it touches, latest first.
    Lists<Segment> feet_;
    Lists<Point> welded_;
    Lists<Point> rings_;  ///< Welded and rounded.
    Vector<Border> borders_;
    Vector<std::uint32_t> footed_;  ///< Those near the present plate that have feet.
    Vector<OutlinePoint> outline_;
    PolygonMaker maker_;
    TileShape pieces_;
    Vector<bool> walls_;  ///< For each corner of the pieces.
};

}  // namespace

void trim_overlaps(Draft& draft, const Overlaps& overlaps) { Trimmer(draft, overlaps).run(); }

}  // namespace wend::detail
