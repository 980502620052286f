// Which meshes a snapshot's flags are good for.
#include "mesh/streamed.hpp"
#include "support/wend_bytes.hpp"

namespace wend::testing {
namespace {

constexpr Vec3 flagged_spot{12, 0, 4};
constexpr MeshTilePos flagged_tile{1, 0};
constexpr MeshSettings small_tiles{.tile_size = 8};

/// The meadow with a crate well inside one tile.
Ground meadow_with_crate(Vec3 corner) {
    scenes::Level level = meadow();
    level.add_box(corner, corner + Vec3{1, 1, 1});
    return level.ground();
}

Ground crate_by_the_flags() { return meadow_with_crate({10, 0, 2}); }

PolygonRef polygon_to_flag(const NavMesh& mesh) { return MeshQuery(mesh).nearest(flagged_spot)->polygon; }

wend_bytes::File state_of_mesh(const NavMesh& mesh) {
    wend_bytes::File bytes;
    mesh.snapshot(bytes).value();
    return bytes;
}

/// With an obstacle on the flagged tile, and flags on an earlier one too.
wend_bytes::File flag_and_save(NavMesh& mesh) {
    mesh.set_flags(polygon_to_flag(mesh), 5).value();
    mesh.set_flags(MeshQuery(mesh).nearest({4, 0, 4})->polygon, 6).value();
    mesh.add_obstacle(Cylinder{{14, 0, 6}, 0.3, 2}).value();
    mesh.update();
    return state_of_mesh(mesh);
}

void expect_flags_refused(NavMesh& mesh, const wend_bytes::File& saved, std::string_view words) {
    const wend_bytes::File before = state_of_mesh(mesh);
    const std::uint64_t hash = mesh.hash();
    const std::uint64_t version = mesh.version();
    EXPECT_TRUE(refused_with(mesh.restore(saved), ErrorCode::stale, words));
    EXPECT_EQ(state_of_mesh(mesh), before);
    EXPECT_EQ(mesh.hash(), hash);
    EXPECT_EQ(mesh.version(), version);
}

void expect_flags_taken(NavMesh& mesh, const wend_bytes::File& saved) {
    ASSERT_TRUE(mesh.restore(saved));
    EXPECT_EQ(state_of_mesh(mesh), saved);
    keep_round(mesh, {}, everywhere, everywhere);
    EXPECT_EQ(mesh.polygon_flags(polygon_to_flag(mesh)).value(), 5);
}

TEST(SnapshotFlags, AreRefusedOnAMeshThatBeganWithOtherTiles) {
    NavMesh mesh = plain(40);
    const wend_bytes::File saved = flag_and_save(mesh);
    NavMesh other = baked(crate_by_the_flags(), small_tiles);
    other.set_flags(other.bounds(), 1, 9).value();
    other.add_link({{5, 0, 5}, {35, 0, 5}, 1}).value();
    expect_flags_refused(other, saved, "tile (1, 0), which is different");
    NavMesh patched = baked(meadow_with_crate({27, 0, 27}), small_tiles);
    expect_flags_refused(patched, saved, "began with other tiles");
}

TEST(SnapshotFlags, AreCheckedWithoutReadingTilesThatAreNotResident) {
    NavMesh whole = plain(40);
    Pack pack(whole);
    NavMesh mesh = pack.open();
    keep_round(mesh, {}, everywhere, everywhere);
    const wend_bytes::File saved = flag_and_save(mesh);
    EXPECT_EQ(flag_and_save(whole), saved);
    keep_round(mesh, {36, 0, 36}, 1, 1);
    ASSERT_FALSE(mesh.is_resident(flagged_tile));
    pack.unplugged = true;
    EXPECT_EQ(state_of_mesh(mesh), saved);
    EXPECT_TRUE(mesh.restore(saved));
    pack.unplugged = false;
    NavMesh empty = pack.open();
    expect_flags_taken(empty, saved);

    Pack other_pack(baked(crate_by_the_flags(), small_tiles));
    NavMesh other = other_pack.open();
    expect_flags_refused(other, saved, "tile (1, 0), which is different");
}

TEST(SnapshotFlags, FollowATileThatIsBakedOrRemovedAtRunTime) {
    Pack pack(plain(40));
    for (const bool streamed : {false, true}) {
        NavMesh mesh = streamed ? pack.open() : plain(40);
        keep_round(mesh, {}, everywhere, everywhere);
        const wend_bytes::File as_filed = flag_and_save(mesh);
        bake_tile(mesh, crate_by_the_flags(), flagged_tile).value();
        const wend_bytes::File with_crate = flag_and_save(mesh);
        expect_flags_taken(mesh, as_filed);
        mesh.remove_tile(flagged_tile);
        expect_flags_taken(mesh, with_crate);
        mesh.remove_tile(flagged_tile);
        expect_flags_taken(mesh, as_filed);
        if (!streamed) continue;
        NavMesh next_day = pack.open();
        expect_flags_taken(next_day, with_crate);
    }
}

TEST(SnapshotFlags, KnowARecordWithAnUnknownExtensionWhetherOrNotItIsResident) {
    using namespace wend_bytes;
    File file = plain(8).save().value();
    ASSERT_EQ(section_size(file, index_section), index_entry_size);
    const auto end = static_cast<std::ptrdiff_t>(section_start(file, tiles_section + 1));
    file.insert(file.begin() + end, {std::byte{4}, std::byte{0}});
    for (const std::size_t at :
         {section_start(file, index_section) + 8, table_start + tiles_section * entry_size + 8})
        write(file, at, read(file, at, 4) + 2, 4);
    reseal(file);
    NavMesh mesh = NavMesh::load(file).value();
    mesh.add_obstacle(Cylinder{{4, 0, 4}, 0.3, 2}).value();
    mesh.update();
    ASSERT_GT(mesh.set_flags(mesh.bounds(), 1, 5).value(), 0U);
    Pack pack(mesh);
    pack.bytes = file;
    NavMesh streamed = pack.open();
    EXPECT_TRUE(streamed.restore(state_of_mesh(mesh)));
    keep_round(streamed, {}, everywhere, everywhere);
    EXPECT_EQ(state_of_mesh(streamed), state_of_mesh(mesh));
}

TEST(SnapshotFlags, AreSavedWithoutAllocating) {
    CountingResource memory;
    NavMesh mesh = NavMesh::create(small_tiles, &memory).value();
    for (const MeshTilePos tile : {MeshTilePos{0, 0}, flagged_tile})
        bake_tile(mesh, meadow().ground(), tile).value();
    wend_bytes::File saved = flag_and_save(mesh);
    const auto allocations_to_save = [&] {
        const std::size_t before = memory.allocations();
        mesh.snapshot(saved).value();
        return memory.allocations() - before;
    };
    EXPECT_EQ(allocations_to_save(), 0U);
    bake_tile(mesh, meadow().ground(), flagged_tile).value();
    mesh.restore(saved).value();
    EXPECT_EQ(allocations_to_save(), 0U);
}

}  // namespace
}  // namespace wend::testing
