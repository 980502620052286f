// Further heights, low ground and links' sizes, in files and snapshots.
#include "mesh/codec/tile_codec.hpp"
#include "mesh/streamed.hpp"
#include "support/low_ground.hpp"
#include "support/wend_bytes.hpp"

namespace wend::testing {
namespace {

using wend_bytes::File;

constexpr Link narrow_link{.from = {1, 0, 1}, .to = {6, 0, 6}, .id = 3, .max_radius = 0.5};

/// One tile, with a beam over it and a link.
NavMesh porch() {
    scenes::Level level;
    level.add_floor({0.5, 0.5}, {7.5, 7.5}, 0);
    level.add_box({3, 3, 0.5}, {3.2, 3.2, 7.5});
    Ground ground = level.ground();
    ground.add_link(narrow_link).value();
    return baked(ground, {.tile_size = 8, .more_heights = {2.5, 4}});
}

Link last_link_of(const NavMesh& mesh) {
    std::pmr::vector<LinkStatus> links;
    mesh.links(links);
    return links.back().link;
}

TEST(StoredSizes, AreLoadedAndStreamed) {
    const NavMesh mesh = porch();
    Pack pack(mesh);
    NavMesh streamed = pack.open();
    keep_round(streamed, {}, everywhere, everywhere);
    const NavMesh loaded = NavMesh::load(pack.bytes).value();
    EXPECT_EQ(loaded.save().value(), pack.bytes);
    for (const NavMesh* one : {&loaded, &std::as_const(streamed)}) {
        EXPECT_EQ(one->settings(), mesh.settings());
        EXPECT_EQ(one->hash(), mesh.hash());
        EXPECT_EQ(lowness_at(*one, {3, 0, 3}), 1);
        EXPECT_EQ(last_link_of(*one), narrow_link);
    }
}

TEST(StoredSizes, OfAnAddedLinkAreHashedSavedAndRestored) {
    NavMesh mesh = plain(8);
    Link link{.from = {1, 0, 1}, .to = {6, 0, 6}, .id = 9, .cost = 1};
    std::vector<std::uint64_t> hashes;
    NavMesh other = plain(8);
    for (const auto& [radius, height] :
         {std::pair{HUGE_VAL, HUGE_VAL}, {1, HUGE_VAL}, {HUGE_VAL, 1}, {1, 2}}) {
        link.max_radius = radius;
        link.max_height = height;
        mesh.add_link(link).value();
        mesh.prepare().value();
        EXPECT_EQ(std::ranges::count(hashes, mesh.hash()), 0);
        hashes.push_back(mesh.hash());
        EXPECT_EQ(last_link_of(NavMesh::load(mesh.save().value()).value()), link);
        File snapshot;
        mesh.snapshot(snapshot).value();
        other.restore(snapshot).value();
        EXPECT_EQ(last_link_of(other), link);
        EXPECT_EQ(other.hash(), mesh.hash());
        mesh.remove_link(link.id).value();
    }
}

TEST(StoredSizes, MustBeAboveZero) {
    NavMesh mesh = plain(8);
    for (const double bad : {0.0, -1.0, -HUGE_VAL, std::nan("")}) {
        EXPECT_TRUE(refused_with(mesh.add_link({.max_radius = bad}), ErrorCode::bad_argument, "max_radius"));
        EXPECT_TRUE(refused_with(mesh.add_link({.max_height = bad}), ErrorCode::bad_argument, "max_height"));
    }
}

TEST(StoredSizes, AGeneratedLinkWithNoneServesTheBakedWalkerAndIsSavedAsItWas) {
    NavMesh mesh = plain(8);
    bake_link(mesh, {.from = {1, 0, 1}, .to = {6, 0, 6}, .id = Link::first_generated_id});
    const File file = mesh.save().value();
    const NavMesh loaded = NavMesh::load(file).value();
    EXPECT_EQ(last_link_of(loaded).max_radius, Walker{}.radius + 0.25);
    EXPECT_EQ(loaded.save().value(), file);
}

TEST(StoredSizes, DamageIsRefusedOrLeavesASoundMesh) {
    using namespace wend_bytes;
    const File file = porch().save().value();
    const auto with = [&](std::size_t at, std::uint64_t value, std::size_t size) {
        File changed = file;
        write(changed, at, value, size);
        reseal(changed);
        return NavMesh::load(changed);
    };
    const std::size_t heights = section_start(file, index_section) - 16;
    for (const double bad : {0.0, 1.0, 1.8, 4.0, 5.0, std::nan("")})
        EXPECT_TRUE(refused_with(with(heights, std::bit_cast<std::uint64_t>(bad), 8), ErrorCode::bad_data,
                                 "more_heights"));
    const std::size_t end = section_start(file, tiles_section + 1);
    const std::size_t sizes = end - 11;
    EXPECT_TRUE(refused_with(with(end - 8, 0, 8), ErrorCode::bad_data, "links' sizes"));
    EXPECT_TRUE(refused_with(with(sizes + 2, 3, 1), ErrorCode::bad_data, "links' sizes"));
    EXPECT_TRUE(refused_with(with(sizes - 2, 3, 1), ErrorCode::bad_data, "low ground"));
    EXPECT_TRUE(refused_with(with(sizes - 1, 99, 1), ErrorCode::bad_data, "low ground"));
    for (std::size_t at = sizes - 8; at < end; ++at) {
        for (std::uint64_t value = 0; value < 12; ++value) {
            if (const Result<NavMesh> mesh = with(at, value, 1)) expect_convex_and_joined(*mesh);
        }
    }
}

}  // namespace
}  // namespace wend::testing
