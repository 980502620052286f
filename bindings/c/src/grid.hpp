#pragma once

#include <wend/c/grid.h>
#include <wend/grid/tile_grid.hpp>

#include "arguments.hpp"

namespace wend::c {

class CallersTiles final : public TileSource {
public:
    CallersTiles(wend_tile_function function, void* user, GridLayout layout)
        : function_(function), user_(user), layout_(layout) {}

    [[nodiscard]] TileValue get(TilePos tile) const override { return function_(user_, tile.x, tile.y); }
    [[nodiscard]] GridLayout layout() const override { return layout_; }
    [[nodiscard]] std::uint64_t version() const override { return version_; }
    void move_version() { ++version_; }

private:
    wend_tile_function function_;
    void* user_;
    GridLayout layout_;
    std::uint64_t version_ = 0;
};

using HeldTiles = std::variant<TileGrid, CallersTiles>;

template <>
struct Named<wend_grid> {
    using Object = HeldTiles;
    static constexpr const char* noun = "grid";
};

const TileSource& source_of(wend_grid grid);
GridOptions grid_options_of(const wend_grid_options* options);

}  // namespace wend::c
