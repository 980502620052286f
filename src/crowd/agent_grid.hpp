// Everyone as they stood when the step began, sorted by place. Agents read only this of each other, so
// they can move in any order and on any thread.
#pragma once

#include "base/simd.hpp"
#include "crowd/agent.hpp"

namespace wend::detail {

struct CrowdData;

/// What others see of an agent.
struct Body {
    VecXZ at;
    VecXZ velocity;
    VecXZ intent;
    double y;
    Rank claim;
    float radius;
    float span;
    float opposition;
    float stuck;
    Bearing course;
    std::uint32_t layers;
    std::uint32_t index;  ///< In its crowd.
    std::uint8_t crowd;
    bool rooted;
    bool yielding;
    bool arrived;
    bool halted;
    bool in_file;
};

/// Slower than anyone would wait behind.
inline bool is_standing(const Body& body) { return length_squared(body.velocity) < 0.1 * 0.1; }

/// The vector code reads positions as whole numbers of these, whose differences are exact anywhere.
inline constexpr float ticks_per_metre = 64;

inline std::int32_t to_ticks(double metres) {
    constexpr double most = (1 << 30) - (1 << 25);
    return static_cast<std::int32_t>(std::min(std::max(metres * ticks_per_metre, -most), most));
}

/// The little of an agent that sorting needs, kept apart so that the sort reads little memory.
struct AgentMark {
    static AgentMark of(const Agent& agent) {
        return {to_ticks(agent.position.x), to_ticks(agent.position.z), agent.radius};
    }

    std::int32_t x = 0;
    std::int32_t z = 0;
    float radius = 0;  ///< Metres; 0 where there is no agent.
};

/// Who matters to an agent: those who are near, and those ahead who are on course to be.
struct Lookout {
    Bearing heading;
    float speed;    ///< That it would like.
    float sight;    ///< Metres ahead.
    float near;     ///< Metres from its centre to the rim of another that counts as near.
    float berth;    ///< The same for passing.
    float horizon;  ///< Seconds.
};

class AgentGrid {
public:
    explicit AgentGrid(Memory* memory);

    void reserve(std::size_t agents);

    /// Orders the crowds' agents by cell. Then `gather` must cover all of them, in any parts.
    void sort(std::span<CrowdData* const> crowds);
    void gather(std::span<CrowdData* const> crowds, std::uint32_t first, std::uint32_t end);

    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] float largest_radius() const { return largest_radius_; }
    [[nodiscard]] const Body& operator[](std::uint32_t body) const { return bodies_[body]; }

    /// The other bodies that one's lookout covers, and perhaps a few more. They are written to `room`, which
    /// must hold `lanes` more than the grid does.
    std::span<const std::uint32_t> look(std::uint32_t body, const Lookout& lookout,
                                        std::uint32_t* room) const;

    /// Calls `visit` with every body in a rectangle, and some others.
    template <class Visit>
    void for_each_in(const Rect& rect, Visit visit) const {
        for_each_run({to_ticks(rect.min.x), to_ticks(rect.min.z)},
                     {to_ticks(rect.max.x), to_ticks(rect.max.z)},
                     [&](std::uint32_t first, std::uint32_t end) {
                         for (; first < end; ++first) visit(bodies_[first]);
                     });
    }

private:
    struct Sieve;

    [[nodiscard]] Int4 sift(const Sieve& sieve, std::uint32_t first) const;

    /// Rows of cells are wound round one array, so that any world fits and each row of a box is one run.
    [[nodiscard]] std::uint32_t cell_at(std::int32_t column, std::int32_t row) const {
        return (static_cast<std::uint32_t>(row) * row_cells_ + static_cast<std::uint32_t>(column)) &
               (cells_ - 1);
    }

    /// Calls `visit(first, end)` with runs of bodies, no two alike, that hold all those in a box of ticks.
    template <class Visit>
    void for_each_run(Point low, Point high, Visit visit) const {
        const std::int32_t column = low.x >> column_shift_;
        const std::int32_t row = low.z >> row_shift_;
        auto columns = static_cast<std::uint32_t>((high.x >> column_shift_) - column + 1);
        auto rows = static_cast<std::uint32_t>((high.z >> row_shift_) - row + 1);
        std::uint32_t cell = cell_at(column, row);
        if (columns > row_cells_ || std::uint64_t{rows} * row_cells_ > cells_) {
            cell = 0;
            columns = cells_;
            rows = 1;
        }
        // A row that passes the end of the array goes on at its start.
        for (std::uint32_t left = columns; rows > 0;) {
            const std::uint32_t taken = std::min(left, cells_ - cell);
            visit(starts_[cell], starts_[cell + taken]);
            if (taken < left) {
                left -= taken;
                cell = 0;
                continue;
            }
            cell = (cell + taken - columns + row_cells_) & (cells_ - 1);
            left = columns;
            --rows;
        }
    }

    void choose_cells(std::span<CrowdData* const> crowds);

    std::uint32_t size_ = 0;
    std::uint32_t cells_ = 1;  ///< A power of two.
    std::uint32_t row_cells_ = 1;
    int column_shift_ = 0;
    int row_shift_ = 0;
    float largest_radius_ = 0;
    Vector<std::uint32_t> starts_;  ///< Of each cell's bodies.
    Vector<std::uint32_t> homes_;   ///< Each agent's cell, by crowd and index.
    Vector<std::uint32_t> order_;   ///< Each body's index and, above that, its crowd.
    Vector<Body> bodies_;
    Vector<std::uint32_t> x_;  ///< These five are in ticks, and have a spare vector at the end.
    Vector<std::uint32_t> z_;
    Vector<float> velocity_x_;
    Vector<float> velocity_z_;
    Vector<float> radius_;
};

}  // namespace wend::detail
