#include "mesh/index/tile_flood.hpp"

#include "mesh/tile/cone.hpp"

namespace wend::detail {
namespace {

/// A second wave through a portal is followed only if it costs at most this part of the best so far.
constexpr float clearly_less = 0.99F;

/// The costs to a portal's start and end, as its record has them.
std::pair<float, float> in_order(const Edge& edge, double right, double left) {
    const bool is_reversed = (&edge + 1)->from < edge.from;
    return {static_cast<float>(is_reversed ? left : right), static_cast<float>(is_reversed ? right : left)};
}

/// A portal and a point before it, with lengths as what they cost to walk.
struct Frontage {
    /// As the fast marching method does: from a source that is as far from the portal's ends as their costs.
    [[nodiscard]] float cost_through(float at_start, float at_end) const {
        const float by_an_end = std::min(at_start + to_start, at_end + to_end);
        const float lead = at_start - at_end;
        if (!(std::abs(lead) < width)) return by_an_end;
        const float foot = (lead * (at_start + at_end) / width + width) / 2;
        const float depth = std::sqrt(std::max(at_start * at_start - foot * foot, 0.0F));
        const float crossing = foot * away + along * depth;
        if (crossing < 0 || crossing > width * (depth + away)) return by_an_end;
        return std::sqrt((along - foot) * (along - foot) + (away + depth) * (away + depth));
    }

    float width;
    float along;  ///< From the portal's start.
    float away;
    float to_start = std::sqrt(along * along + away * away);
    float to_end = std::sqrt((width - along) * (width - along) + away * away);
};

}  // namespace

void TileFlood::reserve(std::size_t waves) {
    waves_.reserve(waves);
    tree_.reserve(3 * waves);
    open_.reserve(waves);
    records_.reserve(2 * waves);
    costs_.reserve(waves);
    arrivals_.reserve(waves);
}

inline void TileFlood::add(const Wave& wave, double key) {
    // Rounding must not choose between waves that are equal: a world that is moved would give other paths.
    open_.push({static_cast<float>(std::max(key, 0.0)), count_of(waves_)});
    waves_.push_back(wave);
}

/// Whether a wave with these costs to the portal's start and end would be clearly the best to either.
inline bool TileFlood::is_promising(const Edge& edge, double right, double left) const {
    const auto [first, second] = in_order(edge, right, left);
    const Record& record = records_[edge.portal];
    if (waves_.size() > most_waves_) return record.first == no_way;
    return first < clearly_less * record.first || second < clearly_less * record.second;
}

/// About what the whole way to the wanted gate costs. It is rather less, as the way may pass between the
/// ends.
double TileFlood::aimed_key(const Edge& edge, double right, double left) const {
    const std::size_t count = cell_->gates.size();
    const double from_start = cell_->vertex_costs[edge.vertex * count + aim_];
    const double from_end = cell_->vertex_costs[(&edge + 1)->vertex * count + aim_];
    const double by_an_end = std::min(right + from_start, left + from_end);
    return 0.97 * by_an_end;
}

inline void TileFlood::offer(const Edge& edge, const Funnel& funnel, double right, double left,
                             std::uint32_t before) {
    if (!is_promising(edge, right, left)) return;
    const auto [first, second] = in_order(edge, right, left);
    Record& record = records_[edge.portal];
    if (first <= record.first && second <= record.second) {
        if (record.wave != none) waves_[record.wave].is_beaten = true;
        record.wave = count_of(waves_);
    }
    record.first = std::min(record.first, first);
    record.second = std::min(record.second, second);
    add({&edge, nullptr, funnel, edge.polygon, before},
        aim_ == none ? right + left : aimed_key(edge, right, left));
}

void TileFlood::offer_pin(const Crossing& crossing, VecXZ at) {
    const Edge& edge = crossing.edge;
    const std::uint32_t pin = tree_.add(crossing.funnel, at, crossing.rate).turn;
    offer(edge, Funnel::from(pin), tree_.cost_via(pin, edge.start(), crossing.next_rate),
          tree_.cost_via(pin, edge.end(), crossing.next_rate), crossing.before);
}

/// The source that would give the same costs at the portal's ends and middle if the ground were all as it is
/// beyond. There is none if the cost changes faster along the portal than it can there.
std::optional<Funnel> TileFlood::image_of(const Crossing& crossing) {
    const Edge& edge = crossing.edge;
    const VecXZ side = edge.end() - edge.start();
    const VecXZ middle = edge.start() + side * 0.5;
    const double cost = cost_to(crossing.funnel, middle, crossing.rate);
    // In widths of the portal: how much farther each end is than the middle, and then how far that is.
    const double width_cost = crossing.next_rate * length(side);
    const double a = (tree_[crossing.funnel.right].cost - cost) / width_cost;
    const double b = (tree_[crossing.funnel.left].cost - cost) / width_cost;
    if (std::max(std::abs(a), std::abs(b)) > 0.499) return std::nullopt;
    const double radius = (0.5 - a * a - b * b) / (2 * std::max(a + b, 1e-4));
    const double along = (a - b) * (2 * radius + a + b) / 2;
    const double depth = std::sqrt(std::max(radius * radius - along * along, 0.0));
    const Funnel image =
        tree_.land(middle + side * along + left_of(side) * depth, cost - width_cost * radius);
    const std::uint32_t right = tree_.add(image, edge.start(), crossing.next_rate).turn;
    return Funnel{image.apex, tree_.add(image, edge.end(), crossing.next_rate).turn, right};
}

void TileFlood::refract(const Crossing& crossing) {
    const Edge& edge = crossing.edge;
    // Cheaper ground beyond the portal may be a quicker way to its ends.
    const double gain = std::max(crossing.rate - crossing.next_rate, 0.0) * length(edge.end() - edge.start());
    if (!is_promising(edge, tree_[crossing.funnel.right].cost - gain,
                      tree_[crossing.funnel.left].cost - gain))
        return;
    if (const std::optional<Funnel> image = image_of(crossing)) {
        offer(edge, *image, tree_[image->right].cost, tree_[image->left].cost, crossing.before);
        return;
    }
    // The best ways to the portal's ends meet it at the critical angle.
    const VecXZ apex = tree_[crossing.funnel.apex].at;
    const VecXZ side = edge.end() - edge.start();
    const double foot = dot(apex - edge.start(), side) / length_squared(side);
    const double height = std::abs(cross(side, apex - edge.start())) / length_squared(side);
    const double sine = std::min(crossing.next_rate / crossing.rate, 0.999);
    const double aside = height * sine / std::sqrt(1 - sine * sine);
    const double first = std::clamp(foot - aside, 0.0, 1.0);
    const double last = std::clamp(foot + aside, 0.0, 1.0);
    offer_pin(crossing, last == 1 ? edge.end() : lerp(edge.start(), edge.end(), last));
    if (first != last) offer_pin(crossing, lerp(edge.start(), edge.end(), first));
}

void TileFlood::take_links(const PricedGround& ground, std::uint32_t index, double rate) {
    const Tile& tile = *cell_->tile;
    for (const LinkArc& link : tile.links_of(waves_[index].polygon)) {
        if (link.other_tile != &tile || !(source_.is_goal ? link.arrives : link.leaves) ||
            !ground.allows(link))
            continue;
        const double cost = cost_to(waves_[index].funnel, link.at, rate) + ground.filter.cost_of(link);
        Record& record = records_[tile.inner_portal_count + (&link - tile.link_arcs.data())];
        if (static_cast<float>(cost) >= record.first || (waves_.size() > most_waves_ && record.wave != none))
            continue;
        if (record.wave != none) waves_[record.wave].is_beaten = true;
        record = {static_cast<float>(cost), no_way, count_of(waves_)};
        add({nullptr, &link, tree_.land(link.other_at, cost), link.other_polygon, index}, 2 * cost);
    }
}

inline void TileFlood::arrive(std::size_t gate, double cost, std::uint32_t wave) {
    const auto rounded = static_cast<float>(std::max(cost, 0.0));
    arrivals_[gate] = rounded < costs_[gate] ? wave : arrivals_[gate];
    costs_[gate] = std::min(rounded, costs_[gate]);
}

inline void TileFlood::expand(const PricedGround& ground, std::uint32_t index) {
    const Wave wave = waves_[index];
    const Tile& tile = *cell_->tile;
    const Face& face = tile.faces[wave.polygon];
    const double rate = ground.filter.rate(face.area);
    for (const TileCell::Site& site : cell_->sites_in(wave.polygon)) {
        if (source_.is_goal ? site.arrives : site.leaves)
            arrive(site.gate, cost_to(wave.funnel, site.at, rate) + site.toll, index);
    }
    if (other_ != nullptr && other_->polygon == wave.polygon)
        arrive(cell_->gates.size(), cost_to(wave.funnel, other_->at, rate), index);
    if (face.has_links) take_links(ground, index, rate);
    // Only a pinned wave can gain by going back through the portal that it came by.
    const Edge* const entry = wave.funnel.is_pinned() ? nullptr : wave.portal;
    // No way through the wave costs less.
    const auto behind =
        static_cast<float>(std::min(tree_[wave.funnel.left].cost, tree_[wave.funnel.right].cost) -
                           (entry != nullptr ? rate * length(entry->end() - entry->start()) / 2 : 0));
    const Edge* reached_edge = nullptr;  // The edge that starts at `left`.
    TurnTree::Reached left{};
    for (const Edge& edge : tile.edges_of(face)) {
        if (edge.area == 0 || edge.tile != tile.slot || (edge.into_pocket && skips_pockets_) ||
            (entry != nullptr && edge.from == (entry + 1)->from))
            continue;
        const Record& record = records_[edge.portal];
        if (behind >= clearly_less * std::max(record.first, record.second) || !ground.filter.allows(edge))
            continue;
        const TurnTree::Reached right =
            &edge == reached_edge ? left : tree_.reach(wave.funnel, edge.start(), rate);
        left = tree_.reach(wave.funnel, edge.end(), rate);
        reached_edge = &edge + 1;
        const Funnel funnel = TurnTree::narrow(wave.funnel, right, left);
        if (edge.area == face.area || ground.filter.rate(edge.area) == rate) {
            offer(edge, funnel, tree_[funnel.right].cost, tree_[funnel.left].cost, index);
        } else {
            refract({edge, funnel, rate, ground.filter.rate(edge.area), index});
        }
    }
}

void TileFlood::start(const PricedGround& ground, const TileCell& cell, const Source& source,
                      const Source* other) {
    cell_ = &cell;
    other_ = other;
    source_ = source;
    skips_pockets_ = cell.has_dead_ends && other == nullptr;
    records_.assign(cell.tile->inner_portal_count + cell.tile->link_arcs.size(), {});
    most_waves_ = 16 * records_.size() + 64;
    costs_.assign(cell.gates.size() + (other != nullptr ? 1 : 0), no_way);
    arrivals_.resize(costs_.size());
    tree_.restart(source.at);
    waves_.assign(1, {nullptr, nullptr, tree_.land(source.at, source.cost), source.polygon, none});
    expand(ground, 0);
}

void TileFlood::run(const PricedGround& ground, const TileCell& cell, const Source& source,
                    const Source* other) {
    aim_ = none;
    start(ground, cell, source, other);
    while (!open_.empty()) {
        const std::uint32_t index = open_.pop().item;
        if (!waves_[index].is_beaten) expand(ground, index);
    }
}

void TileFlood::run_to(const PricedGround& ground, std::uint32_t gate) {
    aim_ = gate;
    start(ground, *cell_, source_, nullptr);
    while (!open_.empty() && open_.top().key < costs_[gate]) {
        const std::uint32_t index = open_.pop().item;
        if (!waves_[index].is_beaten) expand(ground, index);
    }
    open_.clear();
}

double TileFlood::doubt_in(const PricedGround& ground, Place place) {
    double longest = 0;
    for (const Edge& edge : place.edges()) {
        if (edge.area != 0 && edge.tile == place.tile->slot)
            longest = std::max(longest, length_squared(edge.end() - edge.start()));
    }
    return ground.filter.rate(place.face().area) * std::sqrt(longest);
}

void TileFlood::estimate(const PricedGround& ground, const TileCell& cell, const Source& source) {
    cell_ = &cell;
    source_ = source;
    waves_.clear();
    const Place place{cell.tile, source.polygon};
    const double rate = ground.filter.rate(place.face().area);
    const std::size_t count = cell.gates.size();
    costs_.assign(count, no_way);
    for (const Edge& edge : place.edges()) {
        if (edge.area == 0 || edge.tile != cell.tile->slot) continue;
        const VecXZ side = edge.end() - edge.start();
        const double width = length(side);
        const VecXZ offset = source.at - edge.start();
        const Frontage frontage{static_cast<float>(rate * width),
                                static_cast<float>(rate * dot(offset, side) / width),
                                static_cast<float>(rate * std::abs(cross(side, offset)) / width)};
        const float* const at_start = &cell.vertex_costs[edge.vertex * count];
        const float* const at_end = &cell.vertex_costs[(&edge + 1)->vertex * count];
        for (std::size_t gate = 0; gate < count; ++gate)
            costs_[gate] = std::min(costs_[gate], frontage.cost_through(at_start[gate], at_end[gate]));
    }
    for (const TileCell::Site& site : cell.sites_in(source.polygon))
        costs_[site.gate] =
            std::min(costs_[site.gate], static_cast<float>(rate * length(site.at - source.at) + site.toll));
}

/// Only the ends of portals have one.
void TileFlood::lower_vertex_costs(const PricedGround& ground, float* costs, std::size_t stride) const {
    const Tile& tile = *cell_->tile;
    const auto lower = [&](const Edge& edge, double cost) {
        costs[edge.vertex * stride] = std::min(costs[edge.vertex * stride], static_cast<float>(cost));
    };
    for (const Wave& wave : waves_) {
        if (wave.is_beaten) continue;
        const Face& face = tile.faces[wave.polygon];
        const double rate = ground.filter.rate(face.area);
        const auto lower_ends = [&](const Edge& edge) {
            for (const Edge* end : {&edge, &edge + 1}) lower(*end, cost_to(wave.funnel, end->start(), rate));
        };
        if (!wave.funnel.is_pinned()) {
            lower(*wave.portal, tree_[wave.funnel.right].cost);
            lower(*(wave.portal + 1), tree_[wave.funnel.left].cost);
        } else if (wave.portal != nullptr) {
            lower_ends(*wave.portal);
        }
        const bool may_touch_seam =
            std::min(face.min.x - tile.origin.x, face.min.z - tile.origin.z) == 0 ||
            std::max(face.max.x - tile.origin.x, face.max.z - tile.origin.z) == ground.layout.tile_quanta;
        if (!may_touch_seam) continue;
        for (const Edge& edge : tile.edges_of(face)) {
            if (edge.area != 0 && edge.tile != tile.slot) lower_ends(edge);
        }
    }
}

TileExit TileFlood::exit_of(std::uint32_t wave) const {
    const Tile& tile = *cell_->tile;
    const Wave& entered = waves_[wave];
    if (entered.portal != nullptr) {
        const Edge* const edge =
            source_.is_goal ? edge_from(Place{&tile, entered.polygon}.edges(), (entered.portal + 1)->from)
                            : entered.portal;
        return static_cast<TileExit>(edge - tile.edges.data());
    }
    const LinkArc* link = entered.link;
    if (source_.is_goal) {
        const auto is_other_end = [&, &here = *link](const LinkArc& arc) {
            return arc.leaves && arc.id == here.id && arc.other_tile == &tile &&
                   arc.other_polygon == here.polygon && arc.at == here.other_at && arc.other_at == here.at &&
                   arc.cost == here.cost && arc.area == here.area;
        };
        const std::span<const LinkArc> arcs = tile.links_of(entered.polygon);
        link = &*std::ranges::find_if(arcs, is_other_end);
    }
    return static_cast<TileExit>(tile.edges.size() + (link - tile.link_arcs.data()));
}

}  // namespace wend::detail
