#pragma once

#include "base/cost_heap.hpp"
#include "mesh/index/gates.hpp"
#include "mesh/tile/funnel.hpp"

namespace wend::detail {

/// Finds the cheapest ways between one point of a tile and all of its gates, within the tile. A wave carries
/// its funnel from portal to portal, so over even costs it measures the taut string. Where the cost changes,
/// it goes on as if from an image of its source, as light does.
class TileFlood {
public:
    struct Source {
        std::uint32_t polygon = 0;
        VecXZ at;
        double cost = 0;
        bool is_goal = false;  ///< The ways lead to it.
    };

    explicit TileFlood(Memory* memory)
        : planner(memory),
          waves_(memory),
          tree_(memory),
          open_(memory),
          records_(memory),
          costs_(memory),
          arrivals_(memory) {}

    void reserve(std::size_t waves);

    /// `other` is one more point to find the way to, which is numbered after the gates.
    void run(const PricedGround& ground, const TileCell& cell, const Source& source,
             const Source* other = nullptr);

    /// Gives the costs roughly and far sooner, from those of the polygon's vertices, for a cell that
    /// `is_estimated`. It finds no waves.
    void estimate(const PricedGround& ground, const TileCell& cell, const Source& source);
    /// What it costs to walk along a polygon's longest portal. An estimate may be off by a part of that.
    static double doubt_in(const PricedGround& ground, Place place);
    /// After an estimate, finds the waves that lead to one gate whose cost is finite.
    void run_to(const PricedGround& ground, std::uint32_t gate);

    /// It was one of those two.
    [[nodiscard]] bool is_estimate() const { return waves_.empty() || aim_ != none; }

    /// For each gate.
    [[nodiscard]] std::span<const float> costs() const { return costs_; }
    /// Lowers an entry for each of the tile's vertices, `stride` apart, to its cost.
    void lower_vertex_costs(const PricedGround& ground, float* costs, std::size_t stride) const;

    [[nodiscard]] std::uint32_t wave_count() const { return count_of(waves_); }
    /// The wave that got to a gate. The first wave is the source's.
    [[nodiscard]] std::uint32_t arrival(std::size_t gate) const { return arrivals_[gate]; }
    [[nodiscard]] std::uint32_t before(std::uint32_t wave) const { return waves_[wave].before; }
    /// Between a wave's polygon and the one before, in the direction of travel.
    [[nodiscard]] TileExit exit_of(std::uint32_t wave) const;

    GatePlanner planner;

private:
    /// It has just entered a polygon.
    struct Wave {
        const Edge* portal;
        const LinkArc* link;
        Funnel funnel;
        std::uint32_t polygon;
        std::uint32_t before;
        bool is_beaten = false;
    };

    /// The least costs to a portal's ends, the lesser point first, and the latest wave that had both.
    struct Record {
        float first = no_way;
        float second = no_way;
        std::uint32_t wave = none;
    };

    /// A wave at a portal where the cost changes.
    struct Crossing {
        const Edge& edge;
        Funnel funnel;  ///< The portal's own.
        double rate;
        double next_rate;
        std::uint32_t before;
    };

    [[nodiscard]] double cost_to(const Funnel& funnel, VecXZ at, double rate) const {
        return tree_.cost_via(tree_.tangent(funnel, at).turn, at, rate);
    }
    void add(const Wave& wave, double key);
    [[nodiscard]] bool is_promising(const Edge& edge, double right, double left) const;
    [[nodiscard]] double aimed_key(const Edge& edge, double right, double left) const;
    void offer(const Edge& edge, const Funnel& funnel, double right, double left, std::uint32_t before);
    void offer_pin(const Crossing& crossing, VecXZ at);
    std::optional<Funnel> image_of(const Crossing& crossing);
    void refract(const Crossing& crossing);
    void take_links(const PricedGround& ground, std::uint32_t index, double rate);
    void arrive(std::size_t gate, double cost, std::uint32_t wave);
    void start(const PricedGround& ground, const TileCell& cell, const Source& source, const Source* other);
    void expand(const PricedGround& ground, std::uint32_t index);

    const TileCell* cell_ = nullptr;
    Source source_;
    const Source* other_ = nullptr;
    std::uint32_t aim_ = none;  ///< The only gate that is wanted.
    bool skips_pockets_ = false;
    /// Images are not exact, so waves might outdo each other for ever. Past this many, none does.
    std::size_t most_waves_ = 0;
    Vector<Wave> waves_;
    TurnTree tree_;
    CostHeap open_;
    Vector<Record> records_;  ///< For each portal, and then each link arc.
    Vector<float> costs_;
    Vector<std::uint32_t> arrivals_;
};

}  // namespace wend::detail
