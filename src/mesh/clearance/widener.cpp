// The string starts round the guide's own corners. It then takes in the disc that it cuts deepest, and lets
// go of any that it no longer bends round, until it does neither.
#include "mesh/clearance/widener.hpp"

namespace wend::detail {
namespace {

/// The part of its radius by which a corner of an arc may stand outside it. That is a point every 32 degrees.
constexpr double most_bulge = 0.04;

/// The room that is wished for grows by at most this for each unit of length, so the path eases in and out.
constexpr double room_slope = 0.5;

/// Of a gap, each side may wish for this part.
constexpr double room_share = 0.49;

/// The string never goes farther round a disc than this allows, so a turn beyond it is the other way.
constexpr double wrapped_cosine = -0.7;

/// The string touches a disc well behind its post if it heads this much the wrong way past that.
constexpr double buried_sine = 0.3;

}  // namespace

/// A corner that is no post's is a pin, as where the cost changes.
void Widener::choose_pins(const MeshView& view) {
    pivots_.assign(1, {guide.front().at, 0});
    pins_.assign({guide.front().at, guide.back().at});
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
        } else if (const Spot pin = fitter.nearest(view, guide[i], 2 * shift_to_fit(view) + touch);
                   pin.place.tile != nullptr) {
            pivots_.push_back({pin.at, along});
            pins_.push_back(pin.at);
        }
    }
    pivots_.push_back({guide.back().at, verges_.along(guide.size() - 1)});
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

void Widener::choose_radii(const MeshView& view, double room) {
    const double margin = view.size.margin;
    if (room > margin) {
        for (Post& post : verges_.posts) {
            if (!post.is_wall || !verges_.is_real(view, fitter.raycaster, post)) continue;
            double wish = room_share * verges_.crossing_at(view, fitter.raycaster, post, 2 * room).width;
            for (const VecXZ pin : pins_) wish = std::min(wish, (1 + room_slope) / 2 * length(pin - post.at));
            post.radius = std::clamp(wish, margin, room);
        }
        for (const Post& post : verges_.posts) {
            if (post.proof != Post::Proof::real || !post.is_wall) continue;
            for (Post& other : verges_.posts_near(post.along, post.along))
                other.radius = std::min(other.radius, post.radius + room_slope * length(other.at - post.at));
        }
    }
    // An end may be too near a wall, as where the guide stops short of its goal.
    for (const Pivot& end : {pivots_.front(), pivots_.back()}) {
        for (Post& post : verges_.posts_near(end.along, end.along)) {
            if (length_squared(post.at - end.at) < post.radius * post.radius &&
                verges_.is_real(view, fitter.raycaster, post))
                post.radius = length(post.at - end.at);
        }
    }
    drop_covered_posts(view);
    for (Pivot& pivot : pivots_)
        pivot.left = pivot.post != nullptr ? pivot.post->side * pivot.post->radius : 0;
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
            if (post.radius - aside <= deepest || aside <= -reach_ || ahead <= 0 || ahead >= length ||
                post.proof == Post::Proof::hidden)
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

/// All before `index` is taut and clear.
bool Widener::tighten(const MeshView& view) {
    std::size_t changes_left = 8 * (verges_.posts.size() + pivots_.size());
    const auto at = [&](std::size_t index) { return pivots_.begin() + static_cast<std::ptrdiff_t>(index); };
    for (std::size_t index = 0; index + 1 < pivots_.size();) {
        const double length = aim(index);
        const Pivot& pivot = pivots_[index];
        if (Post* const post = worst_intruder(view, index, length)) {
            pivots_.insert(at(index + 1), {post->at, post->along, post->side * post->radius, post});
        } else if (index > 0 && is_slack(pivot, at(index - 1)->heading)) {
            pivots_.erase(at(index--));
        } else {
            ++index;
            continue;
        }
        if (--changes_left == 0) return false;
    }
    return true;
}

/// Lists the corners of a line that touches a pivot's arc between two headings, and stands at most `bulge`
/// quanta outside it.
void Widener::round_off(const Pivot& pivot, VecXZ in, VecXZ out, double bulge) {
    const VecXZ middle = unit(in + out + left_of(in - out) * pivot.post->side);
    const double cosine = dot(middle, in);
    if (std::abs(pivot.left) * (1 - cosine) <= bulge * cosine) {
        points_.push_back(pivot.at - left_of(middle) * (pivot.left / cosine));
        return;
    }
    round_off(pivot, in, middle, bulge);
    round_off(pivot, middle, out, bulge);
}

std::span<const VecXZ> Widener::widen(const MeshView& view, double room) {
    reach_ = std::max(view.size.margin, room);
    verges_.survey(view, fitter.raycaster, guide, reach_, room > view.size.margin);
    choose_pins(view);
    choose_radii(view, room);
    points_.clear();
    if (!tighten(view)) return {};
    for (std::size_t index = 1; index < pivots_.size(); ++index) {
        const Pivot& pivot = pivots_[index];
        if (pivot.left == 0) {
            points_.push_back(pivot.at);
            continue;
        }
        const double radius = std::abs(pivot.left);
        const double widest = radius + view.size.margin + 2 * most_bulge * radius;
        const double spare = verges_.crossing_at(view, fitter.raycaster, *pivot.post, widest).spare;
        const double bulge = std::min((spare - (radius - view.size.margin)) / 2, most_bulge * radius);
        round_off(pivot, pivots_[index - 1].heading, pivot.heading, std::max(bulge, view.graze() / 2));
    }
    return points_;
}

bool Widener::is_pinched(const MeshView& view) {
    verges_.survey(view, fitter.raycaster, guide, view.size.margin, false);
    return verges_.is_pinched(view, fitter.raycaster);
}

}  // namespace wend::detail
