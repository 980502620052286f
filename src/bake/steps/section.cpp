#include "bake/steps/section.hpp"

namespace wend::detail {
namespace {

/// Cells. A narrower crack is rounding error.
constexpr float hairline = 1.0F / 1024;
/// Cells inside an edge at which what covers it is looked for.
constexpr float inset = 1.0F / 256;
/// Metres. Ground that breaks by less is one tread.
constexpr float tread_slack = 0.02F;

float least(Float4 corners) { return min(min(corners, turned(corners)), turned(turned(corners)))[0]; }

}  // namespace

/// Follows the highest surface that is no more than a step above the edge. Only going down needs a whole
/// tread: whatever is level with the edge or above it has edges of its own, which look back down.
class Section::Walk {
public:
    Walk(const Frame& frame, std::span<const Line> lines) : frame_(frame), lines_(lines) {}

    Foothold run() {
        float last_y = open_sky;  // Where the last surface ended, if it was standable.
        bool in_reach = false;
        for (float out = hairline, next = 0; out < longest_; out = next + hairline) {
            const Line* top = top_at(out, next);
            const float y = top == nullptr ? -open_sky : top->y_at(out);
            const bool standable = top != nullptr && top->tag.is(Tag::standable);
            const bool goes_on = standable && std::abs(y - last_y) <= tread_slack;
            last_y = standable ? top->y_at(next) : open_sky;
            // Blocked ground at the bottom of a crack is not trodden on.
            in_reach = (goes_on ? in_reach : y >= -frame_.climb) &&
                       !(standable && y < -level_slack && top->tag.is_blocked());
            if (!in_reach) {
                leads_on_ = leads_on_ || y >= ledge_y_ - frame_.climb;
                continue;
            }
            if (out - ground_end_ >= frame_.crack) break;
            ground_end_ = next;
            leads_on_ = !standable && standable_ > 0;
            if (!standable) continue;
            if (top->tag.is_blocked()) return {Foothold::Kind::ledge};
            if (!goes_on) land(out, y);
            if (y >= -tread_slack || next - landing_.gap >= frame_.tread) return landing_;
            // The bars of a grating make a tread between them.
            if (y > bars_.rise + tread_slack || standable_ == 0) bars_ = landing_;
            if (y >= bars_.rise - tread_slack && next - bars_.gap >= frame_.tread) return landing_;
            standable_ += next - out;
            ledge_y_ = last_y;
        }
        if (standable_ == 0) return {Foothold::Kind::ledge};
        // Cobbles and gratings have no tread, but neither do they lead far down.
        if (3 * standable_ >= longest_ && ground_end_ >= longest_ - frame_.tread) return landing_;
        return {leads_on_ ? Foothold::Kind::shallow : Foothold::Kind::trim};
    }

private:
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

    void land(float out, float y) { landing_ = {Foothold::Kind::step, out == hairline ? 0.0F : out, y}; }

    const Frame& frame_;
    float longest_ = static_cast<float>(frame_.longest_step);
    std::span<const Line> lines_;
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

void Section::take_in(bool steep) {
    const OpenEdge& edge = edge_;
    has_steep_ = steep;
    Rect near;
    for (const double along : {first_, last_}) {
        near.include(edge.at(along, -frame_.tread));
        near.include(edge.at(along, frame_.longest_step));
    }
    const auto [low, high] = std::minmax({edge.height(first_), edge.height(last_)});
    const auto all = [](double value) { return splat(static_cast<float>(value)); };
    const Float4 origin = Local::at(plan(edge.from), edge.height(0)).lanes();
    const auto add = [&, heading_x = all(edge.heading.x), heading_z = all(edge.heading.z),
                      grade = all(edge.grade), start = all(first_), end = all(last_),
                      farthest = all(frame_.longest_step), climb = splat(frame_.climb),
                      inside = all(-frame_.tread)](const Facet& facet) {
        const auto corner = [&](int i) { return std::bit_cast<Int4>(facet.corners[i].lanes() - origin); };
        const auto [x, y, z, unused] =
            std::bit_cast<std::array<Float4, lanes>>(transpose(corner(0), corner(1), corner(2), corner(0)));
        const Float4 along = x * heading_x + z * heading_z;
        const Triangle triangle{along, y - grade * along, z * heading_x - x * heading_z, facet.tag};
        const auto some = [](Int4 holds) { return static_cast<unsigned>(any(holds)); };
        const unsigned beside =
            some(along > start) & some(along < end) & unsigned{facet.tag.word != own_.word};
        const unsigned covers = some(triangle.out < all(frame_.tread)) & some(triangle.out > inside) &
                                some(triangle.y > splat(level_slack));
        const unsigned ahead =
            some(triangle.out > all(hairline)) & some(triangle.out < farthest) & some(triangle.y <= climb);
        if (count_ == triangles_.size()) triangles_.resize(2 * count_ + 64);
        triangles_[count_] = triangle;
        count_ += beside & (covers | ahead);
    };
    if (steep) {
        finder_.for_each_steep(near, {low - frame_.climb, high + frame_.climb}, add);
    } else {
        finder_.for_each_standable(near, {low - 2 * frame_.climb - level_slack, high + frame_.height}, add);
    }
}

bool Section::has_higher_ground() const {
    return std::ranges::any_of(triangles(), [&](const Triangle& triangle) {
        return triangle.tag.is(Tag::standable) &&
               any((triangle.y > splat(level_slack)) & (triangle.y <= splat(frame_.climb)));
    });
}

double Section::next_ground(double along) const {
    const Float4 here = splat(static_cast<float>(along));
    const Float4 near = splat(static_cast<float>(frame_.crack));
    Float4 next = splat(open_sky);
    for (const auto& [x, y, z, tag] : triangles()) {
        const Int4 touches = (x > here) & (abs(z) < near) & (abs(y) <= splat(frame_.climb));
        next = min(next, select(touches & splat(-int{tag.is_walkable()} & -int{any(z > splat(2 * inset))}), x,
                                next));
    }
    return least(next);
}

/// It changes only by a triangle's corner, where a side enters or leaves what is looked at, or where their
/// heights part.
double Section::next_change(double along) const {
    const Float4 here = splat(static_cast<float>(along));
    const Float4 farthest = splat(static_cast<float>(frame_.longest_step));
    Float4 next = splat(open_sky);
    const auto include = [&](Int4 counts, Float4 place) {
        next = min(next, select(counts & (place > here), place, next));
    };
    for (const auto& [x, y, z, tag] : triangles()) {
        if (!any(x > here)) continue;
        if (any(abs(y - turned(y)) > splat(level_slack))) next = min(next, max(x, here));
        include((z > splat(-2 * inset)) & (z < farthest), x);
        for (const Float4 out : {splat(inset), farthest}) {
            const Int4 crosses = (z > out) ^ (turned(z) > out);
            include(crosses, x + (turned(x) - x) * (out - z) / select(crosses, turned(z) - z, splat(1.0F)));
        }
    }
    return least(next);
}

/// Adds the lines of the triangles from one on. False if the edge is covered there, by a step or by more
/// than a rail, or is down a narrow slot.
bool Section::cut(double along, std::size_t first) {
    const Float4 here = splat(static_cast<float>(along));
    const auto inside = static_cast<float>(-frame_.tread);
    bool over_edge = false;
    bool over_tread = false;
    bool near_side = false;  // With the other, of a slot that this is the bottom of.
    bool far_side = false;
    grow_to(lines_, triangles_.size());
    for (const auto& [x, y, z, tag] : triangles().subspan(first)) {
        const Int4 before = x <= here;
        if (bits(before) - 1 >= 14) continue;  // All of its corners or none.
        const Int4 crosses = before ^ (turned(x) <= here);
        const unsigned sides = bits(crosses) & 7U;
        const Float4 part = (here - x) / select(crosses, turned(x) - x, splat(1.0F));
        const auto outs = std::bit_cast<std::array<float, lanes>>(z + (turned(z) - z) * part);
        const unsigned one = 1 - (sides & 1U);
        const unsigned other = 1 + (sides >> 2U);
        const auto [start, end] =
            std::pair(std::min(outs[one], outs[other]), std::max(outs[one], outs[other]));
        if (std::min(end - std::max(start, inside), static_cast<float>(frame_.longest_step) - start) <= 0)
            continue;
        const auto heights = std::bit_cast<std::array<float, lanes>>(y + (turned(y) - y) * part);
        const float grade = (heights[one] - heights[other]) / (outs[one] - outs[other]);
        const Line line{start, end, heights[one] + grade * (start - outs[one]), grade, tag};
        if (start < -inset && tag.is(Tag::standable)) {
            const Levels over{level_slack, frame_.height};
            const bool at_edge = end > -inset && over.holds(line.y_at(-inset));
            over_edge = over_edge || at_edge;
            near_side = near_side || (end <= 0 && Levels{level_slack, frame_.climb}.holds(line.y_at(end)));
            over_tread = over_tread || (start < inside && over.holds(line.y_at(inside)));
            if (at_edge && line.y_at(-inset) <= frame_.climb) return false;
        }
        far_side =
            far_side || (start < -inside && end > 0 && line.start_y > frame_.climb && tag.is(Tag::standable));
        lines_[line_count_] = line;
        line_count_ += end > hairline ? 1 : 0;
    }
    return !(over_edge && over_tread) && !(near_side && far_side);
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
    if (!cut(along, 0)) return {};
    bool in_reach = false;
    for (const Line& line : lines()) {
        const auto [low, high] = std::minmax({line.start_y, line.y_at(line.end)});
        in_reach |= (unsigned{high >= -frame_.climb} & unsigned{low <= frame_.climb} &
                     unsigned{line.tag.is(Tag::standable)}) != 0;
    }
    if (!in_reach) return {Foothold::Kind::ledge};
    const Foothold found = Walk(frame_, lines()).run();
    if (has_steep_ || (found.kind == Foothold::Kind::step && found.gap == 0 && found.rise >= -tread_slack))
        return found;
    const std::size_t standable = count_;
    take_in(true);
    if (count_ == standable) return found;
    cut(along, standable);
    return Walk(frame_, lines()).run();
}

}  // namespace wend::detail
