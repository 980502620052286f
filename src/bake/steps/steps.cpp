#include "bake/steps/steps.hpp"

#include "bake/steps/open_ground.hpp"

namespace wend::detail {
namespace {

/// Cells of an edge whose ground is gathered at once.
constexpr std::int32_t stretch_cells = 32;
/// Cells from an edge's end to the first place that it is judged at.
constexpr double end_inset = 1.0 / 32;
/// Cells. A shorter edge is judged once.
constexpr double short_edge = 0.25;
/// Cells to which a change along an edge is placed.
constexpr double finest = 1.0 / 128;
/// Metres by which a tread may overhang the one below.
constexpr double deepest_nosing = 0.08;

bool bars(Foothold::Kind kind) { return kind == Foothold::Kind::ledge || kind == Foothold::Kind::shallow; }

/// A ledge may lie between a step and trim.
bool needs_placing(Foothold::Kind kind) { return bars(kind) || kind == Foothold::Kind::trim; }

}  // namespace

/// Judges one edge, at least once a cell, and finds by bisection where that changes.
class Steps::Tracer {
public:
    Tracer(Steps& owner, Tag tag, Vec3 from, Vec3 to)
        : steps_(owner), frame_(owner.frame_), tag_(tag), length_(length(plan(to - from))) {
        edge_ = {from, plan(to - from) * (1 / length_), (to.y - from.y) / length_};
    }

    void run() {
        if (const std::optional<float> drop = drop_to_open_ground(frame_, steps_.raster_, edge_, length_)) {
            if (*drop != open_sky) steps_.nosings_.push_back({stretch(0, length_), *drop, 0, tag_});
            return;
        }
        const double inset = length_ < short_edge ? length_ / 2 : end_inset;
        const std::int32_t stretches = ceil_to_int(length_ / stretch_cells);
        for (std::int32_t i = 0; i < stretches; ++i) {
            const double end = std::min(length_ * (i + 1) / stretches, length_ - inset);
            steps_.section_.gather(edge_, tag_, at_ - end_inset, end + inset);
            if (i == 0) start(inset);
            while (at_ < end) go_towards(std::min(next_place(end), end));
        }
        if (length_ < short_edge) cross_gap(at_, last_);
        end_run(length_);
        add_runs();
    }

private:
    Foothold cross_at(double along) {
        const Foothold found = steps_.section_.cross_at(along);
        if (found.facet != none) steps_.specks_.note_cover(found.facet);
        return found;
    }

    void start(double along) {
        at_ = along;
        last_ = cross_at(along);
        steps_.runs_.assign(1, {last_, last_, 0, 0});
    }

    /// A cell on, or else just before the next change if there is no gap to fill. Along a ledge, no slat is
    /// missed.
    [[nodiscard]] double next_place(double end) const {
        const Section& section = steps_.section_;
        const double slat = bars(last_.kind) ? section.next_ground(at_) + finest : infinity;
        if (slat < at_ + 1 || end - at_ < 2.5 || last_.gap > 0) return std::min(slat, at_ + 1);
        return std::min(slat, std::max(at_ + 1, section.next_change(at_) - end_inset));
    }

    /// Stops just past a change, if it finds one.
    void go_towards(double along) {
        Foothold next = cross_at(along);
        const double before = at_;
        const Foothold was = last_;
        if (next.kind == was.kind) {
            at_ = along;
            last_ = next;
            cross_gap(before, was);
            return;
        }
        // A ledge usually ends at the corner that was just passed.
        for (bool guess = bars(was.kind);
             (needs_placing(next.kind) || needs_placing(was.kind)) && along - at_ > 4 * finest;
             guess = false) {
            const double middle = guess ? along - 2 * finest : (at_ + along) / 2;
            const Foothold there = cross_at(middle);
            (there.kind == was.kind ? at_ : along) = middle;
            (there.kind == was.kind ? last_ : next) = there;
        }
        cross_gap(before, was);
        end_run((at_ + along) / 2);
        steps_.runs_.push_back({next, next, (at_ + along) / 2, 0});
        const double start = std::exchange(at_, along);
        last_ = next;
        cross_gap(start, next);
    }

    void end_run(double along) {
        steps_.runs_.back().last = last_;
        steps_.runs_.back().end = along;
    }

    /// Whether a ledge only looks along a crack, whose sides may lie past the edge's ends.
    bool is_mouth_of_crack(std::span<const Run> runs, std::size_t index) {
        const Run& run = runs[index];
        const double spare = frame_.crack - (run.end - run.start);
        const bool first = index == 0;
        const bool last = index + 1 == runs.size();
        if (spare <= 0 || (!first && bars(runs[index - 1].first.kind)) ||
            (!last && bars(runs[index + 1].first.kind)) ||
            (first && last && !steps_.section_.has_higher_ground()))
            return false;
        const auto beyond_end = [&](double along) {
            steps_.section_.gather(edge_, tag_, along - end_inset, along + end_inset);
            return cross_at(along);
        };
        const auto is_bank = [](const Foothold& one) {
            return one.kind == Foothold::Kind::step || one.kind == Foothold::Kind::covered;
        };
        const double reach = first && last ? spare / 2 : spare;
        const Foothold before = first ? beyond_end(run.start - reach) : runs[index - 1].last;
        if (!is_bank(before)) return false;
        const Foothold after = last ? beyond_end(run.end + reach) : runs[index + 1].first;
        // The end of a winder has a higher tread on one side, and on the other a lower one past its nosing.
        const double nosing = std::max(frame_.tread, std::min(deepest_nosing * frame_.cells_per_metre,
                                                              frame_.longest_step - frame_.crack));
        const auto ascends = [](const Foothold& one) {
            return one.kind == Foothold::Kind::covered || one.rise > level_slack;
        };
        const auto is_lower = [](const Foothold& one) { return one.rise < -level_slack; };
        const auto descends = [&](const Foothold& one, bool is_past_end, double along, double onward) {
            if (!is_past_end || is_lower(one) || ascends(one)) return is_lower(one);
            return is_lower(beyond_end(along + onward / 2)) || is_lower(beyond_end(along + onward));
        };
        return is_bank(after) && !(ascends(after) && descends(before, first, run.start - reach, -nosing)) &&
               !(ascends(before) && descends(after, last, run.end + reach, nosing));
    }

    /// Whether a crack is only the sharp corner of a hole.
    [[nodiscard]] bool is_tip_of_hole(const Run& run, const Foothold& wide_end, const Foothold& tip) const {
        return wide_end.kind == Foothold::Kind::step && run.end - run.start < 3 * frame_.crack &&
               wide_end.gap > 0.9 * frame_.crack && tip.gap > 0 && tip.gap < frame_.crack / 4;
    }

    /// Whether a shallow ledge becomes the tread that the next run steps onto, and is not just a skirting
    /// above it. A shorter step only looks along the ledge, as at the corner of a pit.
    [[nodiscard]] bool widens(const Foothold& ledge, const Run& run, const Foothold& near_end) const {
        return near_end.kind == Foothold::Kind::step && near_end.rise > ledge.rise - 2 * level_slack &&
               (run.end - run.start >= frame_.tread || run.start == 0 || run.end == length_);
    }

    [[nodiscard]] Panel stretch(double start, double end) const {
        return Panel::between(Local::at(edge_.at(start), edge_.height(start)),
                              Local::at(edge_.at(end), edge_.height(end)));
    }

    /// A short brink, such as most of a prop's, is not worth the search and has none.
    float leeway(const Run& run) {
        const double size = run.end - run.start;
        if (size < 2 * frame_.clearance || run.first.kind != Foothold::Kind::ledge) return 0;
        const std::int32_t probes = ceil_to_int(size / (2 * frame_.clearance)) + 1;
        float least = open_sky;
        for (std::int32_t i = 0; i < probes && least > 0; ++i)
            least =
                std::min(least, steps_.section_.low_rise_at(edge_, run.start + size * (i + 0.5) / probes));
        return least;
    }

    void add_nosing(const Run& run, double end) {
        steps_.nosings_.push_back({stretch(run.nosing_start, end), run.drop, run.gap, tag_});
    }

    /// A step of another height starts a new nosing, so that a thing under one end does not speak for it all.
    void note_drop(Run& run, float drop, double before) {
        if (drop <= height_slack) return;
        if (run.drop != open_sky && std::abs(drop - run.drop) > frame_.climb / 4) {
            add_nosing(run, at_);
            run.nosing_start = std::max(before, run.start);
            run.drop = drop;
        }
        run.drop = std::min(run.drop, drop);
    }

    void add_runs() {
        const std::span<const Run> runs = steps_.runs_;
        for (std::size_t i = 0; i < runs.size(); ++i) {
            const Run& run = runs[i];
            if (run.drop != open_sky) add_nosing(run, run.end);
            if (!bars(run.first.kind)) continue;
            if (is_mouth_of_crack(runs, i)) continue;
            double start = i == 1 && is_tip_of_hole(runs[0], runs[0].last, runs[0].first) ? 0 : run.start;
            double end =
                i + 2 == runs.size() && is_tip_of_hole(runs[i + 1], runs[i + 1].first, runs[i + 1].last)
                    ? length_
                    : run.end;
            // A tread that narrows, as a winder does, bars only the walker's centre from its shallow part.
            if (run.first.kind == Foothold::Kind::shallow) {
                start += i > 0 && widens(run.first, runs[i - 1], runs[i - 1].last) ? frame_.clearance : 0;
                end -= i + 1 < runs.size() && widens(run.last, runs[i + 1], runs[i + 1].first)
                           ? frame_.clearance
                           : 0;
            }
            if (start <= end) steps_.brinks_.push_back({stretch(start, end), leeway(run)});
        }
    }

    /// From an earlier place to the last, where both are steps.
    void cross_gap(double before, const Foothold& was) {
        if (last_.kind != Foothold::Kind::step) return;
        const Foothold& wider = was.gap > last_.gap ? was : last_;
        Run& run = steps_.runs_.back();
        run.gap = std::max(run.gap, wider.gap);
        if (run.drop == open_sky) note_drop(run, -was.rise, before);
        note_drop(run, -last_.rise, before);
        if (wider.gap == 0) return;
        // Past its ends too, for where two cracks meet, but not so far that a brink there leaves a pixel.
        const double beyond = std::min(frame_.crack / 2, frame_.clearance - pixel_reach - 0.05);
        const double first = before <= end_inset || length_ < short_edge ? -beyond : before;
        const double last =
            at_ >= length_ - 1.01 * end_inset || length_ < short_edge ? length_ + beyond : at_;
        Rect gap;
        for (const double along : {first, last}) {
            gap.include(edge_.at(along));
            gap.include(edge_.at(along, wider.gap));
        }
        const CellRange cells =
            frame_.stored.under({gap.min + VecXZ{0.499, 0.499}, gap.max - VecXZ{0.5, 0.5}});
        for (Point cell = cells.low; cell.z <= cells.high.z; ++cell.z) {
            for (cell.x = cells.low.x; cell.x <= cells.high.x; ++cell.x) {
                const VecXZ probe = cell.vec() + probe_offset;
                const Vec3 at = edge_.to_edge({probe.x, 0, probe.z});
                if (at.x < first || at.x > last || at.z < 0 || at.z > wider.gap) continue;
                const float y = edge_.height(at.x) + std::min(wider.rise, 0.0F);
                steps_.raster_.add(cell, y, {tag_.word & ~std::uint32_t{Tag::in_shell}});
            }
        }
    }

    Steps& steps_;
    const Frame& frame_;
    Tag tag_;
    double length_;
    OpenEdge edge_;
    double at_ = 0;  ///< Where it was last judged.
    Foothold last_;
};

void Steps::trace(const Facet& facet, unsigned sides) {
    const Rect near = frame_.window().grown(-frame_.longest_step);
    bool is_near = false;
    for_each_bit(sides, [&](int side) {
        VecXZ from = facet.corners[side].plan();
        VecXZ to = facet.corners[next_corner(side)].plan();
        const bool inside = near.nearest(from) == from && near.nearest(to) == to;
        if ((!inside && !clip_segment(from, to, near)) || from == to) return;
        is_near = true;
        Tracer(*this, facet.tag, {from.x, facet.plane_at(from), from.z}, {to.x, facet.plane_at(to), to.z})
            .run();
    });
    if (is_near && facet.high() > facet.low() + level_slack) ramps_.push_back(facet.tag);
}

void Steps::find() {
    brinks_.clear();
    nosings_.clear();
    ramps_.clear();
    const std::span<const Facet> facets = facets_.standable();
    open_edges_.find(facets);
    specks_.start(facets);
    for (std::uint32_t index = 0; index < facets.size(); ++index) {
        const unsigned sides = open_edges_.open_sides(index);
        if (sides != 0 && !specks_.hold(index)) trace(facets[index], sides);
    }
    for (std::size_t next = 0; next < specks_.covers().size(); ++next) {  // Each may add more.
        const std::uint32_t index = specks_.covers()[next];
        trace(facets[index], open_edges_.open_sides(index));
    }
}

}  // namespace wend::detail
