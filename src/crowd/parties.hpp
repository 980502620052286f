#pragma once

#include <bit>

#include "base/containers.hpp"
#include "base/geometry.hpp"
#include "base/hash.hpp"

namespace wend::detail {

/// Finds the agents that were sent to one point: a hash table of lists that run through their indices.
class Parties {
public:
    Parties(std::uint32_t capacity, Memory* memory)
        : heads_(std::bit_ceil(capacity), none, memory), members_(capacity, memory) {}

    void clear() {
        std::ranges::fill(heads_, none);
        std::ranges::fill(members_, Member{});
    }

    /// It must not be in one.
    void join(std::uint32_t agent, Vec3 target) {
        const std::uint32_t list = list_of(target);
        members_[agent] = {list, none, heads_[list]};
        if (heads_[list] != none) members_[heads_[list]].before = agent;
        heads_[list] = agent;
    }

    void leave(std::uint32_t agent) {
        const Member member = std::exchange(members_[agent], {});
        if (member.list == none) return;
        (member.before == none ? heads_[member.list] : members_[member.before].after) = member.after;
        if (member.after != none) members_[member.after].before = member.before;
    }

    /// Calls `visit` with those sent to `target` and perhaps others, in an order that must decide nothing.
    template <class Visit>
    void for_each_candidate(Vec3 target, Visit visit) const {
        for (std::uint32_t agent = heads_[list_of(target)]; agent != none; agent = members_[agent].after)
            visit(agent);
    }

private:
    struct Member {
        std::uint32_t list = none;
        std::uint32_t before = none;
        std::uint32_t after = none;
    };

    [[nodiscard]] std::uint32_t list_of(Vec3 target) const {
        // Adding zero makes -0 into 0.
        const std::uint64_t hash = mix(mix(std::bit_cast<std::uint64_t>(target.x + 0.0)) +
                                       std::bit_cast<std::uint64_t>(target.z + 0.0));
        return static_cast<std::uint32_t>(hash & (heads_.size() - 1));
    }

    Vector<std::uint32_t> heads_;
    Vector<Member> members_;
};

}  // namespace wend::detail
