#include "bake/jumps/leaps.hpp"

namespace wend::detail {
namespace {

constexpr double pace = Footing::pace;

int paces_in(double cells) { return floor_to_int(cells / pace); }

}  // namespace

std::optional<RunUp> Leaps::run_up(const Stance& start, VecXZ heading) const {
    Stance lip = start;
    Stance next = start;
    for (int left = paces_in(frame_.run_up()); left > 0 || next.bridged > 0; --left) {
        next = footing_.step(next, heading);
        if (!next) return RunUp{start, heading, lip, footing_.brink(lip, heading)};
        if (next.bridged == 0) lip = next;
    }
    return std::nullopt;
}

std::optional<Leap> Leaps::drop(const RunUp& run_up) const {
    const MeshSettings& settings = frame_.layout.settings;
    if (settings.max_drop == 0) return std::nullopt;
    const float top = run_up.lip.y;
    const Levels levels{top - static_cast<float>(settings.max_drop) - height_slack, top + frame_.climb};
    for (int i = paces_in(frame_.clearance) + 2;
         i <= paces_in(frame_.run_up() + frame_.carry(settings.max_drop)); ++i) {
        const Stance end = footing_.highest(run_up.brink + run_up.heading * (i * pace), levels);
        if (!end) continue;
        const float fall = top - end.y;
        if (fall <= frame_.climb) break;
        if (!footing_.can_stand(end)) continue;
        if (i > paces_in(frame_.run_up() + frame_.carry(fall))) break;
        return Leap{run_up, end, end};
    }
    return std::nullopt;
}

std::optional<Leap> Leaps::jump(const RunUp& run_up) const {
    const MeshSettings& settings = frame_.layout.settings;
    if (settings.max_jump == 0) return std::nullopt;
    const float top = run_up.lip.y;
    const std::optional<Leap> level = jump_down_to(run_up, top - frame_.climb);
    if (level || settings.max_drop <= settings.walker.climb) return level;
    return jump_down_to(run_up, top - static_cast<float>(settings.max_drop) - height_slack);
}

/// The far side is the first ground that starts afresh, and stands more than a step above the gap.
std::optional<Leap> Leaps::jump_down_to(const RunUp& run_up, float lowest) const {
    const Levels levels{lowest - 2 * frame_.climb - level_slack, run_up.lip.y + frame_.climb};
    const double widest = frame_.layout.settings.max_jump * frame_.cells_per_metre;
    float bottom = levels.high;
    Stance under = run_up.lip;
    for (int i = 1; i <= paces_in(widest) + 2; ++i) {
        const VecXZ at = run_up.brink + run_up.heading * (i * pace);
        const Stance before = std::exchange(under, footing_.highest(at, levels));
        if (under.y >= lowest && under.y - std::max(bottom, before.y) > frame_.climb) {
            const double gap = dot(footing_.brink(under, run_up.heading * -1) - run_up.brink, run_up.heading);
            return gap <= widest + 0.03 ? land(run_up, under) : std::nullopt;
        }
        if (bottom > levels.low) bottom = std::min(bottom, footing_.top_of_anything(at, levels));
    }
    return std::nullopt;
}

std::optional<Leap> Leaps::land(const RunUp& run_up, const Stance& touchdown) const {
    const bool level = run_up.lip.y - touchdown.y <= frame_.climb;
    Stance end = touchdown;
    for (int left = paces_in(frame_.run_up()); left > 0 && end; --left) {
        end = footing_.step(end, run_up.heading);
        if (footing_.can_stand(end)) return Leap{run_up, touchdown, end, true, level};
    }
    return std::nullopt;
}

void Leaps::bin_faces() {
    if (std::exchange(binned_, true)) return;
    faces_.clear();
    std::uint32_t index = 0;
    for (const Panel& panel : facets_.panels()) faces_.add(index++, panel.extent());
    for (const std::span<const Facet> facets : {facets_.standable(), facets_.others()}) {
        for (const Facet& facet : facets) faces_.add(index++, facet.extent());
    }
    faces_.finish();
}

bool Leaps::is_walled_off(const Stance& one, const Stance& other) {
    bin_faces();
    Rect near{one.at, one.at};
    near.include(other.at);
    const Levels body{std::max(one.y, other.y) + frame_.climb, std::min(one.y, other.y) + frame_.height};
    const auto parts = [](VecXZ from, VecXZ to, VecXZ a, VecXZ b) {
        return cross(to - from, a - from) * cross(to - from, b - from) < 0;
    };
    return std::ranges::any_of(faces_.find(Extent::of(near, body)), [&](std::uint32_t face) {
        if (face >= facets_.panels().size()) return false;
        const auto [from, to] = facets_.panels()[face].outline();
        return parts(one.at, other.at, from, to) && parts(from, to, one.at, other.at);
    });
}

/// What is low enough is stepped over.
bool Leaps::hits(Shard face, VecXZ at, float foot, float head) const {
    face.keep_above(foot + frame_.climb);
    face.keep_below(head);
    return !face.empty() && length(face.nearest_on_outline(at) - at) < girth();
}

bool Leaps::hits(const Facet& facet, VecXZ at, float foot, float head) const {
    const VecXZ nearest = facet.nearest(at);
    if (length(nearest - at) >= girth()) return false;
    // Blocked ground bars its own level too.
    const Levels body{foot + (facet.tag.is_blocked() ? -frame_.climb : frame_.climb), head};
    return body.holds(static_cast<float>(facet.plane_at(nearest))) ||
           (!facet.tag.is(Tag::standable) && hits(Shard(facet), at, foot, head));
}

bool Leaps::hits(const Volume& solid, VecXZ at, float foot, float head) const {
    if (solid.y_max - facets_.base() < foot - height_slack || solid.y_min - facets_.base() >= head)
        return false;
    const std::span<const VecXZ> points = solid.points;
    const double near = girth() + solid.radius * frame_.cells_per_metre;
    bool inside = points.size() > 1;
    VecXZ from = frame_.to_cells(points.back());
    for (const VecXZ point : points) {
        const VecXZ to = frame_.to_cells(point);
        if (length(nearest_on_segment(at, from, to) - at) < near) return true;
        inside = inside && cross(to - from, at - from) >= 0;
        from = to;
    }
    return inside;
}

bool Leaps::fits(VecXZ at, float foot, float head) {
    const std::size_t panels = facets_.panels().size();
    const std::size_t others = panels + facets_.standable().size();
    const auto hits_face = [&](std::uint32_t face) {
        if (face < panels) return hits(Shard(facets_.panels()[face]), at, foot, head);
        return hits(face < others ? facets_.standable()[face - panels] : facets_.others()[face - others], at,
                    foot, head);
    };
    return std::ranges::none_of(solids_, [&](const Volume* solid) { return hits(*solid, at, foot, head); }) &&
           std::ranges::none_of(
               faces_.find(Extent::of(Rect::around(at, girth()), {foot - frame_.climb, head})), hits_face);
}

bool Leaps::flies(VecXZ from, VecXZ to, float foot, float head) {
    const int count = paces_in(length(to - from)) + 1;
    for (int i = 0; i <= count; ++i) {
        if (!fits(lerp(from, to, 1.0 * i / count), foot, head)) return false;
    }
    return true;
}

/// Retraces the paces that led from one to the other.
bool Leaps::walks(Stance from, const Stance& to, VecXZ heading, float height) {
    for (int left = round_to_int(length(to.at - from.at) / pace); left >= 0 && from; --left) {
        if (!fits(from.at, from.y, from.y + height)) return false;
        from = footing_.step(from, heading);
    }
    return true;
}

bool Leaps::is_clear(const Leap& leap, std::span<const Source> sources) {
    const RunUp& run_up = leap.run_up;
    Rect near = Rect::around(run_up.start.at, 0);
    near.include(leap.end.at);
    solids_.clear();
    for (const Source& source : sources) {
        if (source.kind != Source::Kind::volume) continue;
        const Volume& volume = ground_.volumes[source.index];
        const Rect bounds{frame_.to_cells(volume.bounds.min), frame_.to_cells(volume.bounds.max)};
        if (volume.area == 0 && !bounds.grown(girth()).within(near).empty()) solids_.push_back(&volume);
    }
    bin_faces();
    return clears(leap, frame_.height);
}

double Leaps::tallest_through(const Leap& leap) {
    double tallest = frame_.layout.settings.walker.height;
    for (const double height : frame_.layout.more_heights()) {
        if (!clears(leap, static_cast<float>(height) - height_slack)) break;
        tallest = height;
    }
    return tallest;
}

bool Leaps::clears(const Leap& leap, float height) {
    const RunUp& run_up = leap.run_up;
    const float top = run_up.lip.y;
    const float bottom = leap.touchdown.y;
    const float head = std::max(top, bottom) + height;
    return flies(run_up.lip.at, leap.touchdown.at, leap.two_way ? std::min(top, bottom) : top, head) &&
           fits(leap.touchdown.at, bottom, head) && walks(run_up.start, run_up.lip, run_up.heading, height) &&
           walks(leap.touchdown, leap.end, run_up.heading, height);
}

}  // namespace wend::detail
