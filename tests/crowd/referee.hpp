// Steps a crowd and checks, by brute force and through the public interface, what must hold at every tick.
#pragma once

#include <map>

#include "scenes/crowds.hpp"
#include "support/worlds.hpp"

namespace wend::testing {

inline constexpr double tick = 1.0 / 30;

inline Crowd crowd_on(const NavMesh& mesh, const CrowdSettings& settings = {}) {
    return Crowd::create(mesh, settings).value();
}

inline AgentId send(Crowd& crowd, Vec3 from, Vec3 to, const AgentSettings& settings = {}) {
    const AgentId agent = crowd.add(from, settings).value();
    crowd.set_target(agent, to).value();
    return agent;
}

inline Vec3 where(const Crowd& crowd, AgentId agent) { return crowd.status(agent)->position; }
inline AgentState state_of(const Crowd& crowd, AgentId agent) { return crowd.status(agent)->state; }
inline double size_of(VecXZ v) { return std::hypot(v.x, v.z); }

class Referee {
public:
    Referee(const NavMesh& mesh, Crowd& crowd) : query_(mesh), crowd_(crowd) {}

    /// False once a rule has been broken.
    bool step(double dt = tick) {
        crowd_.agents(ids_);
        crowd_.positions(before_);
        settings_.clear();
        for (const AgentId id : ids_) settings_.push_back(crowd_.settings(id).value());
        crowd_.step(dt).value();
        seconds += dt;
        crowd_.positions(after_);
        for (const CrowdEvent& event : crowd_.events()) ++events[event.kind];
        for (std::size_t i = 0; i < ids_.size(); ++i) {
            if (after_[i] != before_[i]) check(i, dt);
        }
        return !::testing::Test::HasFailure();
    }

    void run(double duration, double dt = tick) {
        for (const double end = seconds + duration - dt / 2; seconds < end && step(dt);) {
        }
    }

    /// Whether so many have arrived in all by the deadline.
    bool arrive(std::size_t count, double deadline, double dt = tick) {
        while (events[CrowdEvent::Kind::arrived] < count && seconds < deadline && step(dt)) {
        }
        return events[CrowdEvent::Kind::arrived] == count;
    }

    /// Whether everyone has stopped by the deadline, and then stays to the bit for two seconds.
    bool rest(double deadline) {
        double moved = seconds;
        while (seconds < moved + 2 && moved <= deadline && step()) {
            if (after_ != before_) moved = seconds;
        }
        return moved <= deadline;
    }

    double seconds = 0;
    std::map<CrowdEvent::Kind, std::size_t> events;

private:
    void check(std::size_t i, double dt) {
        const AgentSettings& own = settings_[i];
        EXPECT_LE(plan_distance(before_[i], after_[i]), own.speed * dt + 1e-5)
            << "agent " << i << " at " << seconds;
        EXPECT_LE(size_of(crowd_.status(ids_[i])->velocity), own.speed + 1e-9);
        const auto on_link = [&](std::size_t one) {
            return state_of(crowd_, ids_[one]) == AgentState::crossing;
        };
        if (on_link(i)) return;
        EXPECT_TRUE(query_.nearest(after_[i], {.reach = {1e-5, 0.05}})) << "agent " << i << " left the mesh";
        for (std::size_t j = 0; j < ids_.size(); ++j) {
            const double reach = own.radius + settings_[j].radius;
            if (j == i || std::abs(after_[i].x - after_[j].x) > reach || on_link(j)) continue;
            const bool mutual =
                (own.avoids & settings_[j].layers) != 0 && (own.layers & settings_[j].avoids) != 0;
            const double rise =
                std::max(std::abs(before_[i].y - before_[j].y), std::abs(after_[i].y - after_[j].y));
            if (!mutual || rise > 1.5 || plan_distance(before_[i], before_[j]) < reach - 1e-3) continue;
            EXPECT_GE(plan_distance(after_[i], after_[j]), reach - 1e-3)
                << i << " and " << j << " at " << seconds;
        }
    }

    MeshQuery query_;
    Crowd& crowd_;
    std::pmr::vector<AgentId> ids_;
    std::vector<AgentSettings> settings_;
    std::pmr::vector<Vec3> before_;
    std::pmr::vector<Vec3> after_;
};

}  // namespace wend::testing
