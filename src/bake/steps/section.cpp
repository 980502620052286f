#include "bake/steps/section.hpp"

namespace wend::detail {
namespace {

/// Cells. A narrower crack is rounding error.
constexpr float hairline = 1.0F / 1024;
/// Cells inside an edge at which what covers it is looked for.
constexpr float inset = 1.0F / 256;
/// Metres. Ground that breaks by less is one tread.
constexpr float tread_slack = 0.02F;

float least(Float4 four) { return std::min(std::min(four[0], four[1]), std::min(four[2], four[3])); }
Float4 all(double value) { return splat(static_cast<float>(value)); }
Int4 within(Float4 value, Float4 low, Float4 high) { return (low < value) & (value < high); }

}  // namespace

/// Follows the highest surface that is no more than a step above the edge. What is level with the edge, or
/// rises straight from it, need not be a whole tread: it has edges of its own, which look back down.
class Section::Walk {
public:
    Walk(const Frame& frame, std::span<const Line> lines) : frame_(frame), lines_(lines) {}

    /// If the ground goes straight on, as it does across a seam, and no lower.
    [[nodiscard]] std::optional<Foothold> step_on_the_level() const {
        float next = 0;
        const Line* const top = top_at(hairline, next);
        if (top == nullptr || !top->tag.is_walkable() || top->y_at(hairline) < -tread_slack)
            return std::nullopt;
        return Foothold{Foothold::Kind::step, 0, top->y_at(hairline), top->tag.facet()};
    }

    Foothold run() {
        float next = 0;
        while (next + hairline < longest_) {
            const float out = next + hairline;
            const Line* const top = top_at(out, next);
            const bool goes_on = follow(top, out, next);
            if (!in_reach_) continue;
            if (out - ground_end_ >= frame_.crack) break;
            ground_end_ = next;
            leads_on_ = !top->tag.is(Tag::standable) && standable_ > 0;
            if (!top->tag.is(Tag::standable)) continue;
            if (top->tag.is_blocked()) return {Foothold::Kind::ledge};
            if (!goes_on)
                landing_ = {Foothold::Kind::step, out == hairline ? 0.0F : out, top->y_at(out),
                            top->tag.facet()};
            if (makes_a_tread(top->y_at(out), out, next)) return landing_;
        }
        return without_a_tread();
    }

private:
    /// Moves on to the next surface, or to none. Gives whether it continues the last.
    bool follow(const Line* top, float out, float next) {
        const float y = top == nullptr ? -open_sky : top->y_at(out);
        const bool standable = top != nullptr && top->tag.is(Tag::standable);
        const bool goes_on = standable && std::abs(y - last_y_) <= tread_slack;
        last_y_ = standable ? top->y_at(next) : open_sky;
        // Blocked ground at the bottom of a crack is not trodden on.
        const bool shunned = standable && y < -level_slack && top->tag.is_blocked();
        in_reach_ = (goes_on ? in_reach_ : y >= -frame_.climb) && !shunned;
        leads_on_ = leads_on_ || (!in_reach_ && y >= ledge_y_ - frame_.climb);
        return goes_on;
    }

    /// Such ground must be a whole tread, or a rail would hide the ledge beside it.
    [[nodiscard]] bool is_up_across_a_gap() const { return landing_.gap > 0 && landing_.rise > tread_slack; }

    /// For walkable ground from `out` to `next`. If not, it is counted among the shallow ledges.
    bool makes_a_tread(float y, float out, float next) {
        if ((y >= -tread_slack && !is_up_across_a_gap()) || next - landing_.gap >= frame_.tread) return true;
        // The bars of a grating make a tread between them.
        if (y > bars_.rise + tread_slack || standable_ == 0) bars_ = landing_;
        if (y >= bars_.rise - tread_slack && next - bars_.gap >= frame_.tread) return true;
        standable_ += next - out;
        ledge_y_ = last_y_;
        return false;
    }

    [[nodiscard]] Foothold without_a_tread() const {
        if (standable_ == 0) return {Foothold::Kind::ledge};
        // Cobbles and gratings have none, but neither do they lead far down.
        if (3 * standable_ >= longest_ && ground_end_ >= longest_ - frame_.tread) return landing_;
        if (is_up_across_a_gap()) return {Foothold::Kind::ledge};
        if (leads_on_) return {.kind = Foothold::Kind::shallow, .rise = landing_.rise};
        return {.kind = Foothold::Kind::trim, .rise = landing_.rise, .facet = landing_.facet};
    }

    /// `next` is where that may change.
    const Line* top_at(float out, float& next) const {
        const Line* top = nullptr;
        float highest = -open_sky;
        next = longest_;
        for (const Line& line : lines_) {
            const float y = line.y_at(out);
            const float rank = y + (line.tag.is_blocked() ? level_slack : 0.0F);
            const bool higher = (unsigned{line.start <= out} & unsigned{line.end > out} &
                                 unsigned{y <= frame_.climb} & unsigned{rank > highest}) != 0;
            next = std::min(next, line.start > out ? line.start : next);
            top = higher ? &line : top;
            highest = higher ? rank : highest;
        }
        if (top == nullptr) return top;
        next = std::min(next, top->end);
        if (top->tag.is(Tag::standable)) return top;
        // A steep face can sink into other ground, or out of reach.
        const auto meets = [&](float y, float grade) {
            if (y < highest && grade > top->grade)
                next = std::min(next, out + (highest - y) / (grade - top->grade));
        };
        meets(-frame_.climb, 0);
        for (const Line& line : lines_) {
            if (line.start <= out && line.end > out) meets(line.y_at(out), line.grade);
        }
        return top;
    }

    const Frame& frame_;
    float longest_ = static_cast<float>(frame_.longest_step);
    std::span<const Line> lines_;
    float last_y_ = open_sky;   ///< Where the last surface ended, if it was standable.
    bool in_reach_ = false;     ///< It is within a step of the edge.
    float ground_end_ = 0;      ///< Of the last surface within a step of the edge, or the edge itself.
    float standable_ = 0;       ///< Cells of shallow ledges so far.
    float ledge_y_ = open_sky;  ///< The height of the last of those.
    bool leads_on_ = false;     ///< There is a way on down from it.
    Foothold landing_;
    Foothold bars_;  ///< The first of the highest ledges.
};

void Section::gather(const OpenEdge& edge, Tag own, double first, double last) {
    edge_ = edge;
    own_ = own;
    first_ = first;
    last_ = last;
    count_ = 0;
    take_in(false);
}

/// Brings facets into an edge's frame.
class Section::Projector {
public:
    Projector(const OpenEdge& edge, std::span<const Facet> facets)
        : facets_(facets.data()),
          origin_(Local::at(plan(edge.from), edge.height(0)).lanes()),
          heading_x_(all(edge.heading.x)),
          heading_z_(all(edge.heading.z)),
          grade_(all(edge.grade)) {}

    /// `number` gives the facet for each lane.
    template <class Number>
    Triangles operator()(Number number) const {
        const std::array four{facets_ + number(0), facets_ + number(1), facets_ + number(2),
                              facets_ + number(3)};
        const auto corners = [&](int corner) {
            const auto lane = [&](int i) {
                return std::bit_cast<Int4>(four[i]->corners[corner].lanes() - origin_);
            };
            const auto [x, y, z, unused] =
                std::bit_cast<std::array<Float4, lanes>>(transpose(lane(0), lane(1), lane(2), lane(3)));
            const Float4 along = x * heading_x_ + z * heading_z_;
            return Corners{along, y - grade_ * along, z * heading_x_ - x * heading_z_};
        };
        const auto tag = [&](int i) { return static_cast<std::int32_t>(four[i]->tag.word); };
        return {{corners(0), corners(1), corners(2)}, Int4{tag(0), tag(1), tag(2), tag(3)}};
    }

private:
    const Facet* facets_;
    Float4 origin_;
    Float4 heading_x_;
    Float4 heading_z_;
    Float4 grade_;
};

/// Round the stretch, from a tread inside it to the longest step beyond.
Extent Section::surroundings(float below, float above) const {
    const auto at = [&](double along) { return Local::at(edge_.at(along), edge_.height(along)).lanes(); };
    const Float4 outward = Local::at(left_of(edge_.heading) * -1, 0).lanes();
    const auto [start, end] = std::pair(at(first_), at(last_));
    const auto [inside, beyond] = std::pair(outward * all(-frame_.tread), outward * all(frame_.longest_step));
    return {min(start, end) + min(inside, beyond) - Float4{0, below, 0, 0},
            max(start, end) + max(inside, beyond) + Float4{0, above, 0, 0}};
}

void Section::take_in(bool steep) {
    has_steep_ = steep;
    const std::span<const std::uint32_t> near =
        steep ? finder_.steep(surroundings(frame_.climb, frame_.climb))
              : finder_.standable(surroundings(2 * frame_.climb + level_slack, frame_.cover_height));
    if (near.empty()) return;
    const Projector project(edge_, steep ? facets_.others() : facets_.standable());
    const std::uint32_t last = count_of(near) - 1;
    grow_to(kept_, near.size() + lanes);
    grow_to(triangles_, count_ + near.size() / lanes + 1);
    std::uint32_t* end = kept_.data();
    for (std::uint32_t first = 0; first <= last; first += lanes) {
        const Triangles four =
            project([&](std::uint32_t lane) { return near[std::min(first + lane, last)]; });
        const auto [nearest, farthest] = std::pair(four.least(&Corners::out), four.most(&Corners::out));
        const Int4 beside = (four.most(&Corners::along) > all(first_)) &
                            (four.least(&Corners::along) < all(last_)) & ~(four.tags == splat(own_.word)) &
                            (counting_from(first) <= splat(last));
        const Int4 covers = (nearest < all(frame_.tread)) & (farthest > all(-frame_.tread)) &
                            (four.most(&Corners::y) > splat(level_slack));
        const Int4 ahead = (farthest > splat(hairline)) & (nearest < all(frame_.longest_step)) &
                           (four.least(&Corners::y) <= splat(frame_.climb));
        end = list_lanes(beside & (covers | ahead), first, end);
    }
    const auto kept = static_cast<std::uint32_t>(end - kept_.data());
    for (std::uint32_t first = 0; first < kept; first += lanes) {
        Triangles& four = triangles_[count_++];
        four = project([&](std::uint32_t lane) { return near[kept_[std::min(first + lane, kept - 1)]]; });
        for (Corners& corner : four.corners)
            corner.along = select(counting_from(first) < splat(kept), corner.along, splat(-open_sky));
    }
}

bool Section::has_higher_ground() const {
    return std::ranges::any_of(triangles(), [&](const Triangles& four) {
        const auto is_higher = [&](int i) {
            return (four.corners[i].y > splat(level_slack)) & (four.corners[i].y <= splat(frame_.climb));
        };
        return any(four.are(Tag::standable) & (is_higher(0) | is_higher(1) | is_higher(2)));
    });
}

double Section::next_ground(double along) const {
    Float4 next = splat(open_sky);
    for (const Triangles& four : triangles()) {
        const Int4 ahead = four.are(Tag::standable) & four.are(Tag::area_bits) &
                           (four.most(&Corners::out) > splat(2 * inset));
        for (const auto& [x, y, z] : four.corners) {
            const Int4 touches =
                (x > all(along)) & (abs(z) < all(frame_.crack)) & (abs(y) <= splat(frame_.climb));
            next = min(next, select(touches & ahead, x, splat(open_sky)));
        }
    }
    return least(next);
}

/// It changes only by a triangle's corner, where a side enters or leaves what is looked at, or where their
/// heights part.
double Section::next_change(double along) const {
    const Float4 here = all(along);
    const Float4 farthest = all(frame_.longest_step);
    Float4 next = splat(open_sky);
    const auto include = [&](Int4 counts, Float4 place) {
        next = min(next, select(counts, place, splat(open_sky)));
    };
    for (const Triangles& four : triangles()) {
        const Int4 slopes = four.most(&Corners::y) - four.least(&Corners::y) > splat(level_slack);
        include(slopes & (four.most(&Corners::along) > here), max(four.least(&Corners::along), here));
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Corners& from = four.corners[corner];
            const Corners& to = four.corners[next_corner(corner)];
            include(within(from.out, splat(-2 * inset), farthest) & (from.along > here), from.along);
            const Float4 slant =
                (to.along - from.along) / select(to.out == from.out, splat(1.0F), to.out - from.out);
            for (const Float4 out : {splat(inset), farthest}) {
                const Float4 place = from.along + slant * (out - from.out);
                include(((from.out > out) ^ (to.out > out)) & (place > here), place);
            }
        }
    }
    return least(next);
}

/// The lines of four triangles, in the lanes that are `there`.
struct Section::Lines {
    Lines(const Triangles& four, Float4 here, Int4 first_crosses, Int4 last_crosses) {
        const auto crossing = [&](Int4 from_first, const Corners& otherwise, const Corners& to) {
            const auto from = [&](Float4 Corners::* axis) {
                return select(from_first, four.corners[0].*axis, otherwise.*axis);
            };
            const Float4 span =
                select(first_crosses | last_crosses, from(&Corners::along) - to.along, splat(1.0F));
            const Float4 part = select(first_crosses | last_crosses, here - to.along, splat(0.0F)) / span;
            return std::pair(to.out + (from(&Corners::out) - to.out) * part,
                             to.y + (from(&Corners::y) - to.y) * part);
        };
        const auto [one_out, one_y] = crossing(first_crosses, four.corners[2], four.corners[1]);
        const auto [other_out, other_y] = crossing(last_crosses, four.corners[1], four.corners[2]);
        start = min(one_out, other_out);
        end = max(one_out, other_out);
        there = (first_crosses | last_crosses) & (start < end);
        grade = (one_y - other_y) / select(there, one_out - other_out, splat(1.0F));
        start_y = select(one_out < other_out, one_y, other_y);
        end_y = select(one_out < other_out, other_y, one_y);
    }

    [[nodiscard]] Float4 y_at(Float4 out) const { return start_y + grade * (out - start); }

    Int4 there;
    Float4 start;
    Float4 end;
    Float4 start_y;
    Float4 end_y;
    Float4 grade;
};

/// Adds the lines of the triangles from some on. False if the edge is covered there, by a step or by more
/// than a rail, or is down a narrow slot.
bool Section::cut(double along, std::size_t first) {
    const Float4 here = all(along);
    const Float4 inside = all(-frame_.tread);
    const auto [level, climb, height] =
        std::array{splat(level_slack), splat(frame_.climb), splat(frame_.cover_height)};
    Int4 over_edge = splat(0);
    Int4 over_tread = splat(0);
    Int4 near_side = splat(0);  // With the other, of a slot that this is the bottom of.
    Int4 far_side = splat(0);
    Int4 in_reach = splat(0);
    grow_to(lines_, count_ * lanes + 1);
    for (const Triangles& four : triangles().subspan(first)) {
        const auto before = [&](int corner) { return four.corners[corner].along <= here; };
        if (!any((before(0) ^ before(1)) | (before(0) ^ before(2)))) continue;
        const Lines lines(four, here, before(0) ^ before(1), before(0) ^ before(2));
        const Int4 there = lines.there & (lines.end > inside) & (lines.start < all(frame_.longest_step));
        const Int4 ground = there & four.are(Tag::standable);
        const Int4 behind = ground & (lines.start < splat(-inset));
        const Float4 edge_y = lines.y_at(splat(-inset));
        const Int4 at_edge = behind & (lines.end > splat(-inset)) & within(edge_y, level, height);
        if (const unsigned low = bits(at_edge & (edge_y <= climb)); low != 0) {
            cover_ = Tag{static_cast<std::uint32_t>(four.tags[std::countr_zero(low)])}.facet();
            return false;
        }
        const Int4 ahead = there & (lines.end > splat(hairline));
        over_edge = over_edge | at_edge;
        over_tread =
            over_tread | (behind & (lines.start < inside) & within(lines.y_at(inside), level, height));
        near_side = near_side | (behind & (lines.end <= splat(0.0F)) & within(lines.end_y, level, climb));
        far_side = far_side | (ground & (lines.start < all(frame_.tread)) & (lines.end > splat(0.0F)) &
                               (lines.start_y > climb));
        in_reach = in_reach | (ground & ahead & (splat(-frame_.climb) <= max(lines.start_y, lines.end_y)) &
                               (min(lines.start_y, lines.end_y) <= climb));
        for_each_bit(bits(ahead), [&](int lane) {
            lines_[line_count_++] = {lines.start[lane],
                                     lines.end[lane],
                                     lines.start_y[lane],
                                     lines.grade[lane],
                                     {static_cast<std::uint32_t>(four.tags[lane])}};
        });
    }
    in_reach_ = any(in_reach);
    return !(any(over_edge) && any(over_tread)) && !(any(near_side) && any(far_side));
}

float Section::low_rise_at(const OpenEdge& edge, double along) {
    edge_ = edge;
    first_ = along - hairline;
    last_ = along + hairline;
    count_ = line_count_ = 0;
    take_in(true);
    cut(along, 0);
    const std::span<Line> lines(lines_.data(), line_count_);
    std::ranges::sort(lines, {}, [](const Line& line) {
        return std::tuple(line.start, line.end, line.start_y, line.grade);
    });
    float reach = 0;
    for (const Line& line : lines) {
        const float y = line.y_at(reach);
        if (line.start <= reach + frame_.tread / 2 && line.grade > 0 &&
            line.y_at(std::max(line.start, 0.0F)) >= -tread_slack)
            reach = std::max(reach, std::min(line.end, reach + (frame_.climb - y) / line.grade));
    }
    return reach;
}

Foothold Section::cross_at(double along) {
    const auto lines = [&] { return std::span(lines_.data(), line_count_); };
    line_count_ = 0;
    cover_ = none;
    if (!cut(along, 0)) return {.facet = cover_};
    if (!in_reach_) return {Foothold::Kind::ledge};
    if (!has_steep_) {
        if (const std::optional<Foothold> level = Walk(frame_, lines()).step_on_the_level()) return *level;
        const std::size_t standable = count_;
        take_in(true);
        cut(along, standable);
    }
    return Walk(frame_, lines()).run();
}

}  // namespace wend::detail
