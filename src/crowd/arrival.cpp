#include "crowd/arrival.hpp"

#include "crowd/manners.hpp"
#include "crowd/orders.hpp"

namespace wend::detail {
namespace {

/// The part of the ground round a shared target that those who have stopped there should cover.
constexpr double gathering_density = 0.7;
/// Seconds for which one that was pushed to the fringe of a gathering tries to get back in.
constexpr float closing_seconds = 3;

/// Decides who has come near enough to a target that others already stand round.
class Gatherings {
public:
    bool admits(const CrowdData& crowd, std::uint32_t index) {
        const Agent& agent = crowd.agents[index];
        const Errand& errand = crowd.errands[index];
        if (target_ != errand.target) measure(crowd, errand.target);
        const double away = plan_distance(agent.position, errand.target);
        if (away > radius_of(std::min(coming_, 3 * covered_)) + 2 * agent.radius) return false;
        covered_ += footprint(agent);
        return true;
    }

    /// Whether one that has stopped there is farther out than all who were sent would need.
    bool is_outlier(const CrowdData& crowd, std::uint32_t index) {
        const Agent& agent = crowd.agents[index];
        const Vec3 target = crowd.errands[index].target;
        if (target_ != target) measure(crowd, target);
        return plan_distance(agent.position, target) > 1.25 * radius_of(coming_) + agent.radius / 2;
    }

private:
    /// Its radius squared, in whole square millimetres so that the order of a sum is nothing to it.
    static std::uint64_t footprint(const Agent& agent) {
        return static_cast<std::uint64_t>(1e6 * agent.radius * agent.radius);
    }

    static double radius_of(std::uint64_t footprints) {
        return std::sqrt(static_cast<double>(footprints) / gathering_density) / 1000;
    }

    void measure(const CrowdData& crowd, Vec3 target) {
        target_ = target;
        covered_ = coming_ = 0;
        crowd.parties.for_each_candidate(target, [&](std::uint32_t other) {
            if (crowd.errands[other].target != target) return;
            coming_ += footprint(crowd.agents[other]);
            if (crowd.agents[other].arrived) covered_ += footprint(crowd.agents[other]);
        });
    }

    std::optional<Vec3> target_;
    std::uint64_t covered_ = 0;  ///< By those who have arrived.
    std::uint64_t coming_ = 0;   ///< By all who were sent.
};

/// Spreads outward from each goal through those who wait with `mail_packed`, taking it from them. Who is
/// reached does not depend on the order.
class Packing {
public:
    explicit Packing(std::span<CrowdData* const> crowds)
        : crowds_(crowds), grid_(crowds[0]->grid), open_(crowds[0]->workers[0].seen) {}

    void spread_from(const Body& first) {
        bool held = false;
        for_each_near(first, [&](const Body& other) { held = held || rests_on(first, other); });
        if (held) admit(first);
        while (open_count_ > 0) {
            const Body& inner = grid_[open_[--open_count_]];
            for_each_near(inner, [&](const Body& outer) {
                if (waits(outer) && rests_on(outer, inner)) admit(outer);
            });
        }
    }

private:
    [[nodiscard]] Agent& agent_of(const Body& body) const { return crowds_[body.crowd]->agents[body.index]; }
    [[nodiscard]] Errand& errand_of(const Body& body) const {
        return crowds_[body.crowd]->errands[body.index];
    }
    [[nodiscard]] std::uint16_t& mail_of(const Body& body) const {
        return crowds_[body.crowd]->mail[body.index];
    }
    [[nodiscard]] bool waits(const Body& body) const { return (mail_of(body) & mail_packed) != 0; }

    /// The gap within which it is against another. It is never over a body's width.
    static double touching_gap(const Agent& agent) {
        return std::min(manners::near_radii * agent.radius + agent.separation, 2.0 * agent.radius);
    }

    template <class Visit>
    void for_each_near(const Body& body, Visit visit) const {
        grid_.for_each_in(Rect::around(body.at, body.radius + 3 * grid_.largest_radius()),
                          [&](const Body& other) {
                              const double within =
                                  1.0 * body.radius + other.radius + 2 * std::max(body.radius, other.radius);
                              if (&other != &body && length_squared(other.at - body.at) <= within * within)
                                  visit(other);
                          });
    }

    void admit(const Body& body) {
        mail_of(body) &= ~mail_packed;
        arrive(agent_of(body), errand_of(body), mail_of(body));
        open_[open_count_++] = errand_of(body).body;
    }

    /// A walker who is held up on its way elsewhere has not.
    [[nodiscard]] bool has_stopped(const Body& body) const {
        return is_standing(body) &&
               (body.rooted || body.course.vec() == VecXZ{} || body.arrived || agent_of(body).displaced);
    }

    /// Whether it is against another who stands on its goal, or who has arrived for the same target.
    [[nodiscard]] bool rests_on(const Body& body, const Body& other) const {
        const Agent& agent = agent_of(body);
        const double reach = 1.0 * body.radius + other.radius;
        if (length(other.at - body.at) > reach + touching_gap(agent) || (other.layers & agent.avoids) == 0 ||
            std::abs(other.y - body.y) >= std::max(body.span, other.span))
            return false;
        const Errand& errand = errand_of(body);
        const bool fellow =
            agent_of(other).order == Order::go && distance(errand_of(other).target, errand.target) < reach;
        if (fellow && agent_of(other).arrived && !waits(other) &&
            can_walk(body, {other.at.x, other.y, other.at.z}))
            return true;
        return (fellow || has_stopped(other)) && length(plan(errand.goal()) - other.at) < reach &&
               can_walk(body, errand.goal());
    }

    /// To a place close by, perhaps round a corner. Agents touch through a thin wall.
    [[nodiscard]] bool can_walk(const Body& body, Vec3 to) const {
        CrowdData& crowd = *crowds_[body.crowd];
        const View view = crowd.view_of(agent_of(body));
        const VecXZ target = view.layout().to_lattice(to);
        Spot at = crowd.spot_of(agent_of(body));
        for (int slides = 0; !contains(at.place, target); ++slides) {
            if (slides == 3) return false;
            at = slide(view, crowd.workers[0].walk, at, target, [](Place) {});
        }
        return is_one_floor(view.layout(), to - at.position);
    }

    std::span<CrowdData* const> crowds_;
    const AgentGrid& grid_;
    std::span<std::uint32_t> open_;  ///< Bodies whose neighbours are still to be asked. It has room for all.
    std::size_t open_count_ = 0;
};

/// Leaves `mail_packed` with those who may settle. False if there are none.
bool sift_mail(CrowdData& crowd) {
    Gatherings gatherings;
    bool any = false;
    for_each_with_mail(crowd, settling_mail, [&](std::uint32_t index) {
        const Agent& agent = crowd.agents[index];
        Errand& errand = crowd.errands[index];
        const std::uint16_t mail = crowd.mail[index];
        crowd.mail[index] &= ~settling_mail;
        const bool knows_goal =
            !errand.partial && !errand.wants_way && !errand.in_search && !agent.trespassing;
        if (!agent.arrived && !knows_goal) return;
        // Those who push in would stretch a gathering out ahead of them, if it did not close up.
        if (agent.arrived && (agent.is_pushed_by_walker() || errand.homing > 0)) {
            if (agent.is_pushed_by_walker()) errand.homing = closing_seconds;
            if (!gatherings.is_outlier(crowd, index)) errand.homing = -1;
        }
        if ((mail & mail_packed) == 0 && !gatherings.admits(crowd, index)) return;
        crowd.mail[index] |= mail_packed;
        any = true;
    });
    return any;
}

}  // namespace

void settle(std::span<CrowdData* const> crowds) {
    bool any = false;
    for (CrowdData* crowd : crowds) any = sift_mail(*crowd) || any;
    if (!any) return;
    Packing packing(crowds);
    for (CrowdData* crowd : crowds) {
        for_each_with_mail(*crowd, mail_packed, [&](std::uint32_t index) {
            packing.spread_from(crowds[0]->grid[crowd->errands[index].body]);
        });
    }
    for (CrowdData* crowd : crowds)
        for_each_with_mail(*crowd, mail_packed, [&](std::uint32_t index) {
            displace(crowd->agents[index], crowd->errands[index]);
        });
}

}  // namespace wend::detail
