// A step: sort the agents, plan, move each on its own, then deal with what they asked for.
#include <chrono>
#include <numeric>

#include "base/access.hpp"
#include "base/checks.hpp"
#include "base/parallel.hpp"
#include "crowd/arrival.hpp"
#include "crowd/crossing.hpp"
#include "crowd/displacement.hpp"
#include "crowd/mending.hpp"
#include "crowd/mesh_changes.hpp"
#include "crowd/stride.hpp"

namespace wend {

using namespace detail;

namespace {

constexpr std::size_t most_crowds = 1U << crowd_bits;
constexpr std::uint32_t agents_a_task = 256;

/// Calls `work(first, end, worker)` for runs that cover `count` items.
template <class Work>
void in_runs(Jobs* jobs, std::uint32_t count, Work work) {
    if (jobs == nullptr || jobs->worker_count() == 1 || count <= 2 * agents_a_task) {
        work(0, count, 0);
        return;
    }
    parallel_for(*jobs, (count + agents_a_task - 1) / agents_a_task,
                 [&](std::size_t task, std::size_t worker) {
                     const auto first = static_cast<std::uint32_t>(task * agents_a_task);
                     work(first, std::min(first + agents_a_task, count), worker);
                 });
}

void prefetch_agent(Crowds crowds, std::uint32_t number) {
    const AgentGrid& grid = crowds[0]->grid;
    if (number >= grid.size()) return;
    const CrowdData& crowd = *crowds[grid[number].crowd];
    const auto* bytes = reinterpret_cast<const std::byte*>(&crowd.agents[grid[number].index]);
    for (std::size_t line = 0; line < sizeof(Agent); line += alignof(Agent)) prefetch(bytes + line);
    prefetch(&crowd.marks[grid[number].index]);
}

/// Each stage goes through all of a batch, so that one agent's square roots and waits overlap the next's.
void move_batch(std::span<const Stride> strides) {
    std::array<Wish, agents_a_batch> wishes;
    prefetch_footing(strides);
    for (std::size_t i = 0; i < strides.size(); ++i) wishes[i] = wish_of(strides[i]);
    for (std::size_t i = 0; i < strides.size(); ++i) {
        const Stride& stride = strides[i];
        prefetch_agent(stride.crowds, stride.number + agents_a_batch);
        // By its wish, one with no speed has seen whether it is at its target.
        if (stride.body.rooted) continue;
        SpeedLimits limits;
        const Encounters met = steer(stride, wishes[i], limits);
        move(stride, met.velocity, limits);
        review(stride, wishes[i], met);
    }
    land(strides);
}

void move_agents(Crowds crowds, std::uint32_t first, std::uint32_t end, Worker& worker, double dt) {
    const double per_dt = 1 / dt;
    for (; first < end; first += agents_a_batch) {
        const std::uint32_t next = std::min(first + agents_a_batch, end);
        worker.strides.clear();
        for (std::uint32_t number = first; number < next; ++number) {
            const Body& body = crowds[0]->grid[number];
            CrowdData& crowd = *crowds[body.crowd];
            worker.strides.push_back({crowds, crowd, number, body, crowd.agents[body.index],
                                      crowd.errands[body.index], crowd.mail[body.index], worker, dt, per_dt});
        }
        move_batch(worker.strides);
        for (const Stride& stride : worker.strides) {
            crowds[stride.body.crowd]->marks[stride.body.index] = AgentMark::of(stride.agent);
            if (stride.agent.arrived && !stride.agent.parked) review_arrived(stride);
        }
    }
}

void answer_mail(Crowds crowds, CrowdData& crowd) {
    for_each_with_mail(crowd, UINT16_MAX - event_mail, [&](std::uint32_t index) {
        const std::uint16_t mail = std::exchange(crowd.mail[index], crowd.mail[index] & event_mail);
        if ((mail & mail_ticket) != 0) crowd.agents[index].ticket = ++crowd.tickets;
        if ((mail & mail_path) != 0) ask_for_path(crowd, index);
        if ((mail & mail_broken) != 0) check_path(crowd, index);
        if ((mail & mail_bypass) != 0) {
            crowd.errands[index].wants_bypass = true;
            crowd.planner.queue.push(index);
        }
        if ((mail & mail_board) != 0) board(crowds, crowd, index);
        if ((mail & mail_lawful) != 0) {
            crowd.agents[index].trespassing = false;
            drop_path(crowd, index);
            ask_for_path(crowd, index);
        }
    });
}

void list_events(CrowdData& crowd) {
    crowd.events.clear();
    for_each_with_mail(crowd, event_mail, [&](std::uint32_t index) {
        for_each_bit(std::exchange(crowd.mail[index], 0), [&](int kind) {
            crowd.events.push_back({{index, crowd.generations[index]}, static_cast<CrowdEvent::Kind>(kind)});
        });
    });
}

void take_part_step(Crowds crowds, double dt, Jobs* jobs) {
    CrowdData& host = *crowds[0];
    AgentGrid& grid = host.grid;
    grid.sort(crowds);
    in_runs(jobs, grid.size(),
            [&](std::uint32_t first, std::uint32_t end, std::size_t) { grid.gather(crowds, first, end); });
    move_crossers(crowds, dt);
    for (CrowdData* crowd : crowds) crowd->planner.work(*crowd, grid);
    in_runs(jobs, grid.size(), [&](std::uint32_t first, std::uint32_t end, std::size_t worker) {
        move_agents(crowds, first, end, host.workers[worker], dt);
    });
    const auto has_mail = [](const CrowdData* crowd) {
        return std::accumulate(crowd->mail.begin(), crowd->mail.end(), 0U, std::bit_or()) != 0;
    };
    if (std::ranges::none_of(crowds, has_mail)) return;
    settle(crowds);
    for (CrowdData* crowd : crowds) answer_mail(crowds, *crowd);
}

void take_step(Crowds crowds, double dt, Jobs* jobs) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point began = Clock::now();
    std::size_t capacity = 0;
    for (const CrowdData* crowd : crowds) capacity += crowd->settings.capacity;
    crowds[0]->grid.reserve(capacity);
    crowds[0]->reserve_workers(jobs == nullptr ? 1 : jobs->worker_count(), capacity);
    // Less than a microsecond moves nobody by anything that could be stored.
    const std::int32_t parts = dt < 1e-6 ? 0 : std::max(ceil_to_int(dt / longest_part - 1e-6), 1);
    for (CrowdData* crowd : crowds) {
        catch_up(*crowd);
        crowd->planner.fund(*crowd, dt);
    }
    put_out_covered(crowds);
    for (std::int32_t part = 0; part < parts; ++part) take_part_step(crowds, dt / parts, jobs);
    for (CrowdData* crowd : crowds) list_events(*crowd);
    const double micros = std::chrono::duration<double, std::micro>(Clock::now() - began).count();
    for (CrowdData* crowd : crowds) {
        ++crowd->counters.steps;
        crowd->counters.micros += crowd->counters.last_micros = micros;
    }
}

}  // namespace

Result<> Crowd::step(double dt, Jobs* jobs) {
    Crowd* const self = this;
    return step_together({&self, 1}, dt, jobs);
}

Result<> step_together(std::span<Crowd* const> crowds, double dt, Jobs* jobs) {
    if (auto checked = check_ranges({{"dt", dt, 0, Crowd::max_step, " seconds"}}); !checked) return checked;
    if (crowds.size() > most_crowds)
        return Error(ErrorCode::over_limit, crowds.size(), " crowds were given; ", most_crowds,
                     " can step together");
    std::array<CrowdData*, most_crowds> all;
    for (std::size_t i = 0; i < crowds.size(); ++i) {
        if (crowds[i] == nullptr || std::ranges::count(crowds, crowds[i]) > 1)
            return Error(ErrorCode::bad_argument, "crowd ", i, " is null or is listed twice");
        if (crowds[i]->ended()) return crowd_ended();
        all[i] = Access::data(*crowds[i]).crowd.get();
    }
    if (!crowds.empty()) take_step(std::span(all).first(crowds.size()), dt, jobs);
    return {};
}

}  // namespace wend
