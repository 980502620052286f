#include "mesh/world/meant_spot.hpp"

#include "mesh/world/barrier_flood.hpp"

namespace wend::detail {
namespace {

// In girths.
/// Somebody at the very corner of a bed is this far from the mesh on it.
constexpr double standing_distance = 2;
/// An island smaller than a square of this side may be the top of some furniture.
constexpr double furniture_side = 8;
/// A space smaller than a square of this side may be a closet.
constexpr double closet_side = 5.5;

/// A walk round things may be this much longer than the reach.
constexpr double detour = 1.5;

/// Ground with its distance, in metres squared.
struct Candidate {
    Spot spot;
    double squared = infinity;

    [[nodiscard]] bool exists() const { return squared < infinity; }
    [[nodiscard]] double y() const { return spot.position.y; }
    void offer(const Candidate& other) {
        if (other.squared < squared) *this = other;
    }
};

/// The nearest ground of each kind.
struct Choice {
    Candidate floor;
    Candidate furniture;  ///< Below the position or level with it, but not stood on.
    Candidate above;
};

class Weigher {
public:
    Weigher(const MeshView& view, Vec3 position, Reach reach, const Spot& nearest)
        : view_(view),
          walker_(view.layout().settings.walker),
          position_(position),
          reach_(reach),
          nearest_(nearest),
          near_(view.mesh, position, reach.across),
          shin_(std::max(walker_.climb / 2, walker_.height / 8)),
          floor_(std::min(position.y, nearest.position.y)) {}

    MeantSpot run() {
        const bool plain = !is_above(nearest_) && !is_furniture(nearest_) && drop(nearest_) <= walker_.height;
        if (plain && near_.is_plainly_clear(near_.offset_of(nearest_.at), round_furniture()))
            return {nearest_};
        near_.step_out(level(), backs_);
        if (plain && is_clear(nearest_)) return {nearest_};

        const double close = std::min(reach_.across, length(nearest_.position - position_) + near_.range());
        const Candidate below =
            pick(choose(close, nullptr, [](const Spot&, double across, double) { return across; }));
        has_ground_below_ = below.exists();
        const double first_level = level();
        floor_ = has_ground_below_ ? std::min(position_.y, below.y()) : position_.y;
        if (level() != first_level) near_.step_out(level(), backs_);
        if (is_above(nearest_) && is_sunk_in_nearest(below) && is_clear(nearest_)) return {nearest_};
        if (has_ground_below_ && is_clear(below.spot) && below.y() >= storey_bottom()) return {below.spot};
        if (const Candidate found = search(); found.exists()) return {found.spot};

        const Spot& fallback = has_ground_below_ ? below.spot : nearest_;
        if (!near_.is_inside_solid(level())) return {fallback, true};
        backs_ = Backs::ignored;
        near_.step_out(level(), backs_);
        const Candidate beside = search();
        return {beside.exists() ? beside.spot : fallback};
    }

private:
    [[nodiscard]] double drop(const Spot& spot) const { return position_.y - spot.position.y; }
    [[nodiscard]] double across(const Spot& spot) const { return length(plan(spot.position - position_)); }
    [[nodiscard]] bool is_above(const Spot& spot) const { return drop(spot) < -shin_; }
    [[nodiscard]] bool is_beside(const Spot& spot) const {
        return across(spot) <= standing_distance * near_.girth();
    }
    /// The height at which the position meets things: clear of the floor, and of whatever it rests on.
    [[nodiscard]] double level() const {
        return std::max(position_.y + view_.layout().settings.cell_height, floor_ + shin_);
    }
    /// What reaches this height is a wall, and the rest is furniture.
    [[nodiscard]] double wall_level() const { return std::max(level(), floor_ + walker_.height * 2 / 3); }
    /// A way that comes down off whatever the position is on, and crosses nothing else.
    [[nodiscard]] Cut round_furniture() const { return {floor_ + shin_, wall_level(), level(), backs_}; }
    [[nodiscard]] bool is_clear(const Spot& spot) const {
        return near_.is_clear(near_.offset_of(spot.at), round_furniture());
    }

    /// Islands are not known while links are being anchored.
    [[nodiscard]] const Islands* islands() const {
        return view_.filter.on_any_island ? nullptr : &view_.mesh.connectivity().unfiltered();
    }

    [[nodiscard]] bool is_furniture(const Spot& spot) const {
        if (islands() == nullptr || (drop(spot) <= shin_ && is_beside(spot))) return false;
        const double side = furniture_side * near_.girth() * view_.layout().quanta_per_metre;
        return static_cast<double>(islands()->size_of(islands()->island_of(spot.place))) < 2 * side * side;
    }

    /// It is on top of something, or else among walls and not in one.
    [[nodiscard]] bool is_in_a_room() const {
        bool among_walls = false;
        bool rests = false;
        near_.for_each(Rect::around({}, near_.range()), Cut::at(position_.y - shin_),
                       [&](const Hurdle& hurdle) {
                           among_walls = true;
                           rests = rests || hurdle.top < level();
                       });
        return rests || (among_walls && !near_.is_inside_solid(level()));
    }

    /// Whether a position under the nearest ground is only too low for it, and does not belong to `below`.
    [[nodiscard]] bool is_sunk_in_nearest(const Candidate& below) const {
        if (!below.exists()) return -drop(nearest_) < walker_.height;
        if (across(nearest_) == 0 && across(below.spot) == 0) return true;  // The closer of two storeys.
        if (drop(below.spot) > walker_.height && !is_beside(below.spot)) return !is_in_a_room();
        return nearest_.position.y - below.y() < walker_.height &&
               (islands() == nullptr ||
                islands()->island_of(nearest_.place) == islands()->island_of(below.spot.place));
    }

    /// Calls `visit` with the ground straight above and below, and with the nearest point of each wall of the
    /// mesh, within so many metres. Each call gives the metres beyond which no more is wanted.
    /// Walls that the flood, if there is one, cannot reach are left out.
    template <class Visit>
    void for_each_spot(double within, const BarrierFlood* flood, Visit visit) const {
        const Layout& layout = view_.layout();
        const VecXZ at = layout.to_lattice(position_);
        double radius = within * layout.quanta_per_metre;
        const auto offer = [&](const Spot& spot) {
            radius = std::min(radius, visit(spot) * layout.quanta_per_metre);
        };
        for_each_polygon(view_, Rect::around(at, radius), [&](Place place) {
            const double gap = length_squared(place.face().bounds().nearest(at) - at);
            if (gap > (radius + 1) * (radius + 1)) return;
            if (contains(place, at))
                offer(Spot{place, at, {position_.x, place.height(at, layout), position_.z}});
            VecXZ last{infinity, infinity};  // Two walls often have their common corner nearest.
            for (const Edge& edge : place.edges()) {
                if (view_.allows(edge)) continue;
                const VecXZ point = nearest_on_segment(at, edge.start(), edge.end());
                if (std::exchange(last, point) == point || length_squared(point - at) > radius * radius)
                    continue;
                if (flood == nullptr || flood->may_reach(near_.offset_of(point)))
                    offer(view_.spot(place, point));
            }
        });
    }

    /// Nothing that is further than the best floor is ever picked. Distances are measured from where the
    /// position has stepped out to, and the girth that this adds allows for that.
    [[nodiscard]] double furthest_of_use(const Choice& choice) const {
        return std::sqrt(choice.floor.squared) + near_.girth();
    }

    /// `within` and `distance_to(spot, across, most)` are in metres in plan, or infinity, which the latter
    /// may give for any over `most`.
    template <class Distance>
    [[nodiscard]] Choice choose(double within, const BarrierFlood* flood, Distance distance_to) const {
        Choice choice;
        const bool over_nearest = across(nearest_) == 0;
        const auto weigh = [&](const Spot& spot) {
            const double fall = drop(spot);
            const double straight = across(spot);
            if (std::abs(fall) > reach_.vertical) return;
            Candidate& best = kind_of(spot, choice);
            // As in `nearest_spot`, a point over a hillside must not slide to where that is higher.
            const bool is_nearest = over_nearest && spot.position == nearest_.position;
            if (!is_nearest && straight * straight + fall * fall >= best.squared) return;
            const double metres = distance_to(spot, straight, furthest_of_use(choice));
            best.offer({spot, metres * metres + (is_nearest ? 0 : fall * fall)});
        };
        for_each_spot(within, flood, [&](const Spot& spot) {
            weigh(spot);
            return furthest_of_use(choice);
        });
        return choice;
    }

    [[nodiscard]] Candidate& kind_of(const Spot& spot, Choice& choice) const {
        if (is_above(spot)) return choice.above;
        return is_furniture(spot) ? choice.furniture : choice.floor;
    }

    /// A small island that is a walker's height above the floor is a storey of its own.
    [[nodiscard]] Candidate pick(const Choice& choice) const {
        const bool is_storey =
            choice.furniture.squared < choice.floor.squared &&
            (!choice.floor.exists() || choice.furniture.y() - choice.floor.y() >= walker_.height);
        return is_storey ? choice.furniture : choice.floor;
    }

    /// In a closet, ground lower than this is on another storey, since the walls stand on the floor.
    [[nodiscard]] double storey_bottom() const {
        double foot = -infinity;
        near_.for_each(Rect::around({}, near_.range()), Cut::at(level()),
                       [&](const Hurdle& hurdle) { foot = std::max(foot, hurdle.foot); });
        return foot - walker_.height;
    }

    [[nodiscard]] Choice choose_past(const Cut& cut) const {
        BarrierFlood flood(near_, cut, detour * reach_.across + near_.girth());
        // Tiles hold no ceilings, but a closet has no room for the ground over or under it.
        const double closet = closet_side * near_.girth();
        const bool confined = flood.is_smaller_than(std::min(closet * closet, near_.range() * near_.range()));
        const double lowest = confined ? storey_bottom() : -infinity;
        const double highest = confined || has_ground_below_ ? wall_level() + shin_ : infinity;
        return choose(reach_.across, &flood, [&](const Spot& spot, double /*across*/, double most) {
            const bool on_storey = spot.position.y >= lowest && spot.position.y <= highest;
            return on_storey ? flood.distance_to(near_.offset_of(spot.at), most) : infinity;
        });
    }

    /// Round the furniture if that leads to a floor, and otherwise over it.
    [[nodiscard]] Candidate search() const {
        Choice choice = choose_past(round_furniture());
        if (!choice.floor.exists()) choice = choose_past(Cut::at(wall_level(), backs_));
        const Candidate below = pick(choice);
        return below.exists() ? below : choice.above;
    }

    const MeshView& view_;
    const Walker& walker_;
    Vec3 position_;
    Reach reach_;
    Spot nearest_;
    BarriersNear near_;
    double shin_;   ///< Metres. Ground that is no more above the position is level with it.
    double floor_;  ///< The height of the position's storey, as far as that is known.
    Backs backs_ = Backs::loose;
    bool has_ground_below_ = false;
};

}  // namespace

MeantSpot meant_spot_off_ground(const MeshView& view, Vec3 position, Reach reach, const Column& column) {
    const Spot spot = spot_stood_over(view, position, reach, column);
    const Walker& walker = view.layout().settings.walker;
    const double drop = position.y - spot.position.y;
    const bool stands =
        plan(spot.position) == plan(position) && drop >= -walker.climb / 2 && drop <= walker.height;
    if (stands || reach.across == 0 || spot.place.tile == nullptr ||
        !spot.place.tile->baked().barriers.are_known())
        return {spot};
    return Weigher(view, position, reach, spot).run();
}

}  // namespace wend::detail
