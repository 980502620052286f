#include "mesh/landmarks/distance_flood.hpp"

#include "base/simd.hpp"

namespace wend::detail {

DistanceFlood::DistanceFlood(const FloodGraph& graph, Memory* memory)
    : graph_(graph),
      distances_(graph.ground().vertex_count(), infinity, memory),
      landings_(graph.ground().link_count(), infinity, memory),
      roots_(memory),
      open_(memory),
      ready_(memory),
      wave_(memory),
      waiting_(memory),
      by_age_(memory),
      first_waiting_(graph.ground().edge_count(), none, memory),
      fan_(memory),
      touching_(memory) {}

void DistanceFlood::reset() {
    std::ranges::fill(distances_, infinity);
    std::ranges::fill(landings_, infinity);
    windows_ = 0;
}

void DistanceFlood::add_root(const Root& root) {
    open_.push({*root.length, count_of(roots_)});
    roots_.push_back(root);
}

inline void DistanceFlood::meet(Place place, const Edge& out) {
    const std::uint32_t vertex = out.vertex;
    const VecXZ heading = out.start() - from_;
    const double there = length_ + length(heading);
    double& known = distances_[vertex];
    ahead_ = there <= known;
    if (there >= known) return;
    if (reached != nullptr && known == infinity) reached->push_back(vertex);
    known = there;
    if (FloodGraph::may_bend_at(out)) add_root({out.start(), heading, place, &out, &known});
}

/// Those in a cone, or without one all that the polygon has.
inline void DistanceFlood::take_links(Place place, const Cone* cone) {
    place = graph_.linked(place);
    if (place.tile == nullptr) return;
    for (const LinkArc& link : place.tile->links_of(place.polygon)) {
        const double across = length_ + length(link.at - from_) + link.cost;
        double& known = landings_[graph_.ground().index_of(*place.tile, link)];
        if (across >= known || (cone != nullptr && !in_or_touching(*cone, link.at - from_))) continue;
        known = across;
        add_root({link.other_at, {}, graph_.copy_of(beyond(link)), nullptr, &known});
    }
}

inline bool DistanceFlood::is_beaten(const Window& window) const {
    const auto lead = [&](const Edge& end) { return distances_[end.vertex] - length_; };
    return is_outrun(*window.portal, from_, window.cone, lead(*window.portal), lead(*(window.portal + 1)));
}

inline bool DistanceFlood::awaits_more(const Window& window) const {
    return (window.soft.right && cross(window.cone.right, window.portal->start() - from_) < 0) ||
           (window.soft.left && cross(window.cone.left, window.portal->end() - from_) > 0);
}

inline void DistanceFlood::wait(const Window& window, std::uint32_t& first) {
    if (first_vacant_ == none) {
        first_vacant_ = count_of(waiting_);
        waiting_.push_back({{}, none, none});
    }
    const std::uint32_t index = std::exchange(first_vacant_, waiting_[first_vacant_].next);
    waiting_[index] = {window, std::exchange(first, index), count_of(by_age_)};
    by_age_.push_back(index);
}

/// Takes the window that `link` names out of its portal's list.
inline void DistanceFlood::vacate(std::uint32_t& link) {
    Waiting& gone = waiting_[link];
    gone.age = none;
    link = std::exchange(gone.next, std::exchange(first_vacant_, link));
}

inline void DistanceFlood::join_waiting(Window& window, std::uint32_t& first) {
    for (std::uint32_t* link = &first; *link != none;) {
        Waiting& other = waiting_[*link];
        if (cross(other.window.cone.left, window.cone.right) == 0) {
            window.cone.right = other.window.cone.right;
            window.soft.right = other.window.soft.right;
        } else if (cross(other.window.cone.right, window.cone.left) == 0) {
            window.cone.left = other.window.cone.left;
            window.soft.left = other.window.soft.left;
        } else {
            link = &other.next;
            continue;
        }
        vacate(*link);
    }
}

inline void DistanceFlood::leave(const Beam& beam, Softness soft) {
    const Edge& edge = beam.edge;
    if (edge.area == 0) return;
    // A ray that is not kept passes through the portal's end, and is soft if that is bare.
    const bool within_right = beam.keeps_right && cross(beam.cone.right, edge.start() - from_) != 0;
    const bool within_left = beam.keeps_left && cross(beam.cone.left, edge.end() - from_) != 0;
    const bool bare_start = FloodGraph::is_bare(edge);
    const bool bare_end = FloodGraph::is_bare(*(&edge + 1));
    soft = {(soft.right || !beam.keeps_right) && (within_right || bare_start),
            (soft.left || !beam.keeps_left) && (within_left || bare_end)};
    Window window{&edge, beam.cone, soft, ahead_};
    if ((soft.right && within_right) || (soft.left && within_left)) {
        std::uint32_t& first = first_waiting_[graph_.index_of(edge)];
        join_waiting(window, first);
        if (awaits_more(window)) {
            wait(window, first);
            return;
        }
    }
    ready_.push_back(window);
}

inline void DistanceFlood::look_through(const Window& window) {
    ++windows_;
    if (!window.ahead && is_beaten(window)) return;
    ahead_ = false;
    const Place place = FloodGraph::beyond({}, *window.portal);
    take_links(place, &window.cone);
    sweep(
        graph_.edges_beyond(*window.portal), graph_.twin(*window.portal), from_, window.cone,
        [&](const Edge& /*in*/, const Edge& out) { meet(place, out); },
        [&](const Beam& beam) { leave(beam, window.soft); });
}

void DistanceFlood::look_round(Place first) {
    list_touching(graph_, first, from_, touching_);
    for (const Place place : touching_) {
        take_links(place, nullptr);
        sweep_round(
            graph_.edges(place), from_, [&](const Edge& /*in*/, const Edge& out) { meet(place, out); },
            [&](const Beam& beam) { leave(beam, {}); });
    }
}

void DistanceFlood::light(const Root& root) {
    from_ = root.at;
    length_ = *root.length;
    if (root.heading == VecXZ{}) {
        look_round(root.place);
        return;
    }
    fan_.go_round(graph_, root.place, *root.out);
    for (const Fan::Sector& sector : fan_.sectors()) take_links(sector.place, nullptr);
    fan_.for_each_shadow(root.heading, [&](const Fan::Sector& sector, const Cone& cone) {
        const Softness soft{cone.right != root.heading, cone.left != root.heading};
        sweep(
            sector, cone, [&](const Edge& /*in*/, const Edge& out) { meet(sector.place, out); },
            [&](const Beam& beam) { leave(beam, soft); });
    });
}

/// Takes all the ready windows together, so that their polygons can be fetched side by side.
inline void DistanceFlood::pass_wave() {
    wave_.swap(ready_);
    ready_.clear();
    for (const Window& window : wave_) {
        const std::span<const Edge> ring = graph_.edges_beyond(*window.portal);
        prefetch(ring.data());
        prefetch(ring.data() + ring.size() / 2);
        prefetch(ring.data() + ring.size());
    }
    for (const Window& window : wave_) look_through(window);
}

/// Windows whose other halves were dropped go on alone, oldest first, when nothing else is ready.
void DistanceFlood::drain() {
    for (std::uint32_t oldest = 0;; ++oldest) {
        while (!ready_.empty()) pass_wave();
        while (oldest < by_age_.size() && waiting_[by_age_[oldest]].age != oldest) ++oldest;
        if (oldest == by_age_.size()) break;
        Window alone = waiting_[by_age_[oldest]].window;
        std::uint32_t* link = &first_waiting_[graph_.index_of(*alone.portal)];
        while (*link != by_age_[oldest]) link = &waiting_[*link].next;
        vacate(*link);
        alone.soft = {alone.soft.right && cross(alone.cone.right, alone.portal->start() - from_) == 0,
                      alone.soft.left && cross(alone.cone.left, alone.portal->end() - from_) == 0};
        ready_.push_back(alone);
    }
    by_age_.clear();
}

bool DistanceFlood::spread(Place place, const Edge& from, std::uint64_t most_windows) {
    roots_.clear();
    open_.clear();
    const Edge& out = graph_.copy_of(place, from);
    const std::uint32_t vertex = out.vertex;
    if (reached != nullptr) reached->push_back(vertex);
    distances_[vertex] = 0;
    add_root({from.start(), {}, graph_.copy_of(place), &out, &distances_[vertex]});
    while (!open_.empty() && windows_ < most_windows) {
        const Heap::Entry next = open_.pop();
        const Root root = roots_[next.item];
        if (next.key != *root.length) continue;
        light(root);
        drain();
    }
    return open_.empty();
}

}  // namespace wend::detail
