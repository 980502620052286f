// The list of changes that an edit yields, against a comparison of the whole mesh before and after.
#include "mesh/world/mesh_edit.hpp"

#include <map>
#include <set>

#include "mesh/file/span_reader.hpp"
#include "mesh/park.hpp"
#include "support/seeds.hpp"

namespace wend::testing {
namespace {

using detail::Access;
using detail::MeshData;
using detail::MeshEdit;
using detail::Tile;

/// All that a search can read of a tile itself, and of the links that end on it.
auto facts_of(const Tile& tile) {
    std::vector<PolygonFlags> flags;
    for (const detail::Face& face : tile.faces) flags.push_back(face.flags);
    std::vector<std::tuple<std::uint64_t, std::uint32_t, std::uint32_t, std::uint32_t, int>> links;
    for (const detail::LinkArc& link : tile.link_arcs) {
        links.emplace_back(link.id, link.polygon, link.other_tile->slot, link.other_tile->generation,
                           link.flags ? *link.flags : -1);
    }
    return std::pair(std::tuple(tile.slot, tile.generation, flags), links);
}

using Facts = std::map<MeshTilePos, decltype(facts_of(std::declval<Tile>()))>;

Facts facts_of(const MeshData& mesh) {
    Facts facts;
    mesh.tiles().for_each([&](const Tile& tile) { facts[tile.shape.coord] = facts_of(tile); });
    return facts;
}

/// The places where some part of the facts differs.
template <class Part>
std::set<MeshTilePos> differences(const Facts& before, const Facts& after, Part part) {
    std::set<MeshTilePos> places;
    for (const auto& [one, other] : {std::pair(&before, &after), std::pair(&after, &before)}) {
        for (const auto& [coord, facts] : *one) {
            if (!other->contains(coord) || part(other->at(coord)) != part(facts)) places.insert(coord);
        }
    }
    return places;
}

/// Keeps what it is told, and from that alone a count of each usable link.
class Witness final : detail::MeshWatcher {
public:
    explicit Witness(const MeshData& mesh) : mesh_(mesh) { mesh.watchers.add(*this); }
    Witness(const Witness&) = delete;
    Witness& operator=(const Witness&) = delete;
    ~Witness() { mesh_.watchers.remove(*this); }

    std::uint64_t edits = 0;
    std::multiset<MeshTilePos> tiles;
    std::set<MeshTilePos> places;
    std::map<std::uint64_t, int> usable_links;

private:
    void mesh_changed(const detail::MeshChanges& changes) override {
        ++edits;
        for (const detail::TileChange& change : changes.tiles) tiles.insert(change.coord);
        places.insert(changes.places.begin(), changes.places.end());
        changes.links.for_each([&](const detail::AnchoredLink& link, int count) {
            usable_links[link.link.id] += link.usable() ? count : 0;
        });
        std::erase_if(usable_links, [](const auto& entry) { return entry.second == 0; });
    }
    void mesh_ended() override {}

    const MeshData& mesh_;
};

/// Makes one call that may edit a streamed mesh.
class Editor {
public:
    Editor(NavMesh& mesh, const Ground& ground, std::uint64_t seed)
        : mesh_(mesh), ground_(ground), random_(seed) {
        mesh.snapshot(saved_).value();
    }

    void edit() {
        const std::uint64_t id = random_.below(8);
        const auto flags = static_cast<PolygonFlags>(random_.below(3));
        const Vec3 at = anywhere();
        switch (random_.below(10)) {
            case 0:
                std::ignore = mesh_.keep_tiles({&at, 1}, 18, 24).value();
                break;
            case 1:
                change_obstacles();
                break;
            case 2:
                mesh_.set_flags({at - Vec3{3, 3, 3}, at + Vec3{3, 3, 3}}, 1, flags).value();
                break;
            case 3:
                toggle_link(id);
                break;
            case 4:
                mesh_.set_link_open(id, flags != 0);
                break;
            case 5:
                mesh_.set_link_flags(id, flags);
                break;
            case 6:
                bake_tile(mesh_, ground_, mesh_.tile_at(at).value()).value();
                break;
            case 7:
                mesh_.remove_tile(mesh_.tile_at(at).value());
                break;
            case 8:
                mesh_.snapshot(saved_).value();
                break;
            default:
                std::ignore = mesh_.restore(saved_);  // It is refused if a flagged tile has gone.
        }
    }

private:
    Vec3 anywhere() { return {random_.between(0, 40), 0, random_.between(0, 40)}; }
    void toggle_link(std::uint64_t id) {
        if (!mesh_.remove_link(id)) mesh_.add_link({.from = anywhere(), .to = anywhere(), .id = id}).value();
    }
    void change_obstacles() {
        const Cylinder shape{anywhere(), random_.between(0.5, 4), 2, static_cast<int>(random_.below(2))};
        if (!mesh_.move_obstacle({1 + random_.below(4)}, shape)) mesh_.add_obstacle(shape).value();
        std::ignore = mesh_.remove_obstacle({1 + random_.below(8)});
        mesh_.update();
    }

    NavMesh& mesh_;
    const Ground& ground_;
    Random random_;
    std::pmr::vector<std::byte> saved_;
};

void expect_the_list(const MeshData& mesh, const Facts& before, const Witness& witness) {
    const Facts after = facts_of(mesh);
    const std::set<MeshTilePos> tiles =
        differences(before, after, [](const auto& facts) { return facts.first; });
    EXPECT_TRUE(std::ranges::equal(witness.tiles, tiles));
    EXPECT_TRUE(std::ranges::includes(witness.places, differences(before, after, std::identity{})));
    std::map<std::uint64_t, int> usable;
    for (const detail::AnchoredLink& link : mesh.links().all()) {
        if (link.usable()) ++usable[link.link.id];
    }
    EXPECT_EQ(witness.usable_links, usable);
}

TEST(MeshEdit, ListsJustWhatEachCallChanged) {
    std::size_t listed = 0;
    for (std::uint64_t seed = 1; seed <= seeds(3); ++seed) {
        const Ground ground = clutter(seed, 30).ground();
        const std::pmr::vector<std::byte> file =
            baked(ground, {.tile_size = 8, .max_drop = 3}).save().value();
        NavMesh mesh = NavMesh::open(std::make_unique<detail::SpanReader>(file)).value();
        Witness witness(Access::data(mesh));
        Editor editor(mesh, ground, seed);
        for (int call = 0; call < 300 && !HasFailure(); ++call) {
            SCOPED_TRACE("seed " + std::to_string(seed) + ", call " + std::to_string(call));
            const Facts before = facts_of(Access::data(mesh));
            const std::uint64_t version = mesh.version();
            witness.edits = 0;
            witness.tiles.clear();
            witness.places.clear();
            editor.edit();
            EXPECT_LE(witness.edits, 1U);
            EXPECT_EQ(mesh.version(), version + witness.edits);
            expect_the_list(Access::data(mesh), before, witness);
            listed += witness.tiles.size();
        }
    }
    EXPECT_GT(listed, 300U);
}

TEST(MeshEdit, NamesTheFiltersThatWereSetAndWhetherTheyBanOtherGround) {
    NavMesh mesh = baked(meadow().ground());
    Filter filter;
    filter.set_cost(2, 5).value();
    for (const bool bans : {false, true}) {
        if (bans) filter.ban(3).value();
        MeshEdit edit(Access::data(mesh));
        edit.set_filter(4, filter);
        const detail::MeshChanges& changes = edit.commit();
        EXPECT_EQ(changes.filters, 1U << 4U);
        EXPECT_EQ(changes.bans, bans);
        EXPECT_TRUE(changes.places.empty());
    }
}

TEST(MeshEdit, SaysWhenNewGroundDropsTheLandmarks) {
    NavMesh mesh = park();
    MeshData& data = Access::data(mesh);
    for (const bool had_them : {true, false}) {
        ASSERT_EQ(has_landmarks(mesh), had_them);
        MeshEdit edit(data);
        edit.replace_tile(data.make_tile(data.tiles().in_slot(0).shape)).value();
        EXPECT_EQ(edit.commit().landmarks, had_them);
    }
}

TEST(MeshEdit, HoldsLessThanTheLinksThemselvesWhileItMovesThemAll) {
    CountingResource memory;
    NavMesh mesh = NavMesh::load(baked(meadow().ground()).save().value(), &memory).value();
    const std::size_t without = memory.bytes();
    std::vector<Link> links(2100, {.from = {4, 0, 4}, .to = {9, 0, 9}});
    for (std::size_t i = 0; i < links.size(); ++i) links[i].id = i;
    mesh.add_links(links).value();
    const std::size_t with = memory.bytes();
    mesh.add_obstacle(Cylinder{{20, 0, 20}, 1, 2}).value();
    mesh.update();
    EXPECT_LT(memory.peak_bytes() - with, with - without);
}

TEST(MeshEdit, ChangesNothingUntilItIsCommitted) {
    NavMesh mesh = baked(meadow().ground(), {.tile_size = 8});
    MeshData& data = Access::data(mesh);
    const auto state = [&] {
        std::pmr::vector<std::byte> snapshot;
        mesh.snapshot(snapshot).value();
        return std::tuple(mesh.version(), mesh.hash(), snapshot, mesh.filter(0)->allows(2));
    };
    const auto before = state();
    for (const bool commits : {false, true}) {
        MeshEdit edit(data);
        Filter filter;
        filter.ban(2).value();
        edit.set_filter(0, filter);
        edit.set_obstacle(1,
                          detail::stamp_of(Cylinder{{30, 0, 30}, 1, 2}, data.layout, &data.memory).value());
        edit.add_link({.from = {4, 0, 4}, .to = {36, 0, 4}});
        for (int z = 0; z < 5; ++z) edit.remove_tile({2, z});
        EXPECT_EQ(state(), before);
        if (commits) edit.commit();
    }
    EXPECT_EQ(mesh.version(), std::get<0>(before) + 1);
    EXPECT_EQ(mesh.island_count(), 2U);
    EXPECT_TRUE(connects(mesh, {4, 0, 30}, {36, 0, 36}));
    EXPECT_FALSE(is_walkable(MeshQuery(mesh), {30, 0, 30}));
}

}  // namespace
}  // namespace wend::testing
