// The same edits, on the same ground, in a corner of the countryside and in the whole of it.
#include <fmt/format.h>
#include <wend/wend.hpp>

#include "bench/edits/growth.hpp"
#include "bench/peer/or_throw.hpp"
#include "bench/timing.hpp"
#include "scenes/countryside.hpp"

namespace wend::bench {
namespace {

using peer::or_throw;

constexpr int small_size = 128;  // Metres.

void expect(bool holds, const char* what) {
    if (!holds) throw std::runtime_error(fmt::format("edit-scaling expected {}", what));
}

class SavedBytes final : public MeshReader {
public:
    explicit SavedBytes(const NavMesh& mesh) : bytes_(or_throw(mesh.save())) {}

    [[nodiscard]] std::uint64_t size() const override { return bytes_.size(); }
    Result<> read(std::uint64_t offset, std::span<std::byte> out) override {
        std::ranges::copy(std::span(bytes_).subspan(offset, out.size()), out.begin());
        return {};
    }

private:
    std::pmr::vector<std::byte> bytes_;
};

/// Each edit gives the seconds that it took, and is then undone.
class World {
public:
    World(const scenes::Countryside& land, int size, double tile_size)
        : ground_(land.ground(0, size)),
          mesh_(or_throw(bake(ground_, {.walker = {.radius = 0.3}, .tile_size = tile_size}))),
          streamed_(or_throw(NavMesh::open(std::make_unique<SavedBytes>(mesh_)))),
          rebaker_(or_throw(Rebaker::create(ground_, mesh_, {.background = false}))) {
        const Vec3 foot = land.on_ground(68, 68);
        tower_.add_box(foot - Vec3{1.5, 2, 1.5}, foot + Vec3{1.5, 3, 1.5});
        for (const Block& wall : {Block{{44, -20, 42}, {4, 40, 0.3}}, Block{{44, -20, 46}, {4, 40, 0.3}},
                                  Block{{42, -20, 44}, {0.3, 40, 4}}})
            or_throw(mesh_.add_obstacle(wall));
        mesh_.update();
        keep_tiles(stream_radius);
        while (keep_tiles(evicting_radius_).evicted == 0) evicting_radius_ -= 0.02;
    }

    double close_room() {
        const std::size_t islands = mesh_.island_count();
        ObstacleId wall;
        const double seconds = seconds_of([&] {
            wall = or_throw(mesh_.add_obstacle(Block{{46, -20, 44}, {0.3, 40, 4}}));
            return mesh_.update();
        });
        expect(mesh_.island_count() > islands, "the fourth wall to close the room");
        or_throw(mesh_.remove_obstacle(wall));
        mesh_.update();
        return seconds;
    }

    double build_tower() {
        const std::size_t islands = mesh_.island_count();
        PieceId tower;
        const double seconds = seconds_of([&] {
            tower = or_throw(ground_.add_piece(tower_.triangles()));
            return rebaker_.flush();
        });
        expect(mesh_.island_count() > islands, "the tower's top to be an island");
        or_throw(ground_.remove_piece(tower));
        rebaker_.flush();
        return seconds;
    }

    double evict_tile() {
        keep_tiles(stream_radius);
        std::size_t evicted = 0;
        const double seconds = seconds_of([&] { return evicted = keep_tiles(evicting_radius_).evicted; });
        expect(evicted == 1, "one tile to be evicted");
        return seconds;
    }

private:
    /// Metres. It stays inside the small world, so both have the same tiles in.
    static constexpr double stream_radius = 56;

    TileChanges keep_tiles(double radius) {
        constexpr Vec3 player{61.3, 0, 66.1};  // No two of the farthest tiles are equally far from here.
        return or_throw(streamed_.keep_tiles({&player, 1}, radius, radius));
    }

    Ground ground_;
    NavMesh mesh_;
    NavMesh streamed_;
    Rebaker rebaker_;
    scenes::Level tower_;
    double evicting_radius_ = stream_radius;
};

}  // namespace

Outcome measure_edit_scaling(const Options& options) {
    // The land is always the 1 km one or more, so that the river and the trunks keep clear of the edits.
    const scenes::Countryside land(std::max(options.forest_size, 1024));
    std::vector<Entry> entries;
    for (const double tile_size : {8, 16, 32}) {
        World small(land, small_size, tile_size);
        World large(land, std::max(options.forest_size, small_size), tile_size);
        for (const auto& [name, edit] : {std::pair{"a room closed", &World::close_room},
                                         {"a tower baked", &World::build_tower},
                                         {"a tile evicted", &World::evict_tile}}) {
            const std::array<Trial, 2> trials{std::bind_front(edit, &small), std::bind_front(edit, &large)};
            const std::vector<double> best = best_seconds(trials, 20 * options.rounds);
            entries.push_back(
                growth_entry(fmt::format("{}, {} m tiles", name, tile_size), {best[0], best[1]}));
        }
    }
    return worst_growth(entries);
}

}  // namespace wend::bench
