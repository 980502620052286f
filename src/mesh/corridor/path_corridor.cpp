#include "mesh/corridor/path_corridor.hpp"

#include "mesh/clearance/fitted_links.hpp"

namespace wend::detail {
namespace {

/// Polygons that one look for a bend, or for one of them, goes through.
constexpr std::uint32_t most_polygons_ahead = 48;
/// A corner within this many cells has been reached.
constexpr double reached_cells = 0.01 / quanta_per_cell;

/// Quanta within which a walker is at a crossing.
double crossing_reach(const MeshView& view) { return 2 * view.layout().cell_quanta; }

/// The stretch through which a path leaves a polygon, with its ends as the walker sees them.
struct Portal {
    Place beyond;
    VecXZ left;
    VecXZ right;
    const Edge* edge = nullptr;
};

/// Its tile is null if the polygons do not join.
Portal portal_between(const MeshView& view, Place from, PolygonKey to) {
    const auto leads_there = [&](const Edge& edge) {
        return edge.polygon == to.polygon && view.allows(edge) &&
               view.mesh.tiles().beyond(edge).tile->shape.coord == to.tile;
    };
    const std::span<const Edge> edges = from.edges();
    const auto edge = std::ranges::find_if(edges, leads_there);
    if (edge == edges.end()) return {};
    Portal portal{view.mesh.tiles().beyond(*edge), edge->end(), edge->start(), &*edge};
    for (auto next = edge + 1; next != edges.end() && next->start() == portal.left && leads_there(*next);
         ++next)
        portal.left = next->end();
    return portal;
}

VecXZ crossing_point(const Portal& portal, std::uint8_t crossing) {
    return lerp(portal.edge->start(), portal.edge->end(), (crossing - 1.0) / (portal.edge->crossings - 1));
}

/// A walker keeps to its own side of a change of cost until it is near the crossing, and then steps over.
Bend bend_at_crossing(const Bend& before, const Portal& portal, VecXZ point, VecXZ from, double reach) {
    const bool arrived = length(point - from) <= reach;
    const Place place = arrived ? portal.beyond : before.place;
    const VecXZ inward = middle_of(place) - point;
    const VecXZ at = point + inward * std::min(0.5, reach / 4 / length(inward));
    return {Bend::Kind::crossing, at, {}, place, arrived ? before.index - 1 : before.index};
}

/// The directions from an apex that pass through every portal so far.
class ApexFunnel {
public:
    ApexFunnel(VecXZ apex, double reached) : apex_(apex), reached_(reached) {}

    /// The corner that hides the whole of a portal, or null once the funnel has been narrowed to the portal.
    const Bend* pass(const Portal& portal, std::uint32_t index) {
        if (!open_) {
            // Standing in a portal leaves every direction through it open.
            const VecXZ nearest = nearest_on_segment(apex_, portal.left, portal.right);
            if (length_squared(nearest - apex_) <= reached_ * reached_) return nullptr;
        } else if (side(left_, portal.right) > 0) {
            return &left_;
        } else if (side(right_, portal.left) < 0) {
            return &right_;
        }
        if (!open_ || side(left_, portal.left) <= 0)
            left_ = {Bend::Kind::corner, portal.left, portal.right - portal.left, portal.beyond, index};
        if (!open_ || side(right_, portal.right) >= 0)
            right_ = {Bend::Kind::corner, portal.right, portal.left - portal.right, portal.beyond, index};
        open_ = true;
        return nullptr;
    }

    /// The corner that hides a point, or null.
    [[nodiscard]] const Bend* hides(VecXZ point) const {
        if (!open_) return nullptr;
        if (side(left_, point) > 0) return &left_;
        return side(right_, point) < 0 ? &right_ : nullptr;
    }

private:
    [[nodiscard]] double side(const Bend& edge, VecXZ point) const {
        return cross(edge.at - apex_, point - apex_);
    }

    VecXZ apex_;
    double reached_;  ///< Quanta.
    Bend left_;
    Bend right_;
    bool open_ = false;  ///< A portal has given it two sides.
};

/// Whether a raycast that was clear ended on the storey of `goal`.
bool ends_at(const MeshView& view, const Raycaster::Hit& end, const Spot& goal) {
    return end.clear &&
           (end.place == goal.place || std::abs(end.place.height(goal.at, view.layout()) - goal.position.y) <
                                           view.layout().settings.walker.height / 2);
}

/// The highest index of a polygon among the last entries, or `none`. It looks past no crossing but the last
/// entry's own: a path may leave a polygon for cheaper ground and come back.
std::uint32_t index_near_start(std::span<const PathCorridor::Entry> polygons, PolygonKey key) {
    const std::uint32_t lowest = count_of(polygons) - std::min(count_of(polygons), 2 * most_polygons_ahead);
    for (std::uint32_t index = count_of(polygons); index-- > lowest;) {
        if (polygons[index].key == key) return index;
        if (polygons[index].crossing != 0 && index + 1 != polygons.size()) break;
    }
    return none;
}

/// A wide body's ends of a link lie near the link's own.
const LinkArc* find_fitted_link(const MeshView& view, const PathCorridor& corridor) {
    const Layout& layout = view.layout();
    const VecXZ entrance = layout.to_lattice(corridor.end);
    const LinkArc* found = nullptr;
    for_each_link_near(view, Rect::around(entrance, touch), [&](const Tile&, const LinkArc& link) {
        if (link.id == corridor.link_id && link.leaves &&
            length(link.other_at - layout.to_lattice(corridor.landing)) <= link_shift(view) + touch)
            found = &link;
    });
    return found;
}

}  // namespace

VecXZ middle_of(Place place) {
    VecXZ sum;
    for (const Edge& edge : place.edges()) sum = sum + edge.start();
    return sum * (1.0 / place.face().edge_count);
}

Spot find_again(const MeshView& view, PolygonKey key, Vec3 position) {
    const Place place = key.in(view.mesh);
    const VecXZ at = view.layout().to_lattice(position);
    if (place.tile == nullptr || !contains(place, at)) return {};
    const double height = place.height(at, view.layout());
    if (std::abs(height - position.y) > view.layout().settings.walker.height / 2) return {};
    return {place, at, {position.x, height, position.z}};
}

Spot onto_reached_corner(const MeshView& view, const Spot& walker) {
    const double reached = reached_cells * view.layout().cell_quanta;
    for (const Edge& edge : walker.place.edges()) {
        if (length_squared(edge.start() - walker.at) <= reached * reached)
            return view.spot(walker.place, edge.start());
    }
    return walker;
}

Bend PathCorridor::bend_after(const MeshView& view, const Bend& from) const {
    const double cell = view.layout().cell_quanta;
    ApexFunnel funnel(from.at, reached_cells * cell);
    Bend last{Bend::Kind::end, view.layout().to_lattice(end), {}, from.place, from.index};
    VecXZ latest = from.at;
    for (; last.index > 0; --last.index) {
        const Portal portal = portal_between(view, last.place, polygons[last.index - 1].key);
        const bool far =
            from.index - last.index >= most_polygons_ahead && length_squared(latest - from.at) > cell * cell;
        if (portal.beyond.tile == nullptr || far) {
            last.kind = portal.beyond.tile == nullptr ? Bend::Kind::broken : Bend::Kind::horizon;
            last.at = latest;
            break;
        }
        const std::uint8_t crossing = view.filter.even ? 0 : polygons[last.index].crossing;
        if (crossing != 0 && crossing <= portal.edge->crossings) {
            last = bend_at_crossing(last, portal, crossing_point(portal, crossing), from.at,
                                    crossing_reach(view));
            break;
        }
        if (const Bend* corner = funnel.pass(portal, last.index - 1)) return *corner;
        last.place = portal.beyond;
        latest = lerp(portal.left, portal.right, 0.5);
    }
    const Bend* corner = funnel.hides(last.at);
    return corner != nullptr ? *corner : last;
}

bool PathCorridor::enter(Place place, std::uint8_t crossing) {
    const PolygonKey key = PolygonKey::of(place);
    const std::uint32_t index = index_near_start(polygons, key);
    if (index == none) {
        polygons.push_back({key, crossing});
    } else {
        polygons.resize(index + 1);
    }
    return index != none;
}

bool PathCorridor::enter_next(Place place) {
    const PolygonKey key = PolygonKey::of(place);
    if (polygons.back().key == key) return true;
    const bool is_next = polygons.size() > 1 && polygons[polygons.size() - 2].key == key;
    if (is_next) {
        polygons.pop_back();
    } else {
        polygons.push_back({key});
    }
    return is_next;
}

/// Goes straight for the bend after `first` as far as that is clear and no dearer. True if it got past.
bool PathCorridor::cut_corner(const MeshView& view, Raycaster& raycaster, const Bend& start,
                              const Bend& first) {
    const Bend second = bend_after(view, first);
    const double rate = std::min(view.rate(start.place), view.rate(first.place));
    // Short of the bend itself, since a raycast that ends on a vertex is slower.
    raycaster.cast(view, start.place, start.at, lerp(start.at, second.at, 0.999));
    std::span<const Raycaster::Step> steps = raycaster.steps();
    if (!view.filter.even) {
        const auto dearer = [&](const Raycaster::Step& step) { return view.rate(step.place) > rate; };
        steps = {steps.begin(), std::ranges::find_if(steps.subspan(1), dearer)};
    }
    const std::span<const Entry> beyond = std::span(polygons).first(first.index + 1);
    for (; !steps.empty(); steps = steps.first(steps.size() - 1)) {
        const std::uint32_t index = index_near_start(beyond, PolygonKey::of(steps.back().place));
        if (index == none || index < second.index) continue;
        polygons.resize(index + 1);
        for (std::size_t i = steps.size() - 1; i-- > 0;) polygons.push_back({PolygonKey::of(steps[i].place)});
        return true;
    }
    // A ray along a portal stays on this side of it, though the walker is on the other too.
    const double reached = reached_cells * view.layout().cell_quanta;
    return std::ranges::any_of(start.place.edges(), [&](const Edge& edge) {
        if (!view.allows(edge) || length_squared(nearest_on_segment(start.at, edge.start(), edge.end()) -
                                                 start.at) > reached * reached)
            return false;
        const Place other = view.mesh.tiles().beyond(edge);
        const std::uint32_t index = index_near_start(beyond, PolygonKey::of(other));
        if (index == none || index + 2 >= polygons.size() || view.rate(other) > rate) return false;
        polygons.resize(index + 1);
        polygons.push_back({PolygonKey::of(start.place)});
        return true;
    });
}

/// A walker who has got to a crossing by other polygons has passed it all the same.
void PathCorridor::pass_crossing(const MeshView& view, Place place, VecXZ at) {
    const std::uint32_t lowest = count_of(polygons) - std::min(count_of(polygons), most_polygons_ahead);
    for (std::uint32_t index = count_of(polygons) - 1; index > lowest; --index) {
        if (polygons[index].crossing == 0 || polygons[index - 1].key != PolygonKey::of(place)) continue;
        const Place before = polygons[index].key.in(view.mesh);
        const Portal portal =
            before.tile == nullptr ? Portal{} : portal_between(view, before, polygons[index - 1].key);
        if (portal.edge != nullptr && polygons[index].crossing <= portal.edge->crossings &&
            length(crossing_point(portal, polygons[index].crossing) - at) > 2 * crossing_reach(view))
            continue;
        polygons.resize(index);
        return;
    }
}

Bend PathCorridor::straighten(const MeshView& view, Raycaster& raycaster, Place place, VecXZ at,
                              VecXZ known) {
    constexpr int most_cuts = 4;
    if (!view.filter.even) pass_crossing(view, place, at);
    Bend first = bend_after(view, start(place, at));
    for (int cuts = 0;
         cuts < most_cuts && !view.is_wide() && first.kind == Bend::Kind::corner && first.at != known;
         ++cuts) {
        known = first.at;
        if (cut_corner(view, raycaster, start(place, at), first)) first = bend_after(view, start(place, at));
    }
    return first;
}

bool PathCorridor::swing_round(const MeshView& view, Fan& fan, const Bend& corner) {
    const Point vertex{round_to_int(corner.at.x), round_to_int(corner.at.z)};
    fan.go_round(view, corner.place, *edge_from(corner.place.edges(), vertex));
    const std::span<const Fan::Sector> sectors = fan.sectors();
    const auto differs = [&](const Fan::Sector& sector) {
        return view.rate(sector.place) != view.rate(corner.place);
    };
    if (!fan.is_bare() || std::ranges::any_of(sectors, differs)) return false;
    const auto sector_of = [&](std::size_t index) {
        const auto key_of = [](const Fan::Sector& sector) { return PolygonKey::of(sector.place); };
        return static_cast<std::size_t>(std::ranges::find(sectors, polygons[index].key, key_of) -
                                        sectors.begin());
    };
    const std::size_t count = sectors.size();
    std::size_t first = corner.index;
    std::size_t last = corner.index;
    while (first + 1 < polygons.size() && sector_of(first + 1) != count) ++first;
    while (last > 0 && sector_of(last - 1) != count) --last;
    if (first == last) return false;
    const std::size_t from = sector_of(last);
    const std::size_t to = sector_of(first);
    const std::size_t step = sector_of(last + 1) == (from + 1) % count ? count - 1 : 1;
    auto at = polygons.erase(polygons.begin() + static_cast<std::ptrdiff_t>(last + 1),
                             polygons.begin() + static_cast<std::ptrdiff_t>(first + 1));
    for (std::size_t sector = from; sector != to; ++at)
        at = polygons.insert(at, {PolygonKey::of(sectors[sector = (sector + step) % count].place)});
    return true;
}

bool PathCorridor::move_end(const MeshView& view, Raycaster& raycaster, const Spot& goal) {
    const Spot old = ends_at_link() ? Spot{} : find_again(view, polygons.front().key, end);
    if (old.place.tile == nullptr || !ends_at(view, raycaster.cast(view, old.place, old.at, goal.at), goal))
        return false;
    for (const Raycaster::Step& step : raycaster.steps().subspan(1)) {
        const PolygonKey key = PolygonKey::of(step.place);
        const auto near_end =
            polygons.begin() + std::min(count_of(polygons), view.is_wide() ? 2 : most_polygons_ahead);
        const auto known = std::ranges::find(polygons.begin(), near_end, key, &Entry::key);
        if (known == near_end) {
            polygons.insert(polygons.begin(), {key});
        } else {
            polygons.erase(polygons.begin(), known);
        }
    }
    polygons.front().crossing = 0;
    end = goal.position;
    return true;
}

bool PathCorridor::move_start(const MeshView& view, Raycaster& raycaster, VecXZ from, const Spot& start) {
    const PolygonKey key = PolygonKey::of(start.place);
    if (view.is_wide() || index_near_start(polygons, key) == none) {
        const Place old = polygons.back().key.in(view.mesh);
        if (old.tile == nullptr || raycaster.cast(view, old, from, start.at).place != start.place)
            return false;
        for (const Raycaster::Step& step : raycaster.steps()) enter(view, step.place);
    }
    enter(view, start.place);
    return true;
}

const LinkArc* PathCorridor::find_link(const MeshView& view) const {
    const Place place = polygons.front().key.in(view.mesh);
    if (place.tile == nullptr) return nullptr;
    if (view.is_wide()) return find_fitted_link(view, *this);
    for (const LinkArc& link : place.tile->links_of(place.polygon)) {
        if (link.id == link_id && link.leaves && view.allows(link) &&
            view.mesh.position(place, link.at) == end &&
            view.mesh.position(beyond(link), link.other_at) == landing)
            return &link;
    }
    return nullptr;
}

std::optional<FarLink> PathCorridor::find_far_link(const MeshView& view) const {
    const Place place = polygons.front().key.in(view.mesh);
    return place.tile == nullptr ? std::nullopt : detail::find_far_link(view, place, link_id, landing);
}

Spot PathCorridor::exit_of(const MeshView& view, std::uint32_t index) const {
    const Place place = polygons[index].key.in(view.mesh);
    if (place.tile == nullptr || !view.allows(place.face())) return {};
    if (index == 0) return has_lost_link(view) ? Spot{} : find_again(view, polygons[0].key, end);
    const Portal portal = portal_between(view, place, polygons[index - 1].key);
    return portal.edge == nullptr ? Spot{} : Spot{place, lerp(portal.left, portal.right, 0.5)};
}

bool PathCorridor::splice(const PathCorridor& patch) {
    const auto first =
        std::ranges::find(polygons.rbegin(), polygons.rend(), patch.polygons.back().key, &Entry::key);
    if (first == polygons.rend()) return false;
    const auto last = std::ranges::find(first + 1, polygons.rend(), patch.polygons.front().key, &Entry::key);
    if (last == polygons.rend()) return false;
    const auto start = static_cast<std::size_t>(last.base() - polygons.begin());
    polygons.insert(polygons.erase(last.base(), first.base()), patch.polygons.begin() + 1,
                    patch.polygons.end());
    drop_loops(start, start + patch.polygons.size());
    return true;
}

void PathCorridor::drop_loops(std::size_t first, std::size_t last) {
    constexpr std::size_t longest = 8;
    last = std::min(last + longest, polygons.size());
    std::size_t kept = first;
    for (const Entry entry : std::span(polygons).first(last).subspan(first)) {
        std::size_t place = kept;
        for (std::size_t earlier = kept; earlier-- > kept - std::min(kept, longest);) {
            const bool is_same = polygons[earlier].key == entry.key;
            if (is_same && (entry.crossing == 0 || earlier + 1 == kept)) place = earlier;
            if (is_same || polygons[earlier].crossing != 0) break;
        }
        if (place == kept) polygons[place] = entry;
        kept = place + 1;
    }
    polygons.erase(polygons.begin() + static_cast<std::ptrdiff_t>(kept),
                   polygons.begin() + static_cast<std::ptrdiff_t>(last));
}

std::size_t PathCorridor::sound_polygons(const MeshView& view) const {
    Place place = empty() ? Place{} : find_again(view, polygons.front().key, end).place;
    if (place.tile == nullptr || !view.allows(place.face())) return 0;
    if (has_lost_link(view)) return 0;
    for (std::size_t index = 1; index < polygons.size(); ++index) {
        place = portal_between(view, place, polygons[index].key).beyond;
        if (place.tile == nullptr) return index;
    }
    return polygons.size();
}

}  // namespace wend::detail
