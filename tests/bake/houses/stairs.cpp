#include "bake/houses/stairs.hpp"

#include <wend/base/maths.hpp>

#include <algorithm>
#include <cmath>

namespace wend::testing {
namespace {

constexpr double plank_thickness = 0.04;

/// A step in plan: each of its sides from front to back. Flights turn towards their inner side.
struct Step {
    std::vector<VecXZ> inner;
    std::vector<VecXZ> outer;
};

VecXZ direction(VecXZ from, VecXZ to) { return (to - from) * (1 / std::hypot(to.x - from.x, to.z - from.z)); }

/// Lays steps one after another. It starts towards +x, with the inner side at z = 0 and the outer at +z.
class Flight {
public:
    explicit Flight(double width) : width_(width) {}

    [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
    [[nodiscard]] int count() const { return static_cast<int>(steps_.size()); }

    /// Takes the middle of the flight's end to the origin, heading towards +x.
    [[nodiscard]] Transform end_to_origin() const {
        const VecXZ end = inner_ + outward(0) * (width_ / 2);
        return Transform::translation({-end.x, 0, -end.z}).then(scenes::turned(-heading_));
    }

    void straight(int count, double going) {
        for (int i = 0; i < count; ++i) {
            const VecXZ next = inner_ + outward(tau / 4) * going;
            steps_.push_back({{inner_, next}, {inner_ + outward(0) * width_, next + outward(0) * width_}});
            inner_ = next;
        }
    }

    /// A square corner, in one step or in three winders.
    void corner(int count) {
        const auto rim = [&](double turn) {
            return inner_ + outward(turn) * (width_ / std::max(maths::cos(turn), maths::sin(turn)));
        };
        for (int i = 0; i < count; ++i) {
            Step step{{inner_}, {rim(tau / 4 * i / count), rim(tau / 4 * (i + 1) / count)}};
            if (2 * i + 1 == count) step.outer.insert(step.outer.begin() + 1, rim(tau / 8));
            steps_.push_back(step);
        }
        heading_ += tau / 4;
    }

    void spiral(int count, double newel) {
        const double turn = std::min(radians(24), radians(270) / count);
        const VecXZ axis = inner_ - outward(0) * newel;
        const double rim = (newel + width_) / maths::cos(turn / 2);
        for (int i = 0; i < count; ++i) {
            const VecXZ next = axis + outward(turn) * newel;
            steps_.push_back({{inner_, next}, {axis + outward(0) * rim, axis + outward(turn) * rim}});
            inner_ = next;
            heading_ += turn;
        }
    }

private:
    [[nodiscard]] VecXZ outward(double turn) const {
        return {maths::sin(heading_ + turn), maths::cos(heading_ + turn)};
    }

    double width_;
    double heading_ = 0;
    VecXZ inner_;
    std::vector<Step> steps_;
};

/// Metres of each end of a tread that the sides stand on.
double side_thickness(const Stairs& stairs) {
    if (stairs.sides == Stairs::Sides::open) return 0;
    return stairs.sides == Stairs::Sides::walls ? 0.1 : 0.04;
}

Flight lay_out(const Stairs& stairs) {
    Flight flight(stairs.width + 2 * side_thickness(stairs));
    if (stairs.plan == Stairs::Plan::spiral) {
        flight.spiral(stairs.steps - 1, stairs.newel);
    } else if (stairs.plan != Stairs::Plan::straight) {
        flight.straight(stairs.steps / 2 - 2, stairs.going);
        flight.corner(stairs.plan == Stairs::Plan::winding ? 3 : 1);
        if (stairs.plan == Stairs::Plan::half_turn) {
            flight.straight(1, stairs.going);
            flight.corner(1);
        }
    }
    flight.straight(stairs.steps - 1 - flight.count(), stairs.going);
    flight.straight(1, stairs.plan == Stairs::Plan::spiral ? stairs.newel + stairs.width + 0.5 : 1.4);
    return flight;
}

VecXZ forward_at(VecXZ inner, VecXZ outer) {
    const VecXZ across = direction(inner, outer);
    return {across.z, -across.x};
}

std::vector<VecXZ> outline_of(const Step& step) {
    std::vector<VecXZ> outline = step.outer;
    outline.insert(outline.end(), step.inner.rbegin(), step.inner.rend());
    return outline;
}

/// Lengthened along its own sides at the front and the back. Only a rectangle can be.
Step lengthened(Step step, double front, double back) {
    const VecXZ forward = forward_at(step.inner.front(), step.outer.front());
    for (std::vector<VecXZ>* side : {&step.inner, &step.outer}) {
        side->front() -= forward * front;
        side->back() += forward * back;
    }
    return step;
}

bool is_rectangle(const Step& step) {
    const VecXZ skew = (step.outer.back() - step.outer.front()) - (step.inner.back() - step.inner.front());
    return std::hypot(skew.x, skew.z) < 1e-6;
}

/// A spiral's landing passes over the way to its first step, so it must not reach down to the floor.
bool overhangs_the_start(const Stairs& stairs, double top) {
    return stairs.plan == Stairs::Plan::spiral && top > stairs.rise * (stairs.steps - 0.5);
}

void add_step(Building& building, const Stairs& stairs, const std::vector<Step>& steps, std::size_t index) {
    Step step = steps[index];
    const double top = stairs.rise * static_cast<double>(index + 1);
    const VecXZ inner = step.inner.front();
    const VecXZ outer = step.outer.front();
    if (stairs.nosing > 0) {
        const VecXZ overhang = forward_at(inner, outer) * stairs.nosing;
        building.prism({inner, outer, outer - overhang, inner - overhang}, top - plank_thickness, top);
    }
    switch (overhangs_the_start(stairs, top) ? Stairs::Build::planks : stairs.build) {
        case Stairs::Build::solid:
            building.prism(outline_of(step), 0, top);
            break;
        case Stairs::Build::stacked:
            building.prism(outline_of(step), top - stairs.rise, top);
            break;
        case Stairs::Build::nested:
            for (std::size_t i = index + 1;
                 i + 1 < steps.size() && is_rectangle(step) && is_rectangle(steps[i]); ++i)
                step = lengthened(step, 0, stairs.going);
            building.prism(outline_of(step), is_rectangle(step) ? 0 : -0.1, top);
            break;
        case Stairs::Build::planks:
            if (stairs.nosing < 0 && is_rectangle(step)) step = lengthened(step, stairs.nosing, 0);
            building.prism(outline_of(step), top - plank_thickness, top);
            break;
        case Stairs::Build::sheets:
            building.sheet(outline_of(step), top);
            building.panel(inner, outer, top - stairs.rise, top);
            break;
    }
}

/// One straight stretch of a side, along a tread at `top`. It lies towards +z of the stretch if `inward`
/// is 1.
void add_side(Building& building, const Stairs& stairs, VecXZ from, VecXZ to, double inward, double top,
              double rise) {
    const Transform frame = building.frame;
    const double length = std::hypot(to.x - from.x, to.z - from.z);
    const double near = std::min(0.0, inward * side_thickness(stairs));
    const double far = near + side_thickness(stairs);
    const auto bar = [&](double low, double high) {
        building.extrude({{0, low}, {length, low + rise}, {length, high + rise}, {0, high}}, near, far);
    };
    building.frame =
        scenes::turned(maths::atan2(from.z - to.z, to.x - from.x), {from.x, top, from.z}).then(frame);
    if (stairs.sides == Stairs::Sides::walls)
        building.box({0, overhangs_the_start(stairs, top) ? 0 : -top, near}, {length, 2.3, far});
    if (stairs.sides == Stairs::Sides::stringers) bar(-0.3, 0.05);
    if (stairs.sides == Stairs::Sides::rails || stairs.sides == Stairs::Sides::balusters) bar(0.9, 0.95);
    if (stairs.sides == Stairs::Sides::balusters) {
        const int count = static_cast<int>(length / 0.13) + 1;
        for (int i = 0; i < count; ++i) {
            const double x = length * (i + 0.5) / count;
            building.box({x - 0.015, 0, near}, {x + 0.015, 0.92 + rise * x / length, far});
        }
    }
    building.frame = frame;
}

void add_sides(Building& building, const Stairs& stairs, const Step& step, double top, double rise) {
    for (const auto& [side, inward] : {std::pair{&step.inner, 1.0}, std::pair{&step.outer, -1.0}}) {
        const auto stretches = static_cast<double>(side->size() - 1);
        for (std::size_t i = 1; i < side->size(); ++i)
            add_side(building, stairs, (*side)[i - 1], (*side)[i], inward, top, stretches == 1 ? rise : 0);
    }
    if (step.inner.size() > 1) return;
    const double half = side_thickness(stairs);
    const VecXZ post = step.inner.front();
    building.box({post.x - half, 0, post.z - half}, {post.x + half, top + 1.2, post.z + half});
}

void add_soffit(Building& building, const Stairs& stairs) {
    const double start = -std::max(stairs.nosing, 0.0);
    const double end = start + stairs.going * (stairs.steps - 1);
    const double low = stairs.rise + stairs.headroom;
    const double high = stairs.rise * stairs.steps + stairs.headroom;
    building.extrude({{start, low}, {end, high}, {end, high + 0.2}, {start, high + 0.2}}, -0.05,
                     stairs.width + 0.25);
}

std::string millimetres(double metres) { return std::to_string(std::lround(metres * 1000)); }

}  // namespace

std::string kind_of(const Stairs& stairs) {
    const std::array plans{"straight", "quarter_turn", "half_turn", "winding", "spiral"};
    const std::array builds{"solid", "stacked", "nested", "planks", "sheets"};
    const std::array sides{"open", "walls", "rails", "balusters", "stringers"};
    return std::string(plans[static_cast<int>(stairs.plan)]) + ' ' + builds[static_cast<int>(stairs.build)] +
           ' ' + sides[static_cast<int>(stairs.sides)];
}

void add_stairs(Building& building, const Stairs& stairs) {
    building.begin("stairs " + kind_of(stairs) + ", mm: width " + millimetres(stairs.width) + " rise " +
                   millimetres(stairs.rise) + " going " + millimetres(stairs.going) + " nosing " +
                   millimetres(stairs.nosing) + " headroom " +
                   millimetres(stairs.plan == Stairs::Plan::straight ? stairs.headroom : 0));
    const Flight flight = lay_out(stairs);
    const Transform frame = building.frame;
    Transform mirror;
    mirror.rows[2][2] = stairs.mirrored ? -1 : 1;
    building.frame = flight.end_to_origin().then(mirror).then(frame);
    for (int i = 0; i < flight.count(); ++i) {
        add_step(building, stairs, flight.steps(), i);
        if (stairs.sides == Stairs::Sides::open) continue;
        add_sides(building, stairs, flight.steps()[i], stairs.rise * (i + 1),
                  i + 1 < flight.count() ? stairs.rise : 0);
    }
    if (stairs.plan == Stairs::Plan::spiral && stairs.sides != Stairs::Sides::open)
        building.pillar({0, 0, -stairs.newel}, stairs.newel, stairs.rise * stairs.steps + 1, 12);
    if (stairs.plan == Stairs::Plan::straight && stairs.headroom > 0) add_soffit(building, stairs);
    building.frame = frame;
}

Box bounds_of(const Stairs& stairs) {
    Building alone;
    add_stairs(alone, stairs);
    return alone.level().bounds();
}

}  // namespace wend::testing
