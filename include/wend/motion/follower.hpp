#pragma once

#include <wend/motion/route.hpp>

namespace wend {

enum class FollowState : std::uint8_t {
    no_route,
    following,
    arrived,      ///< At the end of a complete route.
    ended_short,  ///< At the end of a route that does not reach its goal.
};

/// The state as it is spelled above.
std::string_view to_string(FollowState state);

/// Lengths are by the route's metric: metres, unless that measures tiles or pixels.
struct FollowSettings {
    double lookahead = 2;         ///< How far along the line to aim. Above 0.
    double arrival_radius = 0.5;  ///< From the last point, both straight and along the line.
    /// An agent further than this from its stretch of the route is looked for along all of it.
    /// By default, three lookaheads.
    std::optional<double> rescan_distance{};
};

/// Where an agent is on its route, and where it should head.
struct Guidance {
    FollowState state = FollowState::no_route;
    Vec3 aim;              ///< A lookahead further along the line, or its end.
    Vec3 place;            ///< The agent's place on the line.
    double progress = 0;   ///< The arc length up to `place`.
    double remaining = 0;  ///< The arc length beyond it.

    [[nodiscard]] bool done() const { return state != FollowState::following; }
};

/// Guides one agent along a route from any search. It moves nothing and reads no clock.
class Follower {
public:
    explicit Follower(std::pmr::memory_resource* memory = std::pmr::get_default_resource());

    [[nodiscard]] const FollowSettings& settings() const { return settings_; }
    Result<> set_settings(const FollowSettings& settings);

    /// Copies the whole route, and starts at its beginning. It allocates only for a longer one than before.
    void follow(const Route& route);
    void clear();
    void reserve(std::size_t points) { route_.reserve(points); }

    [[nodiscard]] const Route& route() const { return route_; }
    /// There is a line to follow: two points or more. Arriving does not end that; `clear` does.
    [[nodiscard]] bool active() const { return size() >= 2; }
    [[nodiscard]] std::size_t size() const { return route_.size(); }
    [[nodiscard]] double length() const { return route_.length(); }

    /// For an agent that steers itself: finds its place from its position, near where it was last.
    /// Without a line it aims where it stands, and has `arrived` if the search found it at its goal.
    Result<Guidance> update(Vec3 position);
    /// For an agent that rides the line: moves its place on by `distance`, or back if that is negative.
    /// Put the agent at `place`. It is done only at the very end, where it stays.
    Result<Guidance> advance(double distance);

private:
    void rescan_if_far(Vec3 position, double gap, double moved);
    Guidance guide(bool at_end);

    Route route_;
    FollowSettings settings_;
    double progress_ = 0;
    std::size_t segment_ = 0;  ///< The one that holds `progress_`.
    Vec3 position_;            ///< The agent's, when last seen.
    Vec3 aim_;
    std::optional<Vec3> rescanned_at_;
};

}  // namespace wend
