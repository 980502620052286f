#include <wend/io/files.hpp>

#include "io/grids/grid_files.hpp"
#include "support/public_data.hpp"

namespace wend::testing {
namespace {

/// Counted with Python's own XML, JSON, base64 and zlib.
struct KnownMap {
    const char* file;
    TileRange range;
    std::size_t passable;
    const char* top_layer;
    std::size_t empty_on_top;
    std::int64_t id_sum;  ///< Over the top layer, of each id times 1 + column + 3 row.
};

const std::vector<KnownMap> known_maps{
    {"flare/averguard_complex.tmx", {0, 0, 101, 120}, 1703, "collision", 1755, 6770131},
    {"flare/frontier_plains.tmx", {0, 0, 256, 256}, 24454, "collision", 24459, 56073799},
    {"flare/goblin_warrens.tmx", {0, 0, 60, 80}, 1274, "collision", 1276, 1459342},
    {"json/all_layer_types/map.json", {0, 0, 8, 6}, 48, "Tile Layer 1", 0, 17724},
    {"json/b64_zlib/map.json", {0, 0, 8, 6}, 48, "Tile Layer 1", 0, 17724},
    {"json/hexagonal/map.json", {0, 0, 10, 10}, 100, "Tile Layer 1", 0, 15616},
    {"json/infinite_map/map.json", {5, 4, 13, 12}, 48, "Tile Layer 1", 16, 17724},
    {"rs-tiled/tiled_base64_external.tmx", {0, 0, 100, 100}, 161, "Tile Layer 1", 9839, 167458},
    {"rs-tiled/tiled_base64_gzip.tmx", {0, 0, 100, 100}, 161, "Tile Layer 1", 9839, 167458},
    {"rs-tiled/tiled_base64_zlib.tmx", {0, 0, 100, 100}, 161, "Tile Layer 1", 9839, 167458},
    {"rs-tiled/tiled_base64_zlib_infinite.tmx", {-32, 0, 32, 64}, 2304, "Overlay", 4093, 7068},
    {"rs-tiled/tiled_base64_zstandard.tmx", {0, 0, 100, 100}, 161, "Tile Layer 1", 9839, 167458},
    {"rs-tiled/tiled_csv.tmx", {0, 0, 100, 100}, 161, "Tile Layer 1", 9839, 167458},
    {"rs-tiled/tiled_flipped.tmx", {0, 0, 2, 2}, 4, "Tile Layer 1", 0, 36},
    {"rs-tiled/tiled_group_layers.tmx", {0, 0, 8, 8}, 27, "tile-3", 55, 4794},
    {"rs-tiled/tiled_xml.tmx", {0, 0, 100, 100}, 70, "Tile Layer 1", 9930, 49238},
    {"tiled/desert.tmx", {0, 0, 40, 40}, 1600, "Ground", 0, 3769423},
    {"tiled/hexagonal-mini.tmx", {0, 0, 20, 20}, 400, "Ground", 0, 122002},
    {"tiled/isometric_grass_and_water.tmx", {0, 0, 25, 25}, 625, "Tile Layer 1", 0, 200725},
    {"tiled/isometric_staggered_grass_and_water.tmx", {0, 0, 25, 50}, 1250, "Tile Layer 1", 0, 842638},
    {"tiled/orthogonal-outside.tmx", {0, 0, 45, 31}, 1395, "Fringe", 1205, 3146593},
};

TEST(PublicGrids, EveryTiledMapHasTheTilesThatAnotherReaderFinds) {
    SKIP_WITHOUT_PUBLIC_DATA();
    for (const KnownMap& known : known_maps) {
        SCOPED_TRACE(known.file);
        const std::filesystem::path file = public_data() / "tiled" / known.file;
        const io::GridFile read = io::load_grid(file, {.layers = {known.top_layer}}).value();
        EXPECT_EQ(read.weights.range(), known.range);
        EXPECT_EQ(read.weights.passable_count(), known.passable);
        std::int64_t sum = 0;
        read.layers.at(0).for_each(known.range, [&](TilePos tile, TileValue id) {
            sum += id * (1 + tile.x - known.range.x0 + 3 * (tile.y - known.range.y0));
        });
        EXPECT_EQ(sum, known.id_sum);
        EXPECT_EQ(io::load_grid(file, {.blocked = {known.top_layer}, .empty = io::EmptyTiles::open})
                      ->weights.passable_count(),
                  known.empty_on_top);
    }
}

TEST(PublicGrids, EveryMovingAiMapHasAPassableTileForEachOpenLetter) {
    SKIP_WITHOUT_PUBLIC_DATA();
    int maps = 0;
    for (const auto& entry : std::filesystem::directory_iterator(public_data() / "grids")) {
        if (entry.path().extension() != ".map") continue;
        ++maps;
        const auto open = std::ranges::count_if(io::read_file(entry).value(), [](char letter) {
            return letter == '.' || letter == 'G' || letter == 'S';
        });
        EXPECT_EQ(io::load_grid(entry)->weights.passable_count(), open) << entry;
    }
    EXPECT_GE(maps, 10);
}

}  // namespace
}  // namespace wend::testing
