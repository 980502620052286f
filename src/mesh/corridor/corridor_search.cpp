#include "mesh/corridor/corridor_search.hpp"

#include <bit>
#include <ranges>

namespace wend::detail {
namespace {

/// Leaves room for the polygons that a walker is pushed into.
void start_corridor(PathCorridor& corridor, std::size_t polygons, Vec3 end) {
    corridor.polygons.clear();
    corridor.polygons.reserve(std::bit_ceil(polygons + 8));
    corridor.end = end;
    corridor.link_id = RoutePoint::no_link;
    corridor.landing = {};
}

}  // namespace

void CorridorSearch::reserve(std::size_t slots, std::size_t nodes, std::size_t starts) {
    search_.reserve(slots, nodes, starts);
    puller_.reserve(nodes);
    ends_.reserve(starts);
    end_slots_.reserve(starts + 1);
}

bool CorridorSearch::go_straight(const MeshView& view, const Spot& start, const Spot& goal,
                                 Raycaster& raycaster, PathCorridor& out) {
    const Raycaster::Hit end = raycaster.cast(view, start.place, start.at, goal.at);
    if (!end.clear || !view.mesh.shortcuts().arcs().empty() ||
        find_again(view, PolygonKey::of(end.place), goal.position).place.tile == nullptr)
        return false;
    const std::span<const Raycaster::Step> steps = raycaster.steps();
    const auto dear = [&](const Raycaster::Step& step) {
        return view.rate(step.place) > view.filter.cheapest;
    };
    if (!view.filter.even && std::ranges::any_of(steps, dear)) return false;
    start_corridor(out, steps.size(), goal.position);
    for (std::size_t i = steps.size(); i-- > 0;) out.polygons.push_back({PolygonKey::of(steps[i].place)});
    return true;
}

void CorridorSearch::begin(const MeshView& view, std::span<const Spot> starts, const Spot& goal,
                           const SearchPlan& plan) {
    start_ = starts[0];
    goal_ = goal.position;
    search_.portals().forget_links(view);
    ends_.clear();
    for (const Spot& end : plan.nearest ? std::span(&goal, 1) : starts) ends_.push_back(on_lattice(end));
    premises_ = Premises(view);
    end_slots_.assign(1, goal.place.tile->slot);
    for (const Spot& start : starts) end_slots_.push_back(start.place.tile->slot);
    search_.begin(view, on_lattice(plan.nearest ? starts[0] : goal), ends_, puller_.tree, plan);
}

void CorridorSearch::begin(const MeshView& view, std::span<const Spot> starts, const Spot& goal) {
    const bool shared = starts.size() > 1;
    begin(view, starts, goal,
          {.links = shared ? LinkUse::backwards : LinkUse::forwards,
           .nearest = !shared,
           .exhaustive = !shared && view.is_hindered()});
}

void CorridorSearch::begin_within(const MeshView& view, const Spot& start, const Spot& goal, double limit) {
    begin(view, {&start, 1}, goal,
          {.links = LinkUse::never, .nearest = true, .limit = limit, .exhaustive = limit == infinity});
}

/// Which of its portal's points a leg was pinned to, as a corridor numbers them.
std::uint8_t CorridorSearch::crossing_of(const Leg& leg, bool backwards) const {
    if (leg.portal == nullptr || leg.portal->crossings == 0 || !leg.funnel.is_pinned()) return 0;
    const Edge& portal = *leg.portal;
    const double part =
        length(puller_.tree[leg.funnel.apex].at - (backwards ? portal.end() : portal.start())) /
        length(portal.end() - portal.start());
    return static_cast<std::uint8_t>(floor_within(part * (portal.crossings - 1) + 1.5, 1, portal.crossings));
}

/// Drops each visit to another area that comes straight back at the same point.
void CorridorSearch::drop_empty_visits() {
    std::size_t kept = 0;
    for (const Leg& leg : puller_.legs) {
        const bool back = kept >= 2 && leg.place == puller_.legs[kept - 2].place &&
                          length(puller_.tree[leg.funnel.apex].at -
                                 puller_.tree[puller_.legs[kept - 1].funnel.apex].at) <= touch;
        if (back) {
            --kept;
        } else {
            puller_.legs[kept++] = leg;
        }
    }
    puller_.legs.resize(kept);
}

/// Starts the corridor, and keeps only the legs that the walker takes before its first link. Gives where
/// those end, unless the search is a shared one.
VecXZ CorridorSearch::stop_at_first_link(const MeshView& view, PathCorridor& out) {
    const auto takes_link = [](const Leg& leg) { return leg.link != nullptr; };
    if (std::ranges::none_of(puller_.legs, takes_link)) {
        start_corridor(out, puller_.legs.size(), goal_);
        return ends_[0].at;
    }
    const bool backwards = ends_.size() > 1;
    const auto leg = backwards
                         ? std::ranges::find_if(std::views::reverse(puller_.legs), takes_link).base() - 1
                         : std::ranges::find_if(puller_.legs, takes_link);
    const Vec3 before = view.mesh.position((leg - 1)->place, leg->link->at);
    const Vec3 after = view.mesh.position(leg->place, leg->link->other_at);
    start_corridor(out, puller_.legs.size(), backwards ? after : before);
    out.link_id = leg->link->id;
    out.landing = backwards ? before : after;
    const VecXZ entrance = leg->link->at;
    puller_.legs.erase(backwards ? puller_.legs.begin() : leg, backwards ? leg : puller_.legs.end());
    return entrance;
}

PathStatus CorridorSearch::fall_short(const MeshView& view, Shortfall& shortfall, PathStatus status,
                                      Vec3 wanted) {
    const PathEnd end =
        shortfall.settle(view, search_.portals(), puller_.tree, start_, {ends_[0], status}, wanted);
    goal_ = end.spot.position;
    return end.status;
}

TileSpan CorridorSearch::span(const MeshView& view) const {
    TileSpan span = TileSpan::around(start_.place.tile->shape.coord, 0);
    for (const std::uint32_t slot : search_.slots())
        span.include(view.mesh.tiles().in_slot(slot).shape.coord);
    return span;
}

bool CorridorSearch::corridor_from(const MeshView& view, std::size_t start, PathCorridor& out) {
    if (!search_.legs_to(view, start, puller_.legs)) return false;
    const VecXZ end = stop_at_first_link(view, out);
    if (!search_.has_funnels()) puller_.tighten(view, start_.at, end);
    if (!view.filter.even) drop_empty_visits();
    if (ends_.size() > 1) {
        for (const Leg& leg : puller_.legs)
            out.polygons.push_back({PolygonKey::of(leg.place), crossing_of(leg, true)});
        return true;
    }
    std::uint8_t crossing = 0;
    for (std::size_t i = puller_.legs.size(); i-- > 0;)
        out.polygons.push_back({PolygonKey::of(puller_.legs[i].place),
                                std::exchange(crossing, crossing_of(puller_.legs[i], false))});
    return true;
}

}  // namespace wend::detail
