#include "bake/erode/erosion.hpp"

namespace wend::detail {
namespace {

static_assert(Shard::capacity <= Shadow::max_corners);

Shadow shadow_of(const Shard& shard, double radius) {
    std::array<VecXZ, Shard::capacity> room;
    return {shard.outline(room), radius};
}

/// Keeps what is more than `height` above the plane of a floor.
void keep_above_plane(Shard& face, float y, VecXZ rise, Point cell, float height) {
    const VecXZ centre = cell.vec() + probe_offset;
    face.keep([&](const Vec3& point) { return point.y - y - height - dot(rise, plan(point) - centre); });
}

Shard below(Shard face, float y) {
    face.keep_below(y);
    return face;
}

VecXZ centre_of_pixel(Point cell, int bit) {
    return cell.vec() +
           (Point{bit % cell_pixels, bit / cell_pixels}.vec() + VecXZ{0.5, 0.5}) * (1.0 / cell_pixels);
}

template <class Visit>
void for_each_pixel(Pixels pixels, Visit visit) {
    for (; pixels != 0; pixels &= pixels - 1) visit(std::countr_zero(pixels));
}

}  // namespace

/// One face, and the floors that it may be in the way of.
class Erosion::Obstacle {
public:
    Obstacle(Erosion& erosion, const Panel& panel)
        : Obstacle(erosion, {panel.low(), panel.high()}, std::max(panel.from.y, panel.to.y),
                   std::min(panel.top_from, panel.top_to)) {
        panel_ = &panel;
        fills_box_ = panel.is_along_an_axis();
    }
    Obstacle(Erosion& erosion, const Facet& facet)
        : Obstacle(erosion, {facet.low(), facet.high()}, facet.high(), facet.low()) {
        facet_ = &facet;
        swing_ =
            static_cast<float>((std::abs(facet.rise_x) + std::abs(facet.rise_z)) * (frame_.clearance + 0.5));
    }

    void erode(std::uint32_t floor, Point cell, Pixels near) {
        if (facet_ != nullptr) {  // Much of a large slope is far above or below.
            const auto y = static_cast<float>(facet_->plane_at(centre_of(cell)));
            if (y - swing_ >= floors_.crest[floor] + frame_.height) return;
            if (y + swing_ <= floors_.y[floor] + (has_foot() ? 0 : frame_.climb)) return;
        }
        if (!fills_box_) near = whole().among(near, cell);
        if (near == 0) return;
        const Pixels lifted = near & erosion_.knees_.lifted(floor);
        if (lifted != 0) erode_near(lifted, erosion_.knees_.of(floor), floor, cell);
        if (lifted != near) erode_near(near & ~lifted, floors_.y[floor] + frame_.climb, floor, cell);
        if (has_foot()) erode_foot(floor, cell);
    }

private:
    /// All of its underside is below `under`, and all of its upper side above `over`.
    Obstacle(Erosion& erosion, Levels extent, float under, float over)
        : erosion_(erosion),
          frame_(erosion.frame_),
          floors_(erosion.floors_),
          extent_(extent),
          under_(under),
          over_(over) {}

    [[nodiscard]] Shard shard() const { return facet_ != nullptr ? Shard(*facet_) : Shard(*panel_); }

    [[nodiscard]] bool has_foot() const {
        return facet_ != nullptr && facet_->tag.is_steep() && extent_.high - extent_.low > frame_.climb / 2;
    }

    Shadow& whole() {
        if (std::exchange(is_cast_, true)) return whole_;
        if (facet_ != nullptr) {
            whole_.cast(facet_->outline(), frame_.clearance);
        } else {
            whole_.cast(panel_->outline(), frame_.clearance);
        }
        return whole_;
    }

    /// Of the part between two heights. Floors side by side usually ask for the same.
    Shadow& shadow_between(Levels levels) {
        if (std::exchange(part_of_, levels) != levels) {
            Shard part = below(shard(), levels.high);
            part.keep_above(levels.low);
            std::array<VecXZ, Shard::capacity> room;
            part_.cast(part.outline(room), frame_.clearance);
        }
        return part_;
    }

    void erode_near(Pixels near, float knee, std::uint32_t floor, Point cell) {
        if (extent_.high <= knee) return;
        const float y = floors_.y[floor];
        const Levels heads = heads_over(floor);
        if (extent_.low >= heads.high) return;
        const bool level = over_ > y + frame_.climb + frame_.lean || rise_of(floor) == VecXZ{};
        if (level && over_ > knee && under_ < heads.low) {
            floors_.keep_pixels(floor, ~near);
        } else if (level && (heads.low == heads.high || under_ < heads.low)) {
            floors_.keep_pixels(floor, ~shadow_between({knee, heads.low}).among(near, cell));
        } else {
            const bool holds = part_of_.low <= knee && part_of_.high >= heads.high &&
                               part_of_.low > knee - frame_.lean && part_of_.high <= heads.high + frame_.lean;
            const Levels loose =
                holds ? part_of_ : Levels{knee - frame_.lean / 4, heads.high + frame_.lean / 4};
            near = shadow_between(loose).among(near, cell);
            if (near != 0)
                erode_unevenly(erosion_.above(knee, shard(), floor, cell), near, floor, cell, heads);
        }
    }

    /// The foot of a tall steep face is no obstacle, but neither is it ground, unless a stair or ramp is
    /// built over it.
    void erode_foot(std::uint32_t floor, Point cell) {
        const float y = floors_.y[floor];
        if (floors_.pixels[floor] == 0 || extent_.low >= y + frame_.climb) return;
        const Shard upper = erosion_.above_knee(shard(), floor, cell);
        if (upper.empty()) return;
        const auto aside = [&](const Vec3& point) { return cross(facet_->rise(), plan(point)); };
        const auto [first, last] = std::ranges::minmax(upper.points(), {}, aside);
        Shard foot = below(shard(), y + frame_.climb);
        foot.keep_above(y + level_slack);
        keep_above_plane(foot, y, rise_of(floor), cell, level_slack);
        foot.keep([&, start = aside(first)](const Vec3& point) { return aside(point) - start; });
        foot.keep([&, end = aside(last)](const Vec3& point) { return end - aside(point); });
        const Pixels hit = shadow_of(foot, frame_.clearance - frame_.radius + 0.5 / cell_pixels)
                               .among(floors_.pixels[floor], cell);
        if (hit != 0 && !is_built_over(foot.nearest_on_outline(centre_of(cell)), floor, cell))
            floors_.keep_pixels(floor, ~hit);
    }

    [[nodiscard]] VecXZ rise_of(std::uint32_t floor) const { return floors_.rise(floor, erosion_.facets_); }

    /// The least and the most that the top of a walker can be in a floor's cell, as far as it matters.
    [[nodiscard]] Levels heads_over(std::uint32_t floor) const {
        const float y = floors_.y[floor];
        if (under_ < y + frame_.height - 2 * frame_.climb) return {open_sky, open_sky};
        float lowest = y;
        for (const RawVector<std::uint32_t>& direction : floors_.neighbors)
            lowest = std::min(lowest, direction[floor] == none ? y : floors_.y[direction[floor]]);
        const float highest = floors_.crest[floor];
        if (highest - lowest < height_slack) return {y + frame_.height, y + frame_.height};
        return {lowest + frame_.height, highest + frame_.height};
    }

    /// On stairs and slopes each pixel has its own height, and so its own part of the face to keep from.
    void erode_unevenly(const Shard& face, Pixels near, std::uint32_t floor, Point cell, Levels heads) {
        const auto hit_below = [&](float head, Pixels pixels) {
            return shadow_of(below(face, head), frame_.clearance).among(pixels, cell);
        };
        floors_.keep_pixels(floor, ~hit_below(heads.low, near));
        near &= floors_.pixels[floor];
        if (near == 0 || under_ < heads.low || heads.low == heads.high) return;
        Pixels doubtful = hit_below(heads.high, near);
        if (doubtful == 0) return;
        const std::array grounds = ground_under(doubtful, floor, cell);
        while (doubtful != 0) {
            float highest = -open_sky;
            for_each_pixel(doubtful, [&](int bit) { highest = std::max(highest, grounds[bit]); });
            Pixels alike = 0;
            for_each_pixel(doubtful,
                           [&](int bit) { alike |= Pixels{grounds[bit] > highest - level_slack} << bit; });
            doubtful = hit_below(highest + frame_.height, doubtful);
            floors_.keep_pixels(floor, ~(doubtful & alike));
            doubtful &= ~alike;
        }
    }

    /// For some pixels of a floor. One over a crack has none.
    [[nodiscard]] std::array<float, 64> ground_under(Pixels pixels, std::uint32_t floor, Point cell) const {
        std::array<float, 64> grounds{};
        const float reach = std::max(frame_.height / 2, frame_.climb + level_slack);
        const Levels near{floors_.y[floor] - reach, floors_.y[floor] + reach};
        grounds.fill(near.low);
        const auto include = [&](const Facet& facet) {
            for_each_pixel(pixels, [&](int bit) {
                const VecXZ at = centre_of_pixel(cell, bit);
                const auto y = static_cast<float>(facet.plane_at(at));
                if (y > grounds[bit] && y < near.high && facet.covers(at)) grounds[bit] = y;
            });
        };
        erosion_.finder_.for_each_standable(CellRange{cell, cell}.extent(), near, include);
        erosion_.finder_.for_each_steep(CellRange{cell, cell}.extent(), {near.low, floors_.crest[floor]},
                                        include);
        return grounds;
    }

    [[nodiscard]] bool is_built_over(VecXZ at, std::uint32_t floor, Point cell) const {
        const double y = floors_.y[floor] + std::max(dot(rise_of(floor), at - centre_of(cell)), 0.0);
        const Levels over{static_cast<float>(y) + 2 * level_slack, erosion_.knees_.of(floor) + frame_.climb};
        bool found = false;
        erosion_.finder_.for_each_standable(Rect::around(at, frame_.tread), over, [&](const Facet& facet) {
            const VecXZ nearest = facet.nearest(at);
            found = found || (facet.tag.is_walkable() && length(nearest - at) < frame_.tread &&
                              over.holds(static_cast<float>(facet.plane_at(nearest))));
        });
        return found;
    }

    Erosion& erosion_;
    const Frame& frame_;
    Floors& floors_;
    const Facet* facet_ = nullptr;  ///< It is one or the other.
    const Panel* panel_ = nullptr;
    Levels extent_;
    float under_;
    float over_;
    bool fills_box_ = false;  ///< Its shadow is that of its bounds.
    float swing_ = 0;         ///< Metres that a facet's plane rises from a cell's centre to a walker's rim.
    bool is_cast_ = false;
    Shadow whole_;
    Shadow part_;
    Levels part_of_{open_sky, open_sky};
};

/// A sill or a step's edge may be in a cell whose centre is below it.
void Erosion::raise_crests(const Nosing& nosing) {
    const Panel& edge = nosing.edge;
    const Levels under{edge.low() - frame_.climb, edge.high()};
    brush_.for_each_near(edge, 0.5 / cell_pixels, under, [&](std::uint32_t floor) {
        floors_.crest[floor] =
            std::max(floors_.crest[floor], std::min(edge.high(), floors_.y[floor] + frame_.climb));
    });
}

Shard Erosion::above(float knee, Shard face, std::uint32_t floor, Point cell) const {
    face.keep_above(knee);
    const VecXZ rise = floors_.rise(floor, facets_);
    if (rise != VecXZ{}) keep_above_plane(face, floors_.y[floor], rise, cell, frame_.climb);
    return face;
}

template <class Face>
void Erosion::add_obstacle(const Face& face) {
    const Levels levels{face.low() - frame_.height, face.high() - frame_.climb};
    const std::span<const std::uint32_t> floors = brush_.list_round(face, frame_.clearance, levels);
    if (floors.empty()) return;
    Obstacle obstacle(*this, face);
    brush_.for_each_of(
        floors, face.extent(), frame_.clearance,
        [&](std::uint32_t floor, Point cell, Pixels near) { obstacle.erode(floor, cell, near); });
}

/// The faces of a prop or a moulding come together, and most are where no walker can be anyway.
template <class Face>
void Erosion::add_obstacles(std::span<const Face> faces) {
    constexpr std::size_t most = 16;
    const Float4 most_growth{1, frame_.height / 2, 1, 0};
    for (std::size_t first = 0, end = 0; first < faces.size(); first = end) {
        Extent all = faces[first].extent();
        const Float4 largest = all.max - all.min + most_growth;
        for (end = first + 1; end < std::min(first + most, faces.size()); ++end) {
            const Extent next = faces[end].extent();
            const Extent both{min(all.min, next.min), max(all.max, next.max)};
            if (any(both.max - both.min > largest)) break;
            all = both;
        }
        if (end - first > 1 && std::min(largest[0], largest[2]) < 4 &&
            !brush_.reaches(all, frame_.clearance, {all.min[1] - frame_.height, all.max[1] - frame_.climb}))
            continue;
        for (const Face& face : faces.subspan(first, end - first)) add_obstacle(face);
    }
}

/// Whether walkable ground lies over the part of a blocked facet that is nearest a cell, as where a slope
/// levels out above water.
bool Erosion::is_under_ground(const Facet& facet, const Shard& part, Point cell) {
    const VecXZ shore = part.nearest_on_outline(centre_of(cell));
    const VecXZ at = shore + unit(shore - centre_of(cell)) * frame_.tread;
    const auto y = static_cast<float>(facet.plane_at(at));
    const Levels over{y + level_slack, y + frame_.height};
    bool found = false;
    if (!facet.covers(at)) return false;
    finder_.for_each_standable({at, at}, over, [&](const Facet& other) {
        found = found || (other.tag.is_walkable() && other.covers(at) &&
                          over.holds(static_cast<float>(other.plane_at(at))));
    });
    return found;
}

/// Blocked ground is an obstacle from the floor up.
void Erosion::add_blocked(const Facet& facet) {
    const Levels levels{facet.low() - frame_.height, facet.high() + frame_.lean};
    brush_.for_each_floor(facet, frame_.clearance, levels, [&](std::uint32_t floor, Point cell, Pixels) {
        const float y = floors_.y[floor];
        Shard face = below(Shard(facet), y + frame_.height);
        keep_above_plane(face, y, floors_.rise(floor, facets_), cell, -level_slack);
        const Pixels hit = shadow_of(face, frame_.clearance).among(floors_.pixels[floor], cell);
        if (hit != 0 && !is_under_ground(facet, face, cell)) floors_.keep_pixels(floor, ~hit);
    });
}

/// It bars the floors below it too, for which its riser may be under the knee. One that climbs is painted in
/// pieces.
void Erosion::add_brink(const Brink& found) {
    const Panel& brink = found.edge;
    const double radius = std::max(frame_.clearance - found.leeway, least_clearance);
    const float below = std::max(frame_.height, frame_.lean);
    const std::int32_t pieces = floor_to_int(std::abs(brink.to.y - brink.from.y) / (below / 4)) + 1;
    Vec3 from = brink.from.vec();
    for (std::int32_t piece = 1; piece <= pieces; ++piece) {
        const Vec3 to = brink.from.vec() + (brink.to.vec() - brink.from.vec()) * (1.0 * piece / pieces);
        const auto [low, high] = std::minmax({static_cast<float>(from.y), static_cast<float>(to.y)});
        brush_.stroke(plan(from), plan(to), radius,
                      {high - below, std::min(high + frame_.lean, low + below)});
        from = to;
    }
}

/// For floors that are more than the walker's height below it, and yet lift the walker that high.
void Erosion::add_high_brink(const Panel& brink) {
    const float low = brink.low();
    const Levels under{low - 3 * frame_.climb, brink.high() - frame_.height};
    Shadow shadow(brink.outline(), frame_.clearance);
    brush_.for_each_floor(brink, frame_.clearance, under, [&](std::uint32_t floor, Point cell, Pixels near) {
        if (knees_.of(floor) > low)
            floors_.keep_pixels(floor, ~shadow.among(near & knees_.lifted(floor), cell));
    });
}

void Erosion::run(const Steps& found) {
    for (const Brink& brink : found.brinks()) add_brink(brink);
    for (const Nosing& nosing : found.nosings()) raise_crests(nosing);
    brush_.survey(facets_.panels().size() + facets_.others().size());
    knees_.find(facets_, found, brush_);
    if (knees_.any_overhead()) {
        for (const Brink& brink : found.brinks()) add_high_brink(brink.edge);
    }
    add_obstacles(facets_.panels());
    add_obstacles(facets_.others());
    for (const Facet& facet : facets_.standable()) {
        if (facet.tag.is_blocked()) {
            add_blocked(facet);
        } else if (facet.tag.is(Tag::overhead)) {
            add_obstacle(facet);
        }
    }
}

}  // namespace wend::detail
