#include "mesh/search/exact_search.hpp"

namespace wend::detail {
namespace {

/// Polygons that a cone may cross in one expansion.
constexpr int most_steps = 6;

bool anywhere(VecXZ /*offset*/) { return true; }

}  // namespace

void ExactSearch::reserve(std::size_t slots, std::size_t nodes) {
    roots_.reserve(nodes / 2);
    windows_.reserve(nodes);
    open_.reserve(nodes);
    marks_.reserve(slots, 2 * nodes);
    goal_set_.reserve(1);
    touching_.reserve(16);
}

/// If so, the next root is to be the path there.
inline bool ExactSearch::improves(std::uint32_t mark, double length) {
    if (const std::uint32_t known = marks_[mark]; known != none) {
        if (length >= roots_[known].length) return false;
        roots_[known].beaten = true;
    }
    marks_.set(mark, count_of(roots_));
    return true;
}

/// A path is no shorter than the bound on the node that it came from.
inline void ExactSearch::queue(double bound, std::uint32_t item) {
    if (bound < best_.length) open_.push({std::max(bound, next_.key), item});
}

/// Offers the path to each goal and link in the polygon whose offset from the root `sees` accepts.
template <class Sees>
void ExactSearch::arrive(const Look& look, Sees sees) {
    goal_set_.for_each_goal_in(look.place, [&](std::uint32_t goal) {
        const VecXZ offset = goals_[goal].at - look.from;
        const double whole = look.length + length(offset);
        if (whole < best_.length && sees(offset)) best_ = {whole, look.root, goal};
    });
    if (!look.place.face().has_links) return;
    for (const LinkArc& link : look.place.tile->links_of(look.place.polygon)) {
        if (link.leaves && look.view.allows(link) && sees(link.at - look.from)) take_link(look, link);
    }
}

void ExactSearch::take_link(const Look& look, const LinkArc& link) {
    const QueryFilter& filter = look.view.filter;
    const Tile& tile = *look.place.tile;
    const double there = look.length + length(link.at - look.from);
    const double across = there + filter.cost_of(link) / filter.cheapest;
    if (!improves(
            look.first_mark + tile.vertex_count + static_cast<std::uint32_t>(&link - tile.link_arcs.data()),
            across))
        return;
    const std::uint32_t landing = count_of(roots_);
    roots_.push_back({link.other_at, across, beyond(link), nullptr, nullptr, landing + 1});
    roots_.push_back({link.at, there, look.place, nullptr, &link, look.root});
    queue(across + onward(look.view, link.other_at), 2 * landing + 1);
}

/// Bounds the rest of a path, by straight lines.
inline double ExactSearch::onward(const MeshView& view, VecXZ from) const {
    const double on_foot = goal_set_.distance_from(from);
    if (goal_set_.shortcuts.empty()) return on_foot;
    const double rate = view.filter.cheapest;
    return std::min(on_foot,
                    goal_set_.shortcuts.least([&](VecXZ door) { return rate * length(door - from); }) / rate);
}

inline void ExactSearch::meet(const Look& look, const Edge& in, const Edge& out) {
    if (!look.is_open(in) && !look.is_open(out)) return;  // No path bends round a nook.
    const VecXZ at = out.start();
    const double there = look.length + length(at - look.from);
    const Tile& tile = *look.place.tile;
    if (at == look.from || !improves(look.first_mark + out.vertex, there)) return;
    double rest = onward(look.view, at);
    if (goal_set_.landmarks.enabled()) rest = std::max(rest, goal_set_.landmarks.from(tile, out.vertex));
    queue(there + rest, 2 * count_of(roots_) + 1);
    roots_.push_back({at, there, look.place, &out, nullptr, look.root});
}

/// No path from the root through the beam to a goal is shorter.
inline double ExactSearch::bound_through(const Look& look, const Beam& beam) const {
    const VecXZ start = beam.edge.start() - look.from;
    const VecXZ side = beam.edge.end() - beam.edge.start();
    const auto first = [&] { return beam.keeps_right ? crossing(beam.cone.right, start, side) : 0; };
    const auto last = [&] { return beam.keeps_left ? crossing(beam.cone.left, start, side) : 1; };
    const auto taut_to = [&](VecXZ point) {
        VecXZ target = point - look.from;
        // A path to a point on this side must cross and come back, which is as long as going to its image.
        if (const double behind = cross(side, target - start); behind > 0)
            target = target - left_of(side) * (2 * behind / length_squared(side));
        const bool to_right = cross(beam.cone.right, target) < 0;
        if (!to_right && cross(beam.cone.left, target) <= 0) return length(target);
        const VecXZ bend = start + side * (to_right ? first() : last());
        return length(bend) + length(target - bend);
    };
    double bound = taut_to(goal_set_.centre) - goal_set_.spread;
    if (goal_set_.spread != 0) bound = std::max(bound, length(nearest_on_segment({}, start, start + side)));
    if (!goal_set_.shortcuts.empty()) {
        const double rate = look.view.filter.cheapest;
        bound = std::min(bound,
                         goal_set_.shortcuts.least([&](VecXZ door) { return rate * taut_to(door); }) / rate);
    }
    if (!goal_set_.landmarks.enabled()) return bound;
    // Each end's bound falls by the distance along the portal, so the least is where the two are equal.
    const double from_start = goal_set_.landmarks.from(*look.place.tile, beam.edge.vertex);
    const double from_end = goal_set_.landmarks.from(*look.place.tile, (&beam.edge + 1)->vertex);
    const double width = length(side);
    const double part = std::min(std::max(0.5 + (from_start - from_end) / (2 * width), first()), last());
    return std::max(bound, length(start + side * part) +
                               std::max(from_start - part * width, from_end - (1 - part) * width));
}

inline void ExactSearch::leave(const Look& look, const Beam& beam) {
    if (!look.is_open(beam.edge)) return;
    queue(look.length + bound_through(look, beam), 2 * count_of(windows_));
    windows_.push_back({&beam.edge, beam.cone, look.root, look.first_mark});
}

/// From the start or the end of a link, a path may leave in any direction.
void ExactSearch::look_round(const MeshView& view, std::uint32_t root) {
    list_touching(view, roots_[root].place, roots_[root].at, touching_);
    for (const Place place : touching_) {
        const Look here = look(view, place, root);
        arrive(here, anywhere);
        sweep_round(
            place.edges(), here.from, [&](const Edge& in, const Edge& out) { meet(here, in, out); },
            [&](const Beam& beam) { leave(here, beam); });
    }
}

void ExactSearch::turn(const MeshView& view, std::uint32_t root) {
    const VecXZ heading = roots_[root].at - roots_[roots_[root].before].at;
    fan_.go_round(PrunedView{view, goal_set_}, roots_[root].place, *roots_[root].out);
    for (const Fan::Sector& sector : fan_.sectors()) arrive(look(view, sector.place, root), anywhere);
    fan_.for_each_shadow(heading, [&](const Fan::Sector& sector, const Cone& cone) {
        const Look here = look(view, sector.place, root);
        sweep(
            sector, cone, [&](const Edge& in, const Edge& out) { meet(here, in, out); },
            [&](const Beam& beam) { leave(here, beam); });
    });
}

/// Whether the path to an end of the portal and then along it is shorter, even to the window's far side.
inline bool ExactSearch::is_beaten(const Look& look, const Window& window) const {
    const auto lead = [&](const Edge& end) {
        const std::uint32_t known = marks_[window.first_mark + end.vertex];
        return known != none ? roots_[known].length - look.length : infinity;
    };
    return is_outrun(*window.portal, look.from, window.cone, lead(*window.portal),
                     lead(*(window.portal + 1)));
}

/// A cone that crosses a polygon whole goes straight on, for a few polygons, since that costs less than its
/// bound.
void ExactSearch::look_through(const MeshView& view, Window window) {
    for (int steps = 1; window.portal != nullptr; ++steps) {
        const Look here = look(view, view.mesh.tiles().beyond(*window.portal), window.root);
        if (is_beaten(here, window)) return;
        arrive(here, [&](VecXZ offset) { return in_or_touching(window.cone, offset); });
        const std::span<const Edge> ring = here.place.edges();
        const Edge* const entry = edge_from(ring, (window.portal + 1)->from);
        window.portal = nullptr;
        sweep(
            ring, entry, here.from, window.cone,
            [&](const Edge& in, const Edge& out) { meet(here, in, out); },
            [&](const Beam& beam) {
                if (!beam.keeps_right || !beam.keeps_left || steps == most_steps ||
                    !here.is_open(beam.edge)) {
                    leave(here, beam);
                } else {
                    window.portal = &beam.edge;
                    window.first_mark = here.first_mark;
                }
            });
    }
}

void ExactSearch::begin(const MeshView& view, const Spot& start, std::span<const Spot> goals, double limit) {
    start_ = start;
    goals_ = goals;
    goal_set_.set(view, goals, LinkUse::forwards);
    goal_set_.use_landmarks(view, goals);
    for (std::uint32_t goal = 0; goal < goals.size(); ++goal) {
        list_touching(view, goals[goal].place, goals[goal].at, touching_);
        for (const Place place : touching_) goal_set_.place(goal, place);
    }
    goal_set_.sort();
    best_ = {limit / view.filter.cheapest};
    marks_.clear(view.mesh.tiles().slot_count());
    open_.clear();
    windows_.clear();
    roots_.assign(1, {start.at, 0, start.place, nullptr, nullptr, none});
    next_ = {0, 1};
}

bool ExactSearch::advance(const MeshView& view, std::uint64_t& budget) {
    marks_.allow_for(view.mesh.tiles().slot_count());
    for (; next_.key < best_.length; next_ = open_.pop()) {
        const std::uint32_t index = next_.item / 2;
        const bool is_root = next_.item % 2 == 1;
        if (roots_[is_root ? index : windows_[index].root].beaten) continue;
        if (budget == 0) return false;
        --budget;

        if (!is_root) {
            look_through(view, windows_[index]);
        } else if (roots_[index].out != nullptr) {
            turn(view, index);
        } else {
            look_round(view, index);
        }
    }
    return true;
}

/// The polygon round a root that holds the first step towards a point; the cheaper, if two do.
Place ExactSearch::leaving_by(const MeshView& view, const Root& root, VecXZ towards) {
    const VecXZ heading = towards - root.at;
    const auto holds_step = [&](Place place) {
        return std::ranges::none_of(place.edges(), [&](const Edge& edge) {
            return cross(edge.end() - edge.start(), heading) < 0 && touches(edge, root.at);
        });
    };
    list_touching(view, root.place, root.at, touching_);
    Place best;
    for (const Place place : touching_) {
        if ((best.tile == nullptr || view.rate(place) < view.rate(best)) && holds_step(place)) best = place;
    }
    return best.tile != nullptr ? best : root.place;
}

/// Makes the best path lead from a new root at the goal to the first.
void ExactSearch::turn_about() {
    std::uint32_t before = count_of(roots_);
    roots_.push_back({goals_[best_.goal].at, 0, goals_[best_.goal].place, nullptr, nullptr, none});
    for (std::uint32_t index = best_.root; index != 0;)
        index = std::exchange(roots_[index].before, std::exchange(before, index));
    best_.root = before;
}

void ExactSearch::list_corners(const MeshView& view, bool backwards, CornerList& corners) {
    const Spot& first = backwards ? goals_[best_.goal] : start_;
    const Spot& last = backwards ? start_ : goals_[best_.goal];
    if (backwards) turn_about();
    corners.start(last);
    VecXZ after = last.at;
    for (std::uint32_t index = best_.root; index != none; index = roots_[index].before) {
        const Root& root = roots_[index];
        if (root.link != nullptr) {
            corners.link_from(view.spot(root.place, root.at), *root.link);
        } else {
            const Place place = leaving_by(view, root, after);
            corners.walk_from(view, root.before == none ? Spot{place, first.at, first.position}
                                                        : view.spot(place, root.at));
        }
        after = root.at;
    }
}

}  // namespace wend::detail
