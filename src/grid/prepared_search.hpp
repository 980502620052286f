#pragma once

#include "grid/search.hpp"
#include "grid/subgoals.hpp"

namespace wend::detail {

/// A search between two passable tiles of a prepared grid. Its visits are the start and, once found, the
/// goal.
class PreparedSearch final : public GridSearch {
public:
    explicit PreparedSearch(Memory* memory) : query_(memory), sources_(memory), targets_(memory) {}

    void start(const Subgoals& subgoals, std::uint32_t weight, TilePos from, TilePos to);
    SearchEnd run(std::uint64_t& expanded, std::uint64_t limit) override;

    [[nodiscard]] std::uint32_t visit_count() const override { return found_ == none ? 1 : 2; }
    [[nodiscard]] Visit visit(std::uint32_t index) const override;
    std::uint64_t trace(std::uint32_t index, Vector<TilePos>& tiles) const override;

private:
    const Subgoals* subgoals_ = nullptr;
    std::uint32_t weight_ = 1;
    TilePos start_;
    Visit goal_;
    std::span<const std::uint32_t> corners_;
    HierarchyQuery query_;
    Vector<Terminal> sources_;
    Vector<Terminal> targets_;
};

}  // namespace wend::detail
