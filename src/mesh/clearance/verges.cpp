#include "mesh/clearance/verges.hpp"

namespace wend::detail {
namespace {

/// A path strays up to its reach from the guide, and a little more at the corners of an arc. It keeps as
/// much again from what lies beyond.
constexpr double band_ratio = 2.1;

/// Quanta by which a point of the outline is moved off it, to tell which side of the guide it is on.
constexpr double nudge = 16 * touch;

/// A ray that gets this part of the way to a wall has met no other first.
constexpr double most_of_the_way = 0.99;

}  // namespace

/// What lies outside a corner belongs to the stretch before it, and what lies past an end to the one there.
bool Verges::is_abreast(std::uint32_t index, VecXZ point) const {
    const Stretch& stretch = stretches_[index];
    const VecXZ seen = stretch.seen(point);
    if (std::abs(seen.z) > band_) return false;
    if (seen.x < -touch) return index == 0 && seen.x > -band_;
    return seen.x <= stretch.length + touch ||
           (seen.x < stretch.length + band_ && stretches_[index + 1].seen(point).x <= 0);
}

void Verges::add_post(const MeshView& view, std::uint32_t index, PolygonEdge side, VecXZ vertex, VecXZ solid,
                      VecXZ at) {
    const Stretch& stretch = stretches_[index];
    const VecXZ seen = stretch.seen(vertex);
    // The guide may shave a corner that it runs past.
    double aside = std::abs(seen.z) > view.graze() / 8 ? seen.z : cross(stretch.heading, solid);
    const double turn = cross(stretch.heading, stretches_[index + 1].heading);
    if (seen.x > stretch.length + touch && turn != 0) aside = -turn;
    const bool is_wall = view.is_wall(*side.edge);
    posts.push_back({at, vertex, solid, stretch.along + std::clamp(seen.x, 0.0, stretch.length),
                     aside > 0 ? 1.0 : -1.0, is_wall ? view.size.margin : 0, side.place, index, is_wall});
}

void Verges::add_juts(const MeshView& view, std::uint32_t index, PolygonEdge border) {
    const VecXZ vertex = border.edge->start();
    if (view.is_wall(*border.edge)) {
        const Few<Jut, 2> juts = juts_at(view, border);
        for (const Jut& jut : juts)
            add_post(view, index, border, vertex, (juts.end() - 1)->out - juts.begin()->in, jut.at);
    } else if (const std::optional<Jut> jut = banned_jut_at(view, border)) {
        add_post(view, index, border, vertex, jut->out - jut->in, vertex);
    }
}

void Verges::add_posts_along(const MeshView& view, std::uint32_t index, PolygonEdge wall) {
    const Stretch& stretch = stretches_[index];
    const VecXZ start = wall.edge->start();
    const VecXZ side = wall.edge->end() - start;
    VecXZ first = stretch.seen(start);
    VecXZ last = stretch.seen(wall.edge->end());
    const VecXZ origin = first;
    const double size = length(side);
    if (!clip_segment(first, last, Rect{{0, 0}, {stretch.length, 0}}.grown(band_))) return;
    const double count = std::ceil(size / std::max(band_ / 2, view.layout().cell_quanta));
    const double end = length(last - origin) / size * count;
    for (auto i = static_cast<std::int64_t>(length(first - origin) / size * count);
         static_cast<double>(i) < std::min(end, count); ++i) {
        const VecXZ at = start + side * ((static_cast<double>(i) + 0.5) / count);
        if (is_abreast(index, at)) add_post(view, index, wall, at, left_of(side) * (-1 / size), at);
    }
}

void Verges::survey_stretch(const MeshView& view, Raycaster& raycaster, std::uint32_t index,
                            bool along_walls) {
    const Stretch& stretch = stretches_[index];
    const Rect band = Rect{{0, 0}, {stretch.length, 0}}.grown(band_);
    const auto outcode = [band, stretch](VecXZ vertex) { return outcode_of(band, stretch.seen(vertex)); };
    raycaster.walls.gather(view, guide_[index].place, outcode, [&](PolygonEdge side) {
        const Edge& edge = *side.edge;
        const bool is_wall = view.is_wall(edge);
        if (view.allows(edge) || (!is_wall && !view.allows(side.place.face()))) return true;
        borders_.push_back(side);
        if (is_abreast(index, edge.start())) add_juts(view, index, side);
        if (along_walls && is_wall) add_posts_along(view, index, side);
        return !is_wall;
    });
}

void Verges::survey(const MeshView& view, Raycaster& raycaster, std::span<const Spot> guide, double reach,
                    bool along_walls) {
    guide_ = guide;
    band_ = band_ratio * reach + view.graze();
    posts.clear();
    borders_.clear();
    stretches_.clear();
    double along = 0;
    for (std::size_t i = 0; i < guide.size(); ++i) {
        const VecXZ step = guide[std::min(i + 1, guide.size() - 1)].at - guide[i].at;
        const double size = length(step);
        stretches_.push_back({guide[i].at, size > 0 ? step * (1 / size) : VecXZ{}, size, along});
        along += size;
    }
    for (std::uint32_t index = 0; index < stretches_.size(); ++index) {
        const std::size_t first = posts.size();
        stretches_[index].first_border = count_of(borders_);
        if (stretches_[index].length > 0) survey_stretch(view, raycaster, index, along_walls);
        std::ranges::sort(std::span(posts).subspan(first), {}, [](const Post& post) {
            return std::tuple(post.along, post.at.x, post.at.z, post.radius, post.solid.x, post.solid.z,
                              post.place.tile->shape.coord, post.place.polygon);
        });
    }
}

std::span<Post> Verges::posts_near(double first, double last) {
    const auto begin = std::ranges::lower_bound(posts, first - band_, {}, &Post::along);
    return {begin, std::ranges::upper_bound(begin, posts.end(), last + band_, {}, &Post::along)};
}

/// Never the last, so that the borders of each end where the next one's start.
std::span<const Verges::Stretch> Verges::stretches_near(const Post& post) const {
    std::size_t first = post.stretch;
    std::size_t end = first + 1;
    while (first > 0 && stretches_[first].along > post.along - band_) --first;
    while (end + 1 < stretches_.size() && stretches_[end].along < post.along + band_) ++end;
    return std::span(stretches_).subspan(first, end - first);
}

bool Verges::crosses_guide(const Post& post, VecXZ from, VecXZ to, const Stretch* but) const {
    return std::ranges::any_of(stretches_near(post), [&](const Stretch& stretch) {
        const VecXZ a = stretch.seen(from);
        const VecXZ b = stretch.seen(to);
        if (&stretch == but || a.z * b.z >= 0) return false;
        const double along = a.x + (b.x - a.x) * a.z / (a.z - b.z);
        return along >= 0 && along <= stretch.length;
    });
}

/// A ray from it to the guide, and along that to a corner, ends on the corner's storey.
bool Verges::is_real(const MeshView& view, Raycaster& raycaster, Post& post) const {
    if (post.proof != Post::Proof::untried) return post.proof == Post::Proof::real;
    const Stretch& stretch = stretches_[post.stretch];
    const double along = post.along - stretch.along;
    const VecXZ foot = stretch.from + stretch.heading * along;
    const Spot& corner = guide_[post.stretch + (along < stretch.length / 2 ? 0 : 1)];
    const MeshView open = view.unbanned();
    post.proof = Post::Proof::hidden;
    if (length_squared(post.vertex - foot) > 4 * nudge * nudge &&
        crosses_guide(post, post.vertex + unit(post.solid) * nudge, foot + unit(post.vertex - foot) * nudge,
                      &stretch))
        return false;
    Raycaster::Hit end = raycaster.cast_centre(open, post.place, post.vertex, foot);
    if (end.clear) end = raycaster.cast_centre(open, end.place, end.at, corner.at);
    const Layout& layout = view.layout();
    if (!end.clear || (end.place != corner.place &&
                       std::abs(end.place.height(corner.at, layout) -
                                corner.place.height(corner.at, layout)) > layout.step_height()))
        return false;
    post.proof = Post::Proof::real;
    return true;
}

/// For posts on opposite sides: whether the guide starts before the line between them, and ends beyond it.
bool Verges::is_gate(const Post& one, const Post& other) const {
    const auto before = [&](const Spot& spot) {
        return one.side * cross(one.at - other.at, spot.at - other.at);
    };
    return (std::min(one.along, other.along) > 0 || before(guide_.front()) >= 0) &&
           (std::max(one.along, other.along) < stretches_.back().along || before(guide_.back()) <= 0);
}

Verges::Crossing Verges::crossing_at(const MeshView& view, Raycaster& raycaster, const Post& post,
                                     double limit) {
    Crossing least;
    const auto note = [&](double squared, bool is_wall) {
        const double width = std::sqrt(squared);
        least.width = std::min(least.width, width);
        limit = std::min(limit, width + view.size.margin);
        least.spare = std::min(least.spare, width - view.size.margin * (int{post.is_wall} + int{is_wall}));
    };
    for (Post& other : posts_near(post.along, post.along)) {
        const double squared = length_squared(other.at - post.at);
        if (other.side != post.side && squared < limit * limit && is_gate(post, other) &&
            is_real(view, raycaster, other))
            note(squared, other.is_wall);
    }
    const std::span<const PolygonEdge> borders(borders_.data() + stretches_[post.stretch].first_border,
                                               borders_.data() + stretches_[post.stretch + 1].first_border);
    for (const PolygonEdge border : borders) {
        const VecXZ start = border.edge->start();
        const VecXZ side = border.edge->end() - start;
        const double inward = cross(side, post.vertex - start);
        const double along = dot(side, post.at - start);
        const double size = length_squared(side);
        if (inward <= 0 || along <= 0 || along >= size || inward * inward >= limit * limit * size) continue;
        const VecXZ foot = start + side * (along / size);
        const VecXZ beyond = foot - left_of(unit(side)) * nudge;
        if (!crosses_guide(post, post.vertex + unit(post.solid) * nudge, beyond)) continue;
        const bool is_wall = view.is_wall(*border.edge);
        const Raycaster::Hit end =
            raycaster.cast_centre(is_wall ? view.unbanned() : view, post.place, post.vertex, beyond);
        if (end.clear || end.fraction < most_of_the_way) continue;
        if (!is_wall) note(length_squared(foot - post.at), false);
        for (const WallPiece& piece : is_wall ? pieces_of(view, border) : Few<WallPiece, 3>())
            note(length_squared(piece.nearest(post.at) - post.at), true);
    }
    return least;
}

bool Verges::is_pinched(const MeshView& view, Raycaster& raycaster) {
    return std::ranges::any_of(posts, [&](Post& post) {
        return crossing_at(view, raycaster, post, 2 * view.size.margin).spare < -2 * view.graze() &&
               is_real(view, raycaster, post);
    });
}

}  // namespace wend::detail
