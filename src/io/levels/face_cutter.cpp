// Ear clipping (Meisters, "Polygons have ears", 1975). A convex face is simply fanned.
#include "io/levels/face_cutter.hpp"

#include <algorithm>
#include <numeric>

#include "base/geometry.hpp"

namespace wend::io::detail {
namespace {

using wend::detail::cross;

/// The share of a face that may be turned over by rounding alone.
constexpr double rounding_share = 1e-6;
/// Square metres of a face that may be guessed at, being far less than a cell of a bake.
constexpr double harmless_tangle = 0.01;

double turn(VecXZ a, VecXZ b, VecXZ c) { return cross(b - a, c - a); }

/// Its length is twice the face's area.
Vec3 normal_of(std::span<const Vec3> vertices, std::span<const std::uint32_t> face) {
    const Vec3 first = vertices[face[0]];
    Vec3 sum;
    for (std::size_t i = 2; i < face.size(); ++i)
        sum = sum + cross(vertices[face[i - 1]] - first, vertices[face[i]] - first);
    return sum;
}

}  // namespace

void FaceCutter::flatten(std::span<const Vec3> vertices, std::span<const std::uint32_t> face) {
    const Vec3 normal = normal_of(vertices, face);
    area_ = std::max({std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)});
    const auto project = [&](Vec3 point) -> VecXZ {
        if (std::abs(normal.y) == area_) return {normal.y < 0 ? -point.x : point.x, point.z};
        if (std::abs(normal.x) == area_) return {normal.x < 0 ? -point.z : point.z, point.y};
        return {normal.z < 0 ? -point.y : point.y, point.x};
    };
    const std::size_t count = face.size();
    ring_.resize(count);
    for (std::size_t i = 0; i < count; ++i)
        ring_[i] = {project(vertices[face[i]]), (i + count - 1) % count, (i + 1) % count};
}

double FaceCutter::turn_at(const Corner& corner) const {
    return turn(ring_[corner.before].at, corner.at, ring_[corner.after].at);
}

bool FaceCutter::is_ear(const Corner& tip) const {
    const double bend = turn_at(tip);
    if (bend <= 0) return bend == 0;
    const VecXZ a = ring_[tip.before].at;
    const VecXZ b = tip.at;
    const VecXZ c = ring_[tip.after].at;
    // An outline that reaches a hole along a slit visits the slit's ends twice.
    return std::ranges::none_of(ring_, [&](const Corner& other) {
        const VecXZ p = other.at;
        return !other.clipped && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 && p != a &&
               p != b && p != c;
    });
}

/// Stops at three corners, or when no ear is left. Clipping makes new ears only of the neighbours.
void FaceCutter::clip_ears(std::span<const std::uint32_t> face, std::vector<std::uint32_t>& out) {
    candidates_.resize(ring_.size());
    std::iota(candidates_.begin(), candidates_.end(), 0);
    // Corners that do not bend go first: a repeated corner would hide the bend of its twin.
    for (std::size_t i = 0; i < ring_.size(); ++i) {
        if (turn_at(ring_[i]) == 0) candidates_.push_back(i);
    }
    for (std::size_t left = ring_.size(); left > 3 && !candidates_.empty();) {
        const std::size_t index = candidates_.back();
        candidates_.pop_back();
        Corner& tip = ring_[index];
        if (tip.clipped || !is_ear(tip)) continue;
        out.insert(out.end(), {face[tip.before], face[index], face[tip.after]});
        tip.clipped = true;
        ring_[tip.before].after = tip.after;
        ring_[tip.after].before = tip.before;
        candidates_.insert(candidates_.end(), {tip.before, tip.after});
        --left;
    }
}

/// Gives twice the area of the triangles that came out face down.
double FaceCutter::fan_remainder(std::span<const std::uint32_t> face, std::vector<std::uint32_t>& out) const {
    const auto hub =
        static_cast<std::size_t>(std::ranges::find(ring_, false, &Corner::clipped) - ring_.begin());
    double overturned = 0;
    for (std::size_t i = ring_[hub].after; ring_[i].after != hub; i = ring_[i].after) {
        out.insert(out.end(), {face[hub], face[i], face[ring_[i].after]});
        overturned -= std::min(0.0, turn(ring_[hub].at, ring_[i].at, ring_[ring_[i].after].at));
    }
    return overturned;
}

FaceCutter::Outcome FaceCutter::triangulate(std::span<const Vec3> vertices,
                                            std::span<const std::uint32_t> face,
                                            std::vector<std::uint32_t>& out) {
    if (face.size() == 3) {
        out.insert(out.end(), face.begin(), face.end());
        return Outcome::exact;
    }
    flatten(vertices, face);
    const auto fans_upright = [&](const Corner& corner) {
        return turn(ring_[0].at, corner.at, ring_[corner.after].at) >= 0;
    };
    if (!std::ranges::all_of(ring_, fans_upright)) {
        if (face.size() > max_concave_corners) return Outcome::too_large;
        clip_ears(face, out);
    }
    overturned_ = fan_remainder(face, out);
    return overturned_ > area_ * rounding_share ? Outcome::tangled : Outcome::exact;
}

void FaceCutter::note(Outcome outcome, std::size_t corners, const std::string& place) {
    if (outcome == Outcome::too_large) {
        refuse(ErrorCode::over_limit, place, ": a concave face may have ", max_concave_corners,
               " corners, not ", corners, "; export triangles");
    }
    // A twisted quad is drawn as two triangles too, but no two programs agree on a larger tangle.
    if (corners > 4 && overturned_ / 2 * unit_ * unit_ > harmless_tangle && !source_->lenient)
        source_->doubt(place, ": the face crosses itself; mend it, or export triangles");
    if (tangled_++ == 0) first_tangled_ = place;
}

void FaceCutter::report() const {
    if (tangled_ == 0) return;
    source_->warn(first_tangled_, ": the face crosses itself, so its triangles are a guess (", tangled_,
                  " in all); export triangles");
}

}  // namespace wend::io::detail
