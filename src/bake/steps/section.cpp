#include "bake/steps/section.hpp"

namespace wend::detail {
namespace {

/// Cells. A narrower crack is rounding error.
constexpr double hairline = 1e-4;
/// Cells inside an edge at which what covers it is looked for.
constexpr double inset = 1.0 / 256;
/// Metres. Ground that breaks by less is one tread.
constexpr double tread_slack = 0.02;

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

inline void Section::add(const Facet& facet, double first, double last) {
    const std::array corners{edge_.to_edge(facet.corners[0].vec()), edge_.to_edge(facet.corners[1].vec()),
                             edge_.to_edge(facet.corners[2].vec())};
    const auto least = [&](double Vec3::* axis) {
        return std::min(std::min(corners[0].*axis, corners[1].*axis), corners[2].*axis);
    };
    const auto most = [&](double Vec3::* axis) {
        return std::max(std::max(corners[0].*axis, corners[1].*axis), corners[2].*axis);
    };
    // Each of these is above 0 where it holds.
    const double beside = std::min(most(&Vec3::x) - first, last - least(&Vec3::x));
    const double covers =
        std::min(std::min(-inset - least(&Vec3::z), most(&Vec3::z) + inset), most(&Vec3::y) - level_slack);
    const double ahead = std::min(std::min(most(&Vec3::z) - hairline, frame_.longest_step - least(&Vec3::z)),
                                  frame_.climb - least(&Vec3::y));
    if (std::min(beside, std::max(covers, ahead)) <= 0) return;
    triangles_.push_back({ordered_by(corners, &Vec3::x), facet.tag});
}

void Section::gather(const OpenEdge& edge, Tag own, double first, double last) {
    edge_ = edge;
    triangles_.clear();
    Rect near;
    for (const double along : {first, last}) {
        near.include(edge.at(along, -inset));
        near.include(edge.at(along, frame_.longest_step));
    }
    const auto [low, high] = std::minmax({edge.height(first), edge.height(last)});
    finder_.for_each_standable(near, {low - 2 * frame_.climb - level_slack, high + frame_.height},
                               [&](const Facet& facet) {
                                   if (facet.tag.facet() != own.facet()) add(facet, first, last);
                               });
}

/// It changes only by a triangle's corner, where a side crosses the edge, or where their heights part.
double Section::next_change(double along) const {
    double next = infinity;
    const auto include = [&](double place) { next = std::min(next, place > along ? place : infinity); };
    for (const Triangle& triangle : triangles_) {
        const auto& [a, b, c] = triangle.corners;
        if (c.x <= along || a.x >= next) continue;
        if (std::max(std::abs(b.y - a.y), std::abs(c.y - a.y)) > level_slack) next = std::max(a.x, along);
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3& from = triangle.corners[i];
            const Vec3& to = triangle.corners[next_corner(i)];
            if (from.z > -2 * inset && from.z < frame_.longest_step) include(from.x);
            if ((from.z > inset) != (to.z > inset))
                include(from.x + (to.x - from.x) * (inset - from.z) / (to.z - from.z));
        }
    }
    return next;
}

/// False if the edge is covered there.
bool Section::cut(double along) {
    lines_.clear();
    for (const Triangle& triangle : triangles_) {
        const auto& [a, b, c] = triangle.corners;
        if (along < a.x || along >= c.x) continue;
        const auto on_side = [&](const Vec3& from, const Vec3& to) {
            return from + (to - from) * ((along - from.x) / (to.x - from.x));
        };
        Vec3 near = on_side(a, c);
        Vec3 far = along < b.x ? on_side(a, b) : on_side(b, c);
        if (far.z < near.z) std::swap(near, far);
        if (far.z <= std::max(near.z, -inset) || near.z >= frame_.longest_step) continue;
        const Line line{near.z, far.z, near.y, (far.y - near.y) / (far.z - near.z), triangle.tag};
        if (line.start < -inset &&
            Levels{level_slack, frame_.height}.holds(static_cast<float>(line.y_at(-inset))))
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
