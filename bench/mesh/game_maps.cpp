#include "bench/mesh/game_maps.hpp"

#include <wend/io/grid_file.hpp>

#include "bench/peer/or_throw.hpp"
#include "scenes/tile_floors.hpp"

namespace wend::bench {
namespace {

constexpr std::array<std::string_view, 7> all_maps{"den520d",  "brc202d",      "Aurora",    "dustwallowkeys",
                                                   "AR0011SR", "Berlin_0_256", "16room_000"};
constexpr std::array<std::string_view, 3> few_maps{"den520d", "brc202d", "Berlin_0_256"};

}  // namespace

std::span<const std::string_view> game_maps(const Options& options) {
    return std::span(all_maps).first(options.quick() ? 1 : all_maps.size());
}

std::span<const std::string_view> few_game_maps(const Options& options) {
    return std::span(few_maps).first(options.quick() ? 1 : few_maps.size());
}

scenes::Level read_game_map(std::string_view map, const Options& options) {
    const io::GridFile grid =
        peer::or_throw(io::load_grid(options.data / "grids" / (std::string(map) + ".map")));
    return scenes::tile_floors(grid.weights, metres_a_tile);
}

std::vector<peer::RecastVariant> flat_variants(const Options& options, double radius) {
    // One cell height does as well as another.
    const double cell_height = std::ranges::max(options.peer_cell_heights);
    std::vector<peer::RecastVariant> variants;
    variants.reserve(options.peer_tiles.size());
    for (const double tile : options.peer_tiles)
        variants.push_back(
            {.tile_size = tile, .cell_height = cell_height, .ledges_only = true, .radius = radius});
    return variants;
}

}  // namespace wend::bench
