#include "bake/oracle/oracle.hpp"

#include <wend/base/maths.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace wend::testing {
namespace {

constexpr float same_height = 0.001F;  ///< Metres within which two faces coincide.
constexpr float open_sky = 1e9F;

bool lacks_a_side(const Spot& spot) { return std::ranges::min(spot.beside) < 0; }

double gradient(const Walker& walker) { return std::tan(radians(walker.slope)); }

}  // namespace

Oracle::Oracle(const Lattice& lattice, const Body& body)
    : lattice_(&lattice), body_(body), first_(lattice.line_count(), -1) {
    find_spots();
    find_treads();
    join(body.walker.climb);
    bridge_cracks();
    find_bases();
    cut_tall_steps();
    find_islands(blocked());
}

std::optional<int> Oracle::island_at(Vec3 point, double vertical) const {
    std::optional<int> island;
    for (const int line : lattice_->lines_round(point)) {
        for (int i = first_[line]; i >= 0; i = spots_[i].next) {
            const double off = std::abs(spots_[i].y - point.y);
            if (spots_[i].island < 0 || off > vertical) continue;
            vertical = off;
            island = spots_[i].island;
        }
    }
    return island;
}

bool Oracle::lacks_only_headroom(Vec3 point, double vertical) const {
    for (const int line : lattice_->lines_round(point)) {
        for (int i = first_[line]; i >= 0; i = spots_[i].next)
            if (std::abs(spots_[i].y - point.y) <= vertical && !spots_[i].near_edge) return true;
    }
    return false;
}

bool Oracle::is_lifted_clear(Vec3 point, double vertical, double reach) const {
    const auto top_beside = [&](const Spot& edge, int side, double head) {
        float top = -open_sky;
        lattice_->for_each_hit(edge.line + lattice_->stride(side),
                               [&](const Hit& hit) { top = hit.low < head ? std::max(top, hit.high) : top; });
        return top;
    };
    const auto is_clear = [&](int centre) {
        const float y = spots_[centre].y;
        float rest = y;
        for_each_within(centre, reach,
                        [&](int at) { rest = spots_[at].tread ? std::max(rest, spots_[at].y) : rest; });
        bool clear = rest > y + body_.walker.climb;
        for_each_within(centre, body_.walker.radius, [&](int at) {
            for (int side = 0; side < 4 && clear; ++side) {
                const float top =
                    spots_[at].beside[side] < 0 ? top_beside(spots_[at], side, y + body_.walker.height) : y;
                clear = top >= y - same_height && top <= rest + same_height;
            }
        });
        return clear;
    };
    for (const int line : lattice_->lines_round(point)) {
        for (int i = first_[line]; i >= 0; i = spots_[i].next)
            if (std::abs(spots_[i].y - point.y) <= vertical && is_clear(i)) return true;
    }
    return false;
}

/// Visits the spots of a disc that steps lead to, along z and then along x. Where they stop short there is
/// an edge, which is nearer than all that is missed.
template <class Visit>
void Oracle::for_each_within(int centre, double radius, Visit visit) const {
    const double reach = radius / lattice_->spacing() + 1e-9;
    const auto along_x = [&](int start, int z) {
        const int most = static_cast<int>(std::sqrt(reach * reach - z * z));
        visit(start);
        for (const int side : {0, 1}) {
            int at = spots_[start].beside[side];
            for (int x = 1; x <= most && at >= 0; ++x, at = spots_[at].beside[side]) visit(at);
        }
    };
    along_x(centre, 0);
    for (const int side : {2, 3}) {
        int at = spots_[centre].beside[side];
        for (int z = 1; z <= reach && at >= 0; ++z, at = spots_[at].beside[side]) along_x(at, z);
    }
}

void Oracle::find_spots() {
    const double least_up = std::cos(radians(body_.walker.slope));
    spots_.reserve(2 * first_.size());
    for (int line = 0; line < lattice_->line_count(); ++line) {
        lattice_->for_each_hit(line, [&](const Hit& hit) {
            if (hit.up > 0) add_spot(line, hit.high, hit.up >= least_up);
        });
    }
}

/// Adds none inside a solid, with too little room above it, or where there is one already.
void Oracle::add_spot(int line, float y, bool gentle) {
    for (int i = first_[line]; i >= 0; i = spots_[i].next)
        if (std::abs(spots_[i].y - y) <= same_height) return;
    Spot spot{.line = line,
              .next = first_[line],
              .y = y,
              .top = y,
              .ceiling = open_sky,
              .base = y,
              .gentle = gentle};
    int solids_round = 0;
    lattice_->for_each_hit(line, [&](const Hit& hit) {
        if (hit.high <= y + same_height) return;
        if (hit.solid) solids_round += hit.up > 0 ? 1 : -1;
        if (hit.up == 0 && hit.high <= y + body_.walker.climb) {
            spot.top = std::max(spot.top, hit.high);
        } else {
            spot.ceiling = std::min(spot.ceiling, hit.low);
        }
    });
    if (solids_round > 0 || spot.ceiling - y <= (body_.wary ? body_.walker.height : body_.walker.climb))
        return;
    first_[line] = static_cast<std::int32_t>(spots_.size());
    spots_.push_back(spot);
}

/// A tread is gentle, unbroken ground that holds a disc as wide as `Body::tread`, with its square corners.
void Oracle::find_treads() {
    join(lattice_->spacing() * gradient(body_.walker) + same_height);
    for (Spot& spot : spots_)
        for (std::int32_t& other : spot.beside)
            if (other >= 0 && !(spot.gentle && spots_[other].gentle)) other = -1;
    const int count = static_cast<int>(spots_.size());
    std::vector<char> near_rim(count);
    for (int i = 0; i < count; ++i)
        if (lacks_a_side(spots_[i]))
            for_each_within(i, body_.tread / 2 - 1e-6, [&](int at) { near_rim[at] = 1; });
    for (int i = 0; i < count; ++i) {
        bool& tread = spots_[i].tread;
        tread = near_rim[i] == 0;
        if (!tread)
            for_each_within(i, 0.75 * body_.tread, [&](int at) { tread = tread || near_rim[at] == 0; });
    }
    for (Spot& spot : spots_) spot.thin = !spot.tread;
    if (!body_.wary) spread_treads();
}

/// Over all the ground that goes on from them unbroken, such as the tip of a winder.
void Oracle::spread_treads() {
    std::vector<int> queue = treads();
    for (std::size_t head = 0; head < queue.size(); ++head)
        for (const int to : spots_[queue[head]].beside)
            if (to >= 0 && !std::exchange(spots_[to].tread, true)) queue.push_back(to);
}

std::vector<int> Oracle::treads() const {
    std::vector<int> found;
    for (int i = 0; std::cmp_less(i, spots_.size()); ++i)
        if (spots_[i].tread) found.push_back(i);
    return found;
}

/// The highest spot of a line that is at most `most` metres up or down, with an opening between the two.
int Oracle::step_to(const Spot& from, int line, double most) const {
    int best = -1;
    for (int i = first_[line]; i >= 0; i = spots_[i].next) {
        const Spot& to = spots_[i];
        const float opening = std::min(from.ceiling, to.ceiling) - std::max(from.y, to.y);
        if (std::abs(to.y - from.y) > most || opening <= body_.walker.climb) continue;
        if (best < 0 || to.y > spots_[best].y) best = i;
    }
    return best;
}

void Oracle::join(double most) {
    for (Spot& spot : spots_)
        for (int side = 0; side < 4; ++side)
            spot.beside[side] = step_to(spot, spot.line + lattice_->stride(side), most);
}

void Oracle::bridge_cracks() {
    const std::size_t count = spots_.size();
    for (std::size_t i = 0; i < count; ++i)
        for (int side = 0; side < 4; ++side)
            if (spots_[i].tread && spots_[i].beside[side] < 0) bridge(spots_[i], side);
    // A bridge is a lid on the bottom of a shallow slot.
    for (std::size_t lid = count; lid < spots_.size(); ++lid) {
        spots_[lid].tread = !body_.wary;
        for (int i = first_[spots_[lid].line]; i >= 0; i = spots_[i].next) {
            const float depth = spots_[lid].y - spots_[i].y;
            if (depth > 0 && depth <= body_.walker.climb) spots_[i].ceiling = spots_[i].y;
        }
    }
    join(body_.walker.climb);
}

/// Looks to one side for another tread across empty space, and lays spots up to it.
void Oracle::bridge(Spot from, int side) {
    const int stride = lattice_->stride(side);
    const double climb = body_.walker.climb;
    for (int steps = 1; steps * lattice_->spacing() <= body_.crack + 1e-9; ++steps) {
        const int line = from.line + steps * stride;
        if (lattice_->is_outermost(line)) return;
        const int far = step_to(from, line, climb);
        if (far >= 0 && spots_[far].tread) {
            const float y = std::min(from.y, spots_[far].y);
            for (int i = 1; i < steps; ++i) add_spot(from.line + i * stride, y, false);
            return;
        }
        // Headroom is judged later. As for a step, there need only be an opening.
        const double opening = body_.wary ? body_.walker.height : climb;
        bool walled = false;
        lattice_->for_each_hit(line, [&](const Hit& hit) {
            walled = walled || (hit.high > from.y + climb && hit.low < from.y + opening);
        });
        if (walled) return;
    }
}

/// Gives each spot that is no tread the height of the nearest tread that it is reached from without descent.
void Oracle::find_bases() {
    std::vector<int> queue = treads();
    std::vector<char> known(spots_.size());
    for (std::size_t head = 0; head < queue.size(); ++head) {
        const Spot& from = spots_[queue[head]];
        for (const int to : from.beside) {
            if (to < 0 || spots_[to].tread || known[to] != 0 || spots_[to].y < from.y - same_height) continue;
            known[to] = 1;
            spots_[to].base = from.base;
            queue.push_back(to);
        }
    }
}

void Oracle::cut_tall_steps() {
    for (Spot& spot : spots_) {
        for (std::int32_t& other : spot.beside) {
            if (other < 0) continue;
            const float rise =
                std::max(spot.top, spots_[other].top) - std::min(spot.base, spots_[other].base);
            if (rise > body_.walker.climb) other = -1;
        }
    }
}

/// A low step is no wall, even if there is no room to get onto it. A wary body takes it for one.
bool Oracle::is_edge(const Spot& spot) const {
    const Walker& walker = body_.walker;
    const auto is_low_step = [&](int line) {
        bool ground = false;
        bool clear = step_to(spot, line, walker.climb) < 0;
        lattice_->for_each_hit(line, [&](const Hit& hit) {
            const bool low = hit.high <= spot.base + walker.climb;
            ground = ground || (low && hit.up > 0 && hit.high >= spot.y);
            clear = clear && (low || hit.low >= spot.y + walker.height);
        });
        return ground && clear;
    };
    for (int side = 0; side < 4; ++side)
        if (spot.beside[side] < 0 && (body_.wary || !is_low_step(spot.line + lattice_->stride(side))))
            return true;
    return false;
}

/// The spots that the radius is kept from. For a wary body, an edge spreads over what is no tread, as far as
/// a steep face can run before it passes the climb.
std::vector<int> Oracle::edges() const {
    std::vector<int> found;
    std::vector<int> steps(spots_.size(), -1);
    for (int i = 0; std::cmp_less(i, spots_.size()); ++i) {
        if (!is_edge(spots_[i])) continue;
        found.push_back(i);
        steps[i] = 0;
    }
    const double most =
        body_.wary ? 1.5 * body_.walker.climb / gradient(body_.walker) / lattice_->spacing() : 0;
    for (std::size_t head = 0; head < found.size(); ++head) {
        const int from = found[head];
        if (steps[from] >= most || spots_[from].tread) continue;
        for (const int to : spots_[from].beside) {
            if (to < 0 || steps[to] >= 0) continue;
            steps[to] = steps[from] + 1;
            found.push_back(to);
        }
    }
    return found;
}

/// The height of the body's base at each spot. Whether it rises onto a sill too thin to be a tread is left
/// open.
std::vector<float> Oracle::soles() const {
    std::vector<float> heights;
    for (int i = 0; std::cmp_less(i, spots_.size()); ++i) {
        float y = body_.wary ? spots_[i].top : spots_[i].y;
        if (!body_.wary && spots_[i].thin)
            for_each_within(i, body_.tread, [&](int at) { y = std::min(y, spots_[at].y); });
        heights.push_back(y);
    }
    return heights;
}

std::vector<char> Oracle::blocked() {
    const Walker& walker = body_.walker;
    const std::vector<float> sole = soles();
    std::vector<char> result(spots_.size());
    for (const int edge : edges())
        for_each_within(edge, walker.radius, [&](int at) { spots_[at].near_edge = true; });
    for (int i = 0; std::cmp_less(i, spots_.size()); ++i) {
        const Spot& spot = spots_[i];
        const double highest_base = spot.ceiling - walker.height;
        if (spot.near_edge || sole[i] > highest_base) result[i] = 1;
        // A cylinder that meets a ceiling and has headroom at its centre meets it where it rises, too.
        const auto is_higher = [&](int other) { return other >= 0 && spots_[other].ceiling > spot.ceiling; };
        if (std::ranges::none_of(spot.beside, is_higher)) continue;
        for_each_within(i, walker.radius, [&](int at) {
            if (sole[at] > highest_base) result[at] = 1;
        });
    }
    return result;
}

void Oracle::find_islands(const std::vector<char>& blocked) {
    std::vector<int> queue;
    for (int seed = 0; std::cmp_less(seed, spots_.size()); ++seed) {
        if (blocked[seed] != 0 || spots_[seed].island >= 0) continue;
        const auto island = static_cast<std::int32_t>(island_areas_.size());
        spots_[seed].island = island;
        queue.assign(1, seed);
        for (std::size_t head = 0; head < queue.size(); ++head) {
            for (const int to : spots_[queue[head]].beside) {
                if (to < 0 || blocked[to] != 0 || spots_[to].island >= 0) continue;
                spots_[to].island = island;
                queue.push_back(to);
            }
        }
        island_areas_.push_back(static_cast<double>(queue.size()) * lattice_->spacing() *
                                lattice_->spacing());
    }
}

bool oracle_walks(const Building& building, const Body& body, double spacing, Vec3 from, Vec3 to) {
    const Lattice lattice(building, spacing);
    const Oracle oracle(lattice, body);
    const std::optional<int> start = oracle.island_at(from, 0.1);
    return start && start == oracle.island_at(to, 0.1);
}

}  // namespace wend::testing
