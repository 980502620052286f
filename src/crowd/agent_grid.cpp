#include "crowd/agent_grid.hpp"

#include "crowd/crowd_data.hpp"

namespace wend::detail {
namespace {

/// Up to this many, looking at everyone is quicker than a grid.
constexpr std::uint32_t few_agents = 24;

std::uint32_t cells_for(std::size_t agents) {
    return agents <= few_agents ? 1 : std::max(std::bit_ceil(2 * static_cast<std::uint32_t>(agents)), 512U);
}

float fine(double metres) { return static_cast<float>(metres) * ticks_per_metre; }

}  // namespace

/// A lookout in ticks, the same in each lane.
struct AgentGrid::Sieve {
    Int4 x, z;
    Float4 wish_x, wish_z, near, berth, horizon, sight_squared;
};

AgentGrid::AgentGrid(Memory* memory)
    : starts_(memory),
      homes_(memory),
      order_(memory),
      bodies_(memory),
      x_(memory),
      z_(memory),
      velocity_x_(memory),
      velocity_z_(memory),
      radius_(memory) {}

void AgentGrid::reserve(std::size_t agents) {
    grow_to(starts_, cells_for(agents) + 2);
    grow_to(homes_, agents);
    grow_to(order_, agents);
    grow_to(bodies_, agents);
    for (auto* lane : {&x_, &z_}) grow_to(*lane, agents + lanes);
    for (auto* lane : {&velocity_x_, &velocity_z_, &radius_}) grow_to(*lane, agents + lanes);
}

/// Rows are a few agents high, and cells a quarter as wide: a row costs more to visit than a cell.
void AgentGrid::choose_cells(std::span<CrowdData* const> crowds) {
    std::uint64_t radii = 0;
    size_ = 0;
    largest_radius_ = 0;
    for (CrowdData* crowd : crowds) {
        const CrowdData::Girth girth = crowd->girth();
        size_ += crowd->size;
        radii += girth.millimetres;
        largest_radius_ = std::max(largest_radius_, girth.largest);
    }
    cells_ = cells_for(size_);
    row_cells_ = cells_ == 1 ? 2 : (1U << (std::bit_width(cells_) / 2)) + 3;
    const std::uint64_t usual = radii / std::max(size_, 1U);
    row_shift_ = std::max(static_cast<int>(std::bit_width(2 * usual / 3)), 7);
    column_shift_ = row_shift_ - 2;
}

void AgentGrid::sort(std::span<CrowdData* const> crowds) {
    choose_cells(crowds);
    std::fill_n(starts_.begin(), cells_ + 2, 0);
    std::uint32_t* home = homes_.data();
    for (const CrowdData* crowd : crowds) {
        for (const AgentMark& mark : crowd->marks) {
            if (mark.radius == 0) continue;
            *home = cell_at(mark.x >> column_shift_, mark.z >> row_shift_);
            ++starts_[*home++ + 2];
        }
    }
    std::uint32_t sum = 0;
    for (std::uint32_t& start : std::span(starts_).first(cells_ + 2)) start = sum += start;
    home = homes_.data();
    for (std::uint32_t number = 0; number < crowds.size(); ++number) {
        const std::span<const AgentMark> marks = crowds[number]->marks;
        for (std::uint32_t index = 0; index < marks.size(); ++index) {
            if (marks[index].radius != 0) order_[starts_[*home++ + 1]++] = number << agent_index_bits | index;
        }
    }
}

void AgentGrid::gather(std::span<CrowdData* const> crowds, std::uint32_t first, std::uint32_t end) {
    constexpr std::uint32_t lead = 12;
    const auto agent_of = [&](std::uint32_t body) -> const Agent& {
        return crowds[order_[body] >> agent_index_bits]->agents[order_[body] % max_agents];
    };
    for (std::uint32_t body = first; body < end; ++body) {
        if (body + lead < end) {
            prefetch(&agent_of(body + lead));
            prefetch(&agent_of(body + lead).radius);
        }
        const Agent& agent = agent_of(body);
        bodies_[body] = {plan(agent.position),
                         agent.velocity,
                         agent.intent,
                         agent.position.y,
                         agent.claim,
                         agent.radius,
                         agent.span,
                         agent.opposition,
                         agent.stuck,
                         agent.course,
                         agent.layers,
                         order_[body] % max_agents,
                         static_cast<std::uint8_t>(order_[body] >> agent_index_bits),
                         agent.is_rooted(),
                         agent.yielding,
                         agent.arrived,
                         agent.halted,
                         agent.in_file};
        x_[body] = static_cast<std::uint32_t>(to_ticks(agent.position.x));
        z_[body] = static_cast<std::uint32_t>(to_ticks(agent.position.z));
        velocity_x_[body] = fine(agent.velocity.x);
        velocity_z_[body] = fine(agent.velocity.z);
        radius_[body] = fine(agent.radius);
    }
}

/// Which of four bodies are near, or will pass near within the horizon.
inline Int4 AgentGrid::sift(const Sieve& sieve, std::uint32_t first) const {
    const Float4 x = to_float(load(&x_[first]) - sieve.x);
    const Float4 z = to_float(load(&z_[first]) - sieve.z);
    const Float4 radius = load(&radius_[first]);
    const Float4 closing_x = sieve.wish_x - load(&velocity_x_[first]);
    const Float4 closing_z = sieve.wish_z - load(&velocity_z_[first]);
    const Float4 squared = x * x + z * z;
    const Float4 closing = closing_x * closing_x + closing_z * closing_z;
    const Float4 along = x * closing_x + z * closing_z;
    const Float4 across = x * closing_z - z * closing_x;
    const Float4 near = sieve.near + radius;
    const Float4 berth = sieve.berth + radius;
    const Int4 on_course = (along > splat(0.0F)) & (along < sieve.horizon * closing) &
                           (across * across < berth * berth * closing) & (squared < sieve.sight_squared);
    return (squared < near * near) | on_course;
}

std::span<const std::uint32_t> AgentGrid::look(std::uint32_t body, const Lookout& lookout,
                                               std::uint32_t* room) const {
    constexpr float rounding = 3;  // Ticks by which a distance may be off.
    const auto x = static_cast<std::int32_t>(x_[body]);
    const auto z = static_cast<std::int32_t>(z_[body]);
    const float near = lookout.near * ticks_per_metre + rounding;
    const float sight = lookout.sight * ticks_per_metre;
    const float speed = lookout.speed * ticks_per_metre;
    const Sieve sieve{splat(x),
                      splat(z),
                      splat(lookout.heading.x * speed),
                      splat(lookout.heading.z * speed),
                      splat(near),
                      splat(lookout.berth * ticks_per_metre),
                      splat(lookout.horizon),
                      splat(sight * sight)};

    // A box round the circle of those who are near, and a circle ahead that reaches as far as it sees.
    const auto round = static_cast<std::int32_t>(near + largest_radius_ * ticks_per_metre);
    const auto half = static_cast<std::int32_t>(sight / 2);
    const auto ahead_x = static_cast<std::int32_t>(lookout.heading.x * sight / 2);
    const auto ahead_z = static_cast<std::int32_t>(lookout.heading.z * sight / 2);
    const Point low{x + std::min(-round, ahead_x - half), z + std::min(-round, ahead_z - half)};
    const Point high{x + std::max(round, ahead_x + half), z + std::max(round, ahead_z + half)};

    std::uint32_t* out = room;
    for_each_run(low, high, [&](std::uint32_t first, std::uint32_t end) {
        for (; first < end; first += lanes) {
            const Int4 bodies = counting_from(first);
            out =
                list_lanes(sift(sieve, first) & (bodies < splat(end)) & ~(bodies == splat(body)), first, out);
        }
    });
    return {room, out};
}

}  // namespace wend::detail
