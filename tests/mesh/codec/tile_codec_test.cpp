#include "mesh/codec/tile_codec.hpp"

#include "mesh/streamed.hpp"

namespace wend::testing {
namespace {

std::int32_t draw_up_to(Random& random, std::int32_t most) {
    return static_cast<std::int32_t>(random.below(most + 1));
}

/// Gives each patch up to six nodes a side, and heights whose steps take from one byte to five.
void roughen(detail::TileShape& shape, Random& random) {
    shape.heights.clear();
    for (detail::HeightPatch& patch : shape.patches) {
        patch.first_height = detail::count_of(shape.heights);
        for (detail::PatchAxis* axis : {&patch.x, &patch.z})
            *axis = {0, detail::block_cells, static_cast<std::uint8_t>(1 + random.below(6))};
        const std::int32_t base = draw_up_to(random, random.below(8) == 0 ? 2'000'000'000 : 200);
        const std::int32_t range = random.below(4) == 0 ? 100 : 20;
        for (std::uint32_t node = 0; node < patch.node_count(); ++node)
            shape.heights.push_back(base - draw_up_to(random, range));
    }
}

void scatter_barriers(detail::TileShape& shape, Random& random) {
    shape.barriers.reset(true);
    for (std::int32_t left = draw_up_to(random, 150); left > 0; --left) {
        const detail::Point from{draw_up_to(random, 30'000), draw_up_to(random, 30'000)};
        const std::int32_t low = -draw_up_to(random, random.below(64) == 0 ? 2'000'000'000 : 50);
        shape.barriers.add({.from = from,
                            .to = {from.x + 1 + draw_up_to(random, 100), from.z},
                            .low = {low, low},
                            .high = {5, 5 + draw_up_to(random, 1)},
                            .solid = random.below(2) == 0});
    }
}

TEST(TileRecord, ReadsBackHeightsAndBarriersOfEverySizeAndRefusesOneCutShort) {
    const NavMesh mesh = baked(clutter(1, 20).ground());
    const detail::MeshData& data = detail::Access::data(mesh);
    detail::TileShape shape = data.tiles().find({0, 0})->shape;
    detail::TileShape read(&data.memory);
    detail::Vector<std::byte> record;
    detail::Vector<std::byte> again;
    Random random(1);
    for (int round = 0; round < 300; ++round) {
        roughen(shape, random);
        scatter_barriers(shape, random);
        detail::checksum_of(shape, record);
        ASSERT_TRUE(detail::decode_tile(record, data.layout, read));
        ASSERT_EQ(read.heights, shape.heights);
        detail::checksum_of(read, again);
        ASSERT_EQ(again, record);
        const std::vector<std::byte> cut(record.begin(), record.end() - 1);
        ASSERT_FALSE(detail::decode_tile(cut, data.layout, read));
    }
}

}  // namespace
}  // namespace wend::testing
