// The string starts round the guide's own corners. It then takes in the disc that it cuts deepest, and lets
// go of any that it no longer bends round, until it does neither.
#include "mesh/clearance/widener.hpp"

namespace wend::detail {
namespace {

/// The part of its radius by which a corner of an arc may stand outside it. That is a point every 32 degrees.
constexpr double most_bulge = 0.04;

/// The same for a wish, however little is spare.
constexpr double least_bulge = 0.01;

/// Discs that the string may take in or let go of without getting any farther. With no wish to give up, it
/// has one more for each post.
constexpr std::size_t most_changes = 32;

/// A wish is too large for its place if more posts than this bear on one another. Its cost is their square.
constexpr std::size_t most_neighbours = 600;

/// Times that a wish may be lowered somewhere, besides one for each corner.
constexpr std::size_t most_tries = 8;

/// The room that is wished for grows by at most this for each unit of length, so the path eases in and out.
constexpr double room_slope = 0.5;

/// Of a gap, each side may wish for this part.
constexpr double room_share = 0.49;

/// The string never goes farther round a disc than this allows, so a turn beyond it is the other way.
constexpr double wrapped_cosine = -0.7;

/// The string touches a disc well behind its post if it heads this much the wrong way past that.
constexpr double buried_sine = 0.3;

}  // namespace

/// A corner that is no post's is a pin, as where the cost changes. A pin moves to where the body fits.
void Widener::choose_pins(const MeshView& view) {
    const auto pin_for = [&](const Spot& spot) {
        const Spot pin = fitter.nearest(view, spot, 2 * shift_to_fit(view) + touch);
        return pin.place.tile != nullptr ? std::optional(pin.at) : std::nullopt;
    };
    pivots_.assign(1, {guide.front().at, 0});
    pins_.assign(1, guide.front().at);
    for (std::size_t i = 1; i + 1 < guide.size(); ++i) {
        const VecXZ at = guide[i].at;
        const double along = verges_.along(i);
        const double turn = cross(unit(at - guide[i - 1].at), unit(guide[i + 1].at - at));
        Post* widest = nullptr;
        for (Post& post : verges_.posts_near(along, along)) {
            const bool is_corner =
                post.stretch + 1 - i <= 1 && length_squared(post.vertex - at) <= touch * touch;
            if (is_corner && post.side * turn > -1e-9 && (widest == nullptr || post.radius > widest->radius))
                widest = &post;
        }
        if (widest != nullptr) {
            widest->proof = Post::Proof::real;
            pivots_.push_back({widest->at, along, 0, widest});
        } else if (const std::optional<VecXZ> pin = pin_for(guide[i])) {
            pivots_.push_back({pins_.emplace_back(*pin), along});
        }
    }
    pins_.push_back(pin_for(guide.back()).value_or(guide.back().at));
    pivots_.push_back({pins_.back(), verges_.along(guide.size() - 1)});
}

/// A corner of banned ground that lies in a wall's disc is passed with that.
void Widener::drop_covered_posts(const MeshView& view) {
    for (Post& post : verges_.posts) {
        if (post.is_wall) continue;
        Post* cover = nullptr;
        double least = infinity;
        for (Post& other : verges_.posts_near(post.along, post.along)) {
            const double outside = length(other.at - post.at) - other.radius;
            if (!other.is_wall || other.side != post.side || outside > 0 || outside >= least ||
                !verges_.is_real(view, fitter.raycaster, other))
                continue;
            cover = &other;
            least = outside;
        }
        if (cover == nullptr) continue;
        post.proof = Post::Proof::hidden;
        for (Pivot& pivot : pivots_) {
            if (pivot.post == &post) pivot = {cover->at, pivot.along, 0, cover};
        }
    }
    const auto is_same = [](const Pivot& a, const Pivot& b) {
        return a.post != nullptr && b.post != nullptr && a.at == b.at;
    };
    pivots_.erase(std::ranges::unique(pivots_, is_same).begin(), pivots_.end());
}

void Widener::wish_for(const MeshView& view, double room) {
    for (Post& post : verges_.posts) {
        if (!post.is_wall || !verges_.is_real(view, fitter.raycaster, post)) continue;
        double wish = room;
        for (const VecXZ pin : pins_) wish = std::min(wish, (1 + room_slope) / 2 * length(pin - post.at));
        const double width = verges_.crossing_at(view, fitter.raycaster, post, wish / room_share).width;
        post.radius = std::max(std::min(wish, room_share * width), view.size.margin);
    }
    for (const Post& post : verges_.posts) {
        if (post.proof == Post::Proof::real && post.is_wall && post.radius < room)
            limit_radii(post.at, post.along, post.radius);
    }
}

/// No disc of the posts near a point is much larger than one there.
void Widener::limit_radii(VecXZ at, double along, double radius) {
    for (Post& other : verges_.posts_near(along, along))
        other.radius = std::min(other.radius, radius + room_slope * length(other.at - at));
}

/// Halves the wish round the two ends of a tangent. False if there is none left.
bool Widener::give_up_room(const MeshView& view, std::size_t index) {
    bool has_changed = false;
    for (const Pivot& pivot : std::span(pivots_).subspan(index, 2)) {
        if (pivot.post == nullptr || std::abs(pivot.left) <= view.size.margin) continue;
        limit_radii(pivot.at, pivot.along, lesser_wish(view, std::abs(pivot.left)));
        has_changed = true;
    }
    return has_changed;
}

/// An end may be too near a wall, as a walker that has been squeezed is.
void Widener::free_ends(const MeshView& view) {
    for (const Pivot& end : {pivots_.front(), pivots_.back()}) {
        for (Post& post : verges_.posts_near(end.along, end.along)) {
            if (length_squared(post.at - end.at) < post.radius * post.radius &&
                verges_.is_real(view, fitter.raycaster, post))
                post.radius = length(post.at - end.at);
        }
    }
}

/// Sets a pivot's heading along the tangent to the next, and gives that tangent's length.
double Widener::aim(std::size_t index) {
    Pivot& pivot = pivots_[index];
    const VecXZ apart = pivots_[index + 1].at - pivot.at;
    const double shift = pivots_[index + 1].left - pivot.left;
    const double squared = length_squared(apart);
    const double tangent = std::sqrt(std::max(squared - shift * shift, 0.0));
    const VecXZ heading = apart * tangent - left_of(apart) * shift;
    if (squared > shift * shift) {
        pivot.heading = heading * (1 / squared);
    } else {
        pivot.heading = heading != VecXZ{} || index == 0 ? unit(heading) : pivots_[index - 1].heading;
    }
    return tangent;
}

/// Of the tangent that leaves a pivot. Null if it cuts no disc.
Post* Widener::worst_intruder(const MeshView& view, std::size_t index, double length) {
    const Pivot& pivot = pivots_[index];
    const auto [first, last] = std::minmax(pivot.along, pivots_[index + 1].along);
    const std::span<Post> posts = verges_.posts_near(first, last);
    while (true) {
        Post* worst = nullptr;
        double deepest = view.graze() / 8;
        for (Post& post : posts) {
            const VecXZ offset = post.at - pivot.at;
            const double aside = post.side * (cross(pivot.heading, offset) + pivot.left);
            const double ahead = dot(pivot.heading, offset);
            if (post.radius - aside <= deepest || aside < -reach_ - view.graze() || ahead <= 0 ||
                ahead >= length || post.proof == Post::Proof::hidden)
                continue;
            worst = &post;
            deepest = post.radius - aside;
        }
        if (worst == nullptr || verges_.is_real(view, fitter.raycaster, *worst)) return worst;
    }
}

/// Whether the string bends away from a pivot that it comes to with a heading, or doubles back through what
/// that is the outline of.
bool Widener::is_slack(const Pivot& pivot, VecXZ in) {
    if (pivot.post == nullptr) return false;
    const double cosine = dot(in, pivot.heading);
    if (pivot.post->side * cross(in, pivot.heading) < 0 && (pivot.left == 0 || cosine > wrapped_cosine))
        return true;
    const VecXZ solid = unit(pivot.post->solid) * pivot.post->side;
    return cosine < 0 && std::min(cross(in, solid), cross(pivot.heading, solid)) < -buried_sine;
}

/// Pins that have moved out to one disc may be out of order round it. This drops one at an end of a tangent.
bool Widener::drop_pin(std::size_t index) {
    const auto is_pin = [&](std::size_t end) {
        return end != 0 && end + 1 != pivots_.size() && pivots_[end].post == nullptr;
    };
    const std::size_t end = is_pin(index + 1) ? index + 1 : index;
    if (!is_pin(end)) return false;
    pivots_.erase(pivots_.begin() + static_cast<std::ptrdiff_t>(end));
    return true;
}

/// Gives the index of a tangent that does not settle, or `none`. All before that is taut and clear.
std::uint32_t Widener::tighten(const MeshView& view) {
    for (Pivot& pivot : pivots_)
        pivot.left = pivot.post != nullptr ? pivot.post->side * pivot.post->radius : 0;
    const auto at = [&](std::size_t index) { return pivots_.begin() + static_cast<std::ptrdiff_t>(index); };
    double farthest = -1;
    std::size_t changes = 0;  // Since it got that far along the guide.
    for (std::uint32_t index = 0; index + 1 < pivots_.size();) {
        const double length = aim(index);
        const Pivot& pivot = pivots_[index];
        if (Post* const post = worst_intruder(view, index, length)) {
            pivots_.insert(at(index + 1), {post->at, post->along, post->side * post->radius, post});
        } else if (index > 0 && is_slack(pivot, at(index - 1)->heading)) {
            pivots_.erase(at(index--));
        } else {
            if (pivot.along > farthest) changes = 0;
            farthest = std::max(farthest, pivot.along);
            ++index;
            continue;
        }
        if (++changes <= most_changes + (reach_ > view.size.margin ? 0 : verges_.posts.size())) continue;
        if (reach_ > view.size.margin || !drop_pin(index)) return index;
        index -= index > 0 ? 1 : 0;
        changes = 0;
    }
    return none;
}

/// Lists the corners of a line that touches a pivot's arc from a heading on, and stands at most `bulge`
/// quanta outside it.
void Widener::round_off(const Pivot& pivot, VecXZ in, double bulge) {
    const double side = pivot.post->side;
    const auto halfway = [&](VecXZ out) { return unit(in + out + left_of(in - out) * side); };
    int corners = 1;
    VecXZ middle = halfway(pivot.heading);
    for (; std::abs(pivot.left) * (1 - dot(middle, in)) > bulge * dot(middle, in); corners *= 2)
        middle = halfway(middle);
    const double cosine = dot(middle, in);
    const double sine = cross(in, middle);
    for (VecXZ spoke = left_of(middle) * (pivot.left / cosine); corners > 0; --corners) {
        points_.push_back(pivot.at - spoke);
        spoke = spoke * (cosine * cosine - sine * sine) + left_of(spoke) * (2 * sine * cosine);
    }
}

/// With `is_checked`, gives the index of the first tangent that is too near a wall, or whose last arc is.
/// Otherwise `none`.
std::uint32_t Widener::list_points(const MeshView& view, bool is_checked) {
    points_.clear();
    Raycaster::Hit reached{.place = guide.front().place, .at = guide.front().at};
    for (std::uint32_t index = 1; index < pivots_.size(); ++index) {
        const Pivot& pivot = pivots_[index];
        const std::size_t first = points_.size();
        if (pivot.left == 0) {
            points_.push_back(pivot.at);
        } else {
            const double radius = std::abs(pivot.left);
            const double widest = radius + view.size.margin + 2 * most_bulge * radius;
            const double spare = verges_.crossing_at(view, fitter.raycaster, *pivot.post, widest).spare;
            const double bulge = std::min((spare - (radius - view.size.margin)) / 2, most_bulge * radius);
            round_off(pivot, pivots_[index - 1].heading,
                      std::max(bulge, std::max(view.graze() / 2, least_bulge * (radius - view.size.margin))));
        }
        for (std::size_t i = first; is_checked && i < points_.size(); ++i) {
            reached = fitter.raycaster.cast(view, reached.place, reached.at, points_[i]);
            if (!reached.clear) return index - 1;
        }
    }
    return none;
}

/// Room from one wall may take the body too near another that the guide does not face, so that is checked.
std::span<const VecXZ> Widener::widen(const MeshView& view, double room) {
    const bool has_wish = room > view.size.margin;
    reach_ = std::max(view.size.margin, room);
    verges_.survey(view, fitter.raycaster, guide, reach_, has_wish);
    const auto is_crowded = [&](const Post& post) {
        return verges_.posts_near(post.along, post.along).size() > most_neighbours;
    };
    if (has_wish && std::ranges::any_of(verges_.posts, is_crowded)) return {};
    choose_pins(view);
    if (has_wish) wish_for(view, room);
    free_ends(view);
    for (std::size_t tries = 0; tries < most_tries + guide.size(); ++tries) {
        drop_covered_posts(view);
        std::uint32_t fault = tighten(view);
        if (fault == none) fault = list_points(view, has_wish);
        if (fault == none) return points_;
        if (!give_up_room(view, fault)) break;
        for (Post& post : verges_.posts) post.proof = post.is_wall ? post.proof : Post::Proof::untried;
        choose_pins(view);
    }
    return {};
}

bool Widener::is_pinched(const MeshView& view) {
    verges_.survey(view, fitter.raycaster, guide, view.size.margin, false);
    return verges_.is_pinched(view, fitter.raycaster);
}

}  // namespace wend::detail
