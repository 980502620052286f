#pragma once

#include <map>

#include "mesh/carve/stamp.hpp"

namespace wend::detail {

/// The changes to obstacles that wait for an update: oldest first, and at most one an obstacle.
class ObstacleQueue {
public:
    /// Without a stamp it is a removal.
    struct Change {
        std::uint64_t serial = 0;
        std::optional<Stamp> stamp;
    };

    explicit ObstacleQueue(Memory* memory) : changes_(memory), turns_(memory) {}

    /// By turn.
    [[nodiscard]] const std::pmr::map<std::uint64_t, Change>& changes() const { return changes_; }
    /// Null if none waits for that obstacle.
    [[nodiscard]] const Change* find(std::uint64_t serial) const {
        const auto turn = turns_.find(serial);
        return turn == turns_.end() ? nullptr : &changes_.find(turn->second)->second;
    }

    template <class Visit>
    void for_each_stamp(Visit visit) {
        for (auto& [turn, change] : changes_) {
            if (change.stamp) visit(*change.stamp);
        }
    }

    /// An obstacle that is queued already keeps its turn and its flags.
    void push(Change change) {
        const std::uint64_t next = changes_.empty() ? 0 : changes_.rbegin()->first + 1;
        Change& queued = changes_[turns_.try_emplace(change.serial, next).first->second];
        if (queued.stamp && change.stamp) change.stamp->flags = queued.stamp->flags;
        queued = std::move(change);
    }
    /// There must be one.
    Change pop() {
        Change oldest = std::move(changes_.begin()->second);
        turns_.erase(oldest.serial);
        changes_.erase(changes_.begin());
        return oldest;
    }
    void clear() {
        changes_.clear();
        turns_.clear();
    }

    std::uint64_t last_serial = 0;  ///< The latest that an obstacle was given.

private:
    std::pmr::map<std::uint64_t, Change> changes_;
    std::pmr::map<std::uint64_t, std::uint64_t> turns_;  ///< Each queued serial's key in `changes_`.
};

}  // namespace wend::detail
