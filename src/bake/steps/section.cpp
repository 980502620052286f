#include "bake/steps/section.hpp"

namespace wend::detail {
namespace {

/// Cells. A narrower crack is rounding error.
constexpr double hairline = 1.0 / 1024;
/// Cells inside an edge at which what covers it is looked for.
constexpr float inset = 1.0F / 256;
/// Metres. Ground that breaks by less is one tread.
constexpr double tread_slack = 0.02;

/// Each corner's lane holds the next corner's.
Float4 turned(Float4 corners) {
    const auto words = std::bit_cast<Int4>(corners);
    return std::bit_cast<Float4>(shuffle<1, 2, 0, 1>(words, words));
}

float least(Float4 corners) { return min(min(corners, turned(corners)), turned(turned(corners)))[0]; }

}  // namespace

/// Follows the highest standable surface that is no more than a step above the edge. Only going down needs a
/// whole tread: whatever is level with the edge or above it has edges of its own, which look back down.
class Section::Walk {
public:
    Walk(const Section& section, double along) : section_(section), frame_(section.frame_), along_(along) {}

    Foothold run() {
        double last_y = infinity;  // Where the last surface ended.
        bool in_reach = false;
        for (double out = hairline, next = 0; out < frame_.longest_step; out = next + hairline) {
            const Line* top = top_at(out, next);
            const double y = top == nullptr ? -infinity : top->y_at(out);
            const bool goes_on = std::abs(y - last_y) <= tread_slack;
            last_y = top == nullptr ? infinity : top->y_at(next);
            in_reach = goes_on ? in_reach : y >= -frame_.climb;
            if (!in_reach) {
                leads_on_ = leads_on_ || y >= ledge_y_ - frame_.climb;
                continue;
            }
            if (!can_cross(out)) return failure();
            if (top->tag.is_blocked()) return {Foothold::Kind::ledge};
            if (!goes_on) land(out, y);
            if (y >= -tread_slack || next - landing_.gap >= frame_.tread) return landing_;
            standable_ += next - out;
            ledge_end_ = next;
            ledge_y_ = last_y;
            leads_on_ = false;
        }
        // Cobbles and gratings have no tread, but neither do they lead far down.
        return 3 * standable_ >= frame_.longest_step && !leads_on_ ? landing_ : failure();
    }

private:
    /// `next` is where that may change.
    const Line* top_at(double out, double& next) const {
        const Line* top = nullptr;
        double highest = -infinity;
        next = frame_.longest_step;
        for (const Line& line : section_.lines_) {
            if (line.start > out) next = std::min(next, line.start);
            if (line.start > out || line.end <= out) continue;
            const double y = line.y_at(out);
            const double rank = y + (line.tag.is_blocked() ? level_slack : 0);
            if (y > frame_.climb || rank <= highest) continue;
            top = &line;
            highest = rank;
        }
        if (top != nullptr) next = std::min(next, top->end);
        return top;
    }

    /// Whether what lies since the last ledge is a crack, or a low bank.
    bool can_cross(double out) {
        const double width = out - ledge_end_;
        const int parts = width < frame_.crack ? 0 : floor_to_int(2 * width / frame_.crack);
        const float y = section_.edge_.height(along_);
        const Levels step{y - frame_.climb, y + frame_.climb};
        for (int part = 1; part < parts; ++part) {
            const VecXZ at = section_.edge_.at(along_, ledge_end_ + width * part / parts);
            bool found = false;
            section_.finder_.for_each_steep({at, at}, step, [&](const Facet& facet) {
                found = found || (facet.covers(at) && step.holds(static_cast<float>(facet.plane_at(at))));
            });
            if (!found) return false;
        }
        return true;
    }

    void land(double out, double y) {
        landing_ = {Foothold::Kind::step, out == hairline ? 0.0F : static_cast<float>(out),
                    static_cast<float>(y)};
    }

    [[nodiscard]] Foothold failure() const {
        if (standable_ == 0) return {Foothold::Kind::ledge};
        return {leads_on_ ? Foothold::Kind::shallow : Foothold::Kind::unseen};
    }

    const Section& section_;
    const Frame& frame_;
    double along_;
    double standable_ = 0;       ///< Cells of shallow ledges so far.
    double ledge_end_ = 0;       ///< Of the last of those, or the edge itself.
    double ledge_y_ = infinity;  ///< Its height.
    bool leads_on_ = false;      ///< There is ground a step below it, which is too far below the edge.
    Foothold landing_;
};

void Section::gather(const OpenEdge& edge, Tag own, double first, double last) {
    edge_ = edge;
    triangles_.clear();
    Rect near;
    for (const double along : {first, last}) {
        near.include(edge.at(along, -inset));
        near.include(edge.at(along, frame_.longest_step));
    }
    const auto [low, high] = std::minmax({edge.height(first), edge.height(last)});
    const auto all = [](double value) { return splat(static_cast<float>(value)); };
    const Float4 origin = Local{static_cast<float>(edge.from.x), edge.height(0), static_cast<float>(edge.from.z)}.lanes();
    const auto add = [&, heading_x = all(edge.heading.x), heading_z = all(edge.heading.z), grade = all(edge.grade),
                      start = all(first), end = all(last), farthest = all(frame_.longest_step),
                      climb = splat(frame_.climb)](const Facet& facet) {
        const auto corner = [&](int i) { return std::bit_cast<Int4>(facet.corners[i].lanes() - origin); };
        const auto [x, y, z, unused] = std::bit_cast<std::array<Float4, lanes>>(transpose(corner(0), corner(1), corner(2), corner(0)));
        const Float4 along = x * heading_x + z * heading_z;
        const Triangle triangle{along, y - grade * along, z * heading_x - x * heading_z, facet.tag};
        const auto some = [](Int4 holds) { return static_cast<unsigned>(any(holds)); };
        const unsigned beside = some(along > start) & some(along < end) & unsigned{facet.tag.facet() != own.facet()};
        const unsigned covers = some(triangle.out < splat(-inset)) & some(triangle.out > splat(-inset)) &
                                some(triangle.y > splat(level_slack));
        const unsigned ahead = some(triangle.out > all(hairline)) & some(triangle.out < farthest) & some(triangle.y <= climb);
        if ((beside & (covers | ahead)) != 0) triangles_.push_back(triangle);
    };
    finder_.for_each_standable(near, {low - 2 * frame_.climb - level_slack, high + frame_.height}, add);
}

/// It changes only by a triangle's corner, where a side crosses the edge, or where their heights part.
double Section::next_change(double along) const {
    const Float4 here = splat(static_cast<float>(along));
    Float4 next = splat(open_sky);
    const auto include = [&](Int4 counts, Float4 place) { next = min(next, select(counts & (place > here), place, next)); };
    for (const auto& [x, y, z, tag] : triangles_) {
        if (!any(x > here)) continue;
        if (any(abs(y - turned(y)) > splat(level_slack))) next = min(next, max(x, here));
        include((z > splat(-2 * inset)) & (z < splat(static_cast<float>(frame_.longest_step))), x);
        const Int4 crosses = (z > splat(inset)) ^ (turned(z) > splat(inset));
        include(crosses, x + (turned(x) - x) * (splat(inset) - z) / select(crosses, turned(z) - z, splat(1.0F)));
    }
    return least(next);
}

/// False if the edge is covered there.
bool Section::cut(double along) {
    const Float4 here = splat(static_cast<float>(along));
    lines_.clear();
    for (const auto& [x, y, z, tag] : triangles_) {
        const Int4 crosses = (x <= here) ^ (turned(x) <= here);
        const unsigned sides = bits(crosses) & 7U;
        if (sides == 0) continue;
        const Float4 part = (here - x) / select(crosses, turned(x) - x, splat(1.0F));
        const auto outs = std::bit_cast<std::array<float, lanes>>(z + (turned(z) - z) * part);
        const auto heights = std::bit_cast<std::array<float, lanes>>(y + (turned(y) - y) * part);
        const unsigned one = 1 - (sides & 1U);
        const unsigned other = 1 + (sides >> 2U);
        const unsigned near = outs[one] < outs[other] ? one : other;
        const unsigned far = one + other - near;
        if (outs[far] <= std::max(outs[near], -inset) || outs[near] >= frame_.longest_step) continue;
        const Line line{outs[near], outs[far], heights[near], (heights[far] - heights[near]) / (outs[far] - outs[near]), tag};
        if (line.start < -inset && Levels{level_slack, frame_.height}.holds(static_cast<float>(line.y_at(-inset))))
            return false;
        lines_.push_back(line);
    }
    return true;
}

Foothold Section::cross_at(double along) {
    if (!cut(along)) return {};
    return lines_.empty() ? Foothold{Foothold::Kind::ledge} : Walk(*this, along).run();
}

}  // namespace wend::detail
