#include "mesh/streamed.hpp"
#include "support/wend_bytes.hpp"

namespace wend::testing {
namespace {

using namespace wend_bytes;

File small_file() {
    scenes::Level level;
    level.add_floor({0, 0}, {14, 8}, 0);
    level.add_ramp({1, 1}, {7, 4}, 0, 3, 2);
    level.add_box({10, 0, 3}, {11, 2, 4});
    return baked(level.ground(), {.tile_size = 8}).save().value();
}

TEST(File, SavingAndLoadingChangesNoResult) {
    const MeshSettings settings{.walker = Walker::small_creature(), .tile_size = 9, .origin = {-3.5, 7}};
    const NavMesh mesh = baked(clutter(7, 30).ground(), settings);
    const NavMesh loaded = NavMesh::load(mesh.save().value()).value();
    EXPECT_EQ(loaded.save().value(), mesh.save().value());
    EXPECT_EQ(loaded.settings(), resolve(settings).value());
    EXPECT_EQ(loaded.polygon_count(), mesh.polygon_count());
    Random random(1);
    Route before;
    Route after;
    for (int i = 0; i < 200; ++i) {
        const Vec3 from{random.between(0, 40), 1, random.between(0, 40)};
        const Vec3 to{random.between(0, 40), 2, random.between(0, 40)};
        ASSERT_EQ(MeshQuery(mesh).find_path(from, to, before), MeshQuery(loaded).find_path(from, to, after));
        ASSERT_TRUE(std::ranges::equal(before.points(), after.points()));
    }
}

TEST(File, MayHoldNoTiles) {
    EXPECT_EQ(NavMesh::load(NavMesh::create({}).value().save().value()).value().tile_count(), 0U);
}

TEST(File, RefusesEveryTruncationAndEveryFlippedBit) {
    File file = small_file();
    for (std::size_t size = 0; size < file.size(); ++size)
        ASSERT_FALSE(NavMesh::load(std::span(file).first(size)).ok()) << size;
    for (std::size_t bit = 0; bit < 8 * file.size(); ++bit) {
        file[bit / 8] ^= std::byte{1} << bit % 8;
        ASSERT_FALSE(NavMesh::load(file).ok()) << bit;
        file[bit / 8] ^= std::byte{1} << bit % 8;
    }
    ASSERT_TRUE(NavMesh::load(file).ok());
    file.back() ^= std::byte{1};
    EXPECT_TRUE(refused_with(NavMesh::load(file), ErrorCode::bad_data, "tile (1, 0) is damaged"));
    file.emplace_back();
    EXPECT_TRUE(refused_with(NavMesh::load(file), ErrorCode::bad_data, "follow the end"));
}

void expect_sound(const NavMesh& mesh) {
    std::pmr::vector<PolygonSide> others;
    std::vector<Vec3> corners;
    for_each_side(mesh, [&](PolygonRef polygon, const PolygonSide& side) {
        corners.push_back(side.from);
        if (!side.neighbor) return;
        mesh.polygon_sides(side.neighbor, others).value();
        EXPECT_TRUE(std::ranges::any_of(others, [&](const PolygonSide& other) {
            return other.neighbor == polygon && plan_distance(other.from, side.to) == 0;
        }));
    });
    MeshQuery query(mesh);
    Route route;
    for (std::size_t i = 1; i < corners.size(); i += 7) {
        const PathStatus status = query.find_path(corners[0], corners[i], route);
        EXPECT_TRUE(status == PathStatus::complete || status == PathStatus::partial ||
                    status == PathStatus::off_map);
    }
}

TEST(File, RefusesOrSurvivesAnyChangeUnderCorrectChecksums) {
    const File whole = small_file();
    int refused = 0;
    for (std::size_t bit = 8 * section_start(whole, 0); bit < 8 * whole.size(); ++bit) {
        File file = whole;
        file[bit / 8] ^= std::byte{1} << bit % 8;
        reseal(file);
        const Result<NavMesh> mesh = NavMesh::load(file);
        if (mesh) expect_sound(*mesh);
        ASSERT_TRUE(mesh || mesh.error().message().find("checksum") == std::string_view::npos) << bit;
        refused += mesh ? 0 : 1;
    }
    EXPECT_GT(refused, 1000);
}

TEST(File, RefusesOrSurvivesAnyAtlasUnderCorrectChecksums) {
    NavMesh whole = NavMesh::load(small_file()).value();
    bake_link(whole, {.from = {1, 0, 6}, .to = {13, 0, 6}});
    Pack pack(whole);
    const File sound = pack.bytes;
    int refused = 0;
    int led_out = 0;
    Route route;
    for (std::size_t bit = 8 * section_start(sound, atlas_section);
         bit < 8 * section_start(sound, tiles_section); ++bit) {
        pack.bytes = sound;
        pack.bytes[bit / 8] ^= std::byte{1} << bit % 8;
        reseal(pack.bytes);
        Result<NavMesh> mesh = pack.try_open();
        refused += mesh ? 0 : 1;
        if (!mesh) continue;
        for (const auto& [from, to] :
             {std::pair<Vec3, Vec3>{{2, 0, 6}, {12, 0, 1}}, {{12, 0, 1}, {6, 2.5, 2}}}) {
            keep_round(*mesh, from, 0, 0);
            led_out += MeshQuery(*mesh).find_path(from, to, route) == PathStatus::not_resident ? 1 : 0;
        }
    }
    EXPECT_GT(refused, 300);
    EXPECT_GT(led_out, 1000);
}

/// A file with one level tile, whose polygons are given as the record spells them.
Result<NavMesh> load_polygons(std::initializer_list<int> polygons, int area = 1) {
    File file = baked(meadow().ground(), {.tile_size = 64}).save().value();
    const std::size_t start = section_start(file, tiles_section);
    file.resize(start);
    detail::ByteWriter out(file);
    for (const int value : {0, 0, 16, 1, area, 0, 0, 1, 1, 1, 0}) out.varint(value);
    for (const int value : polygons) out.varint(value);
    out.varint(0);  // Links.
    write(file, table_start + tiles_section * entry_size + 8, file.size() - start);
    write(file, section_start(file, 1) + 8, file.size() - start, 4);
    reseal(file);
    return NavMesh::load(file);
}

TEST(File, NamesInconsistentContent) {
    // Steps are doubled, less one if negative: this triangle is (100, 100), (100, 500), (500, 500).
    EXPECT_NEAR(load_polygons({1, 3, 0, 0, 0, 200, 200, 0, 800, 800, 0}).value().walkable_area(), 19.53125,
                1e-9);
    const auto refused = [](const Result<NavMesh>& mesh, std::string_view words) {
        return refused_with(mesh, ErrorCode::bad_data, words);
    };
    EXPECT_TRUE(refused(load_polygons({1, 3, 0, 0, 0, 200, 200, 800, 0, 0, 800}), "not convex"));
    EXPECT_TRUE(refused(load_polygons({1, 3, 0, 0, 0, 200, 200, 0, 800, 9000, 0}), "outside the tile"));
    EXPECT_TRUE(refused(load_polygons({1, 3, 2, 0, 0, 200, 200, 0, 800, 800, 0}), "neighbour is missing"));
    EXPECT_TRUE(refused(load_polygons({1, 3, 1, 0, 0, 200, 200, 0, 800, 800, 0}), "not on the tile's edge"));
    EXPECT_TRUE(
        refused(load_polygons({2, 3, 0, 0, 0, 200, 200, 0, 800, 800, 0, 3, 3, 0, 0, 0, 799}), "lead back"));
    EXPECT_TRUE(refused(load_polygons({1, 3, 0, 0, 0, 200, 200, 0, 800, 800, 0}, 63), "area"));
    EXPECT_TRUE(refused(load_polygons({1, 2'000'000'000}), "under three corners"));
}

TEST(File, SkipsANewSectionUnlessItIsRequired) {
    for (const std::uint64_t flags : {0, 1}) {
        File file = small_file();
        const std::size_t entry = table_end(file);
        file.insert(file.begin() + static_cast<std::ptrdiff_t>(entry), entry_size, std::byte{});
        file.resize(file.size() + 5);
        write(file, 12, 5, 4);
        write(file, entry, 0x5754454e | flags << 32U);
        write(file, entry + 8, 5);
        reseal(file);
        EXPECT_EQ(NavMesh::load(file).ok(), flags == 0);
    }
}

/// Loads the small file with bytes added to a section: the settings, or the last of the tiles.
Result<NavMesh> load_extended(std::size_t section, const File& extension) {
    File file = small_file();
    const auto grow = [&](std::size_t at) { write(file, at, read(file, at, 4) + extension.size(), 4); };
    if (section == tiles_section) grow(section_start(file, atlas_section) - 12);
    file.insert(file.begin() + static_cast<std::ptrdiff_t>(section_start(file, section + 1)),
                extension.begin(), extension.end());
    grow(table_start + section * entry_size + 8);
    reseal(file);
    return NavMesh::load(file);
}

TEST(File, SkipsANewFieldUnlessItIsRequired) {
    NavMesh mesh = NavMesh::load(small_file()).value();
    const auto expect = [&](std::initializer_list<int> values, ErrorCode code, std::string_view words) {
        File extension;
        for (const int value : values) extension.push_back(static_cast<std::byte>(value));
        File snapshot;
        mesh.snapshot(snapshot).value();
        constexpr std::size_t fields_end = 22;  // Its own extension follows them, and is taken off.
        snapshot.erase(snapshot.begin() + fields_end, snapshot.end() - 8);
        snapshot.insert(snapshot.end() - 8, extension.begin(), extension.end());
        write(snapshot, snapshot.size() - 8, checksum(snapshot, 0, snapshot.size() - 8));
        const Result<> restored = mesh.restore(snapshot);
        EXPECT_TRUE(words.empty() ? restored.ok() : refused_with(restored, code, words)) << words;
        for (const std::size_t section : {std::size_t{0}, tiles_section}) {
            const Result<NavMesh> loaded = load_extended(section, extension);
            EXPECT_TRUE(words.empty() ? loaded.value().hash() == mesh.hash()
                                      : refused_with(loaded, code, words));
        }
    };
    expect({4, 3, 7, 7, 7, 6, 0}, {}, "");
    expect({4, 1, 7, 5, 1, 7}, ErrorCode::unsupported, "field 5 needs a newer build");
    expect({4, 3, 7}, ErrorCode::bad_data, "does not fill");
    expect({1, 1, 0x80}, ErrorCode::bad_data, "damaged");
    expect({0, 0}, ErrorCode::bad_data, "does not fill");
}

TEST(File, NamesANewerVersion) {
    File file = small_file();
    write(file, 8, 2, 4);
    reseal(file);
    EXPECT_TRUE(refused_with(NavMesh::load(file), ErrorCode::unsupported, "version 2"));
}

}  // namespace
}  // namespace wend::testing
