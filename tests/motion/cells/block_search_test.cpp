// The overlay on a map that is no mesh: a lattice of cells with random costs, against Floyd and Warshall.
#include "motion/cells/block_search.hpp"

#include <wend/base/random.hpp>

#include <gtest/gtest.h>

#include <deque>
#include <map>

#include "support/seeds.hpp"

namespace wend::detail {
namespace {

using Matrix = std::vector<std::vector<float>>;

void close_paths(Matrix& costs) {
    for (std::size_t via = 0; via < costs.size(); ++via) {
        for (std::vector<float>& row : costs) {
            for (std::size_t to = 0; to < costs.size(); ++to)
                row[to] = std::min(row[to], row[via] + costs[via][to]);
        }
    }
}

/// Six cells a side, in blocks of three. Cells share gates with their neighbours, and a few with any other.
class Lattice final : public BlockSource {
public:
    static constexpr int side = 6;

    Lattice(Random& random, bool has_one_way_streets) {
        for (int index = 0; index < side * side; ++index)
            cells_.emplace_back(std::pmr::get_default_resource());
        for (int index = 0; index < side * side; ++index) {
            if (index % side + 1 < side) join(random, index, index + 1);
            if (index + side < side * side) join(random, index, index + side);
        }
        for (int far = 0; far < 3; ++far) join(random, far, side * side - 1 - 2 * far);
        whole.assign(places_.size(), std::vector(places_.size(), no_way));
        for (int index = 0; index < side * side; ++index) price(random, index, has_one_way_streets);
        close_paths(whole);
    }

    static CellName name_of(int index) {
        const int x = index % side;
        const int z = index / side;
        return {static_cast<std::uint64_t>(x / 3 * 2 + z / 3), static_cast<std::uint32_t>(x % 3 * 3 + z % 3)};
    }

    const CellBlock* block(std::uint64_t name) override {
        const auto [entry, is_new] = blocks_.try_emplace(name, std::pmr::get_default_resource());
        std::array<const Cell*, 9> members{};
        for (int index = 0; index < side * side; ++index) {
            if (name_of(index).block == name) members[name_of(index).member] = &cells_[index];
        }
        if (is_new) {
            EXPECT_TRUE(entry->second.build(name, members));
        }
        return &entry->second;
    }

    [[nodiscard]] const std::vector<std::size_t>& nodes_of(int index) const { return nodes_[index]; }
    [[nodiscard]] std::size_t node_of(const Cell* cell, std::uint32_t gate) const {
        return nodes_[std::ranges::find(cells_, cell, [](const Cell& one) { return &one; }) - cells_.begin()]
                     [gate];
    }
    [[nodiscard]] VecXZ place_of(std::size_t node) const { return places_[node]; }

    Matrix whole;  ///< Between all the gates.

private:
    void join(Random& random, int a, int b) {
        for (std::uint32_t count = random.below(4); count > 0; --count) {
            shared_[a].emplace_back(name_of(b), places_.size());
            shared_[b].emplace_back(name_of(a), places_.size());
            const int row = a / side;
            places_.push_back({10 * (a % side + random.between(0, 1)), 10 * (row + random.between(0, 1))});
        }
    }

    void price(Random& random, int index, bool has_one_way_streets) {
        Cell& cell = cells_[index];
        std::ranges::sort(shared_[index]);
        std::vector<std::size_t>& nodes = nodes_[index];
        for (const auto& [beyond, node] : shared_[index]) {
            cell.gates.push_back({beyond, places_[node]});
            nodes.push_back(node);
        }
        cell.is_symmetric = !has_one_way_streets || random.below(2) == 0;
        Matrix costs(nodes.size(), std::vector(nodes.size(), 0.0F));
        for (std::size_t a = 0; a < nodes.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                const auto cost = [&] {
                    const double direct = length(places_[nodes[a]] - places_[nodes[b]]);
                    return random.below(2) == 0 ? no_way : static_cast<float>(direct * random.between(1, 3));
                };
                costs[a][b] = cost();
                costs[b][a] = cell.is_symmetric ? costs[a][b] : cost();
            }
        }
        close_paths(costs);
        for (std::size_t to = 0; to < nodes.size(); ++to) {
            for (std::size_t from = 0; from < nodes.size(); ++from) {
                cell.costs.push_back(costs[from][to]);
                whole[nodes[from]][nodes[to]] = std::min(whole[nodes[from]][nodes[to]], costs[from][to]);
            }
        }
    }

    std::deque<Cell> cells_;
    std::array<std::vector<std::pair<CellName, std::size_t>>, std::size_t{side} * side> shared_;
    std::array<std::vector<std::size_t>, std::size_t{side} * side> nodes_;
    std::vector<VecXZ> places_;
    std::map<std::uint64_t, CellBlock> blocks_;
};

/// From one gate of a cell to one of another.
struct Trip {
    Trip(Random& random, const Lattice& lattice) {
        for (std::size_t end = 0; end < 2; ++end) {
            do {
                cells[end] = static_cast<int>(random.below(Lattice::side * Lattice::side));
            } while (lattice.nodes_of(cells[end]).empty());
            const std::vector<std::size_t>& all = lattice.nodes_of(cells[end]);
            const std::uint32_t gate = random.below(count_of(all));
            nodes[end] = all[gate];
            costs[end].assign(all.size(), no_way);
            costs[end][gate] = 0;
        }
    }

    [[nodiscard]] BlockSearch::Plan plan(const Lattice& lattice, double rate) const {
        return {.start = {Lattice::name_of(cells[0]), costs[0]},
                .goal = {Lattice::name_of(cells[1]), costs[1]},
                .bound = {lattice.place_of(nodes[0]), rate}};
    }

    std::array<int, 2> cells{};
    std::array<std::size_t, 2> nodes{};
    std::array<std::vector<float>, 2> costs;
};

void run_in_slices(BlockSearch& search, Lattice& lattice, const BlockSearch::Plan& plan) {
    ASSERT_TRUE(search.begin(lattice, plan));
    for (std::uint64_t budget = 3; search.advance(lattice, budget) != BlockSearch::Outcome::ended; budget = 3)
        ASSERT_EQ(budget, 0U);
}

void expect_cheapest(const BlockSearch& search, const Lattice& lattice, const Trip& trip) {
    const float wanted = lattice.whole[trip.nodes[0]][trip.nodes[1]];
    ASSERT_EQ(search.has_way(), wanted != no_way);
    if (!search.has_way()) return;
    Vector<Hop> hops;
    search.trace(hops);
    std::size_t at = trip.nodes[0];
    EXPECT_EQ(lattice.node_of(hops.front().cell, hops.front().to), at);
    float cost = 0;
    for (const Hop& hop : std::span(hops).subspan(1, hops.size() - 2)) {
        ASSERT_EQ(lattice.node_of(hop.cell, hop.from), std::exchange(at, lattice.node_of(hop.cell, hop.to)));
        cost += hop.cell->costs_to(hop.to)[hop.from];
    }
    EXPECT_EQ(lattice.node_of(hops.back().cell, hops.back().from), at);
    EXPECT_EQ(at, trip.nodes[1]);
    EXPECT_NEAR(cost, wanted, 1e-3 * wanted);
}

TEST(BlockSearch, FindsTheCheapestWayFromOneEndOrBoth) {
    BlockSearch search(std::pmr::get_default_resource());
    for (std::uint64_t seed = 0; seed < testing::seeds(30); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Lattice lattice(random, seed % 2 == 1);
        for (int i = 0; i < 60; ++i) {
            const Trip trip(random, lattice);
            run_in_slices(search, lattice, trip.plan(lattice, i % 2));
            expect_cheapest(search, lattice, trip);
        }
    }
}

void expect_bounds(const BlockSearch& search, Lattice& lattice, const Trip& trip, int cell) {
    const std::vector<std::size_t>& nodes = lattice.nodes_of(cell);
    std::vector<float> costs(nodes.size());
    search.costs_to_goal(*lattice.block(Lattice::name_of(cell).block), Lattice::name_of(cell).member, costs);
    const float cheapest = lattice.whole[trip.nodes[0]][trip.nodes[1]];
    for (std::size_t gate = 0; gate < nodes.size(); ++gate) {
        const float wanted = lattice.whole[nodes[gate]][trip.nodes[1]];
        EXPECT_LE(costs[gate], wanted * 1.002F + 1e-3F);
        if (lattice.whole[trip.nodes[0]][nodes[gate]] + wanted < 1.15F * cheapest) {
            EXPECT_NEAR(costs[gate], wanted, 2e-3F * cheapest);
        }
    }
}

TEST(BlockSearch, BoundsEveryGatesCostAndKnowsThoseNearTheWay) {
    BlockSearch search(std::pmr::get_default_resource());
    for (std::uint64_t seed = 0; seed < testing::seeds(30); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Lattice lattice(random, seed % 2 == 1);
        const Trip trip(random, lattice);
        BlockSearch::Plan plan = trip.plan(lattice, 1);
        plan.overshoot = 0.2F;
        run_in_slices(search, lattice, plan);
        for (int cell = 0; cell < Lattice::side * Lattice::side && search.has_way(); ++cell)
            expect_bounds(search, lattice, trip, cell);
    }
}

TEST(CellBlock, RefusesACellWithTooManyGates) {
    Cell cell(std::pmr::get_default_resource());
    cell.gates.resize(CellBlock::most_gates + 1, {{1, 0}, {}});
    EXPECT_FALSE(CellBlock(std::pmr::get_default_resource()).build(0, std::array{&std::as_const(cell)}));
}

}  // namespace
}  // namespace wend::detail
