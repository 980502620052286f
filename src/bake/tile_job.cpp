#include "bake/tile_job.hpp"

#include "bake/excerpts.hpp"
#include "bake/given_links.hpp"
#include "mesh/carve/carving.hpp"
#include "mesh/codec/tile_codec.hpp"
#include "mesh/geometry/hull.hpp"

namespace wend::detail {
namespace {

CellRange alone(MeshTilePos tile) { return {{tile.x, tile.z}, {tile.x, tile.z}}; }

// Both give minus infinity or NaN where there is none.

double height_at(const HeightGrid& grid, VecXZ at) {
    const double x = (at.x - grid.origin.x) / grid.spacing.x - grid.first.x;
    const double z = (at.z - grid.origin.z) / grid.spacing.z - grid.first.z;
    if (x < 0 || z < 0 || x >= grid.columns - 1 || z >= grid.rows - 1) return -infinity;
    const auto column = static_cast<std::size_t>(x);
    const auto row = static_cast<std::size_t>(z);
    const auto along = [&](std::size_t line) {
        const float* const pair = &grid.heights[line * grid.columns + column];
        return pair[0] + (pair[1] - pair[0]) * (x - static_cast<double>(column));
    };
    return grid.origin.y + along(row) + (along(row + 1) - along(row)) * (z - static_cast<double>(row));
}

double height_at(const TriangleSet& set, const IndexTriple& face, VecXZ at) {
    const auto corner = [&](int number) { return set.vertices[face[number % 3]]; };
    const double whole = turn(plan(corner(0)), plan(corner(1)), plan(corner(2)));
    double height = 0;
    for (int i = 0; i < 3; ++i) {
        const double part = turn(plan(corner(i + 1)), plan(corner(i + 2)), at);
        if (whole == 0 || part / whole < -1e-9) return -infinity;
        height += part / whole * corner(i).y;
    }
    return height;
}

}  // namespace

TileJob::TileJob(MeshData& mesh, MeshTilePos coord, Memory* memory)
    : excerpt(memory), mesh_(mesh), coord_(coord), obstacles_(memory), sources_(memory) {}

void TileJob::take_ground(const GroundData& ground) {
    cut_excerpt(ground, mesh_.layout, alone(coord_), excerpt);
}

void TileJob::take_obstacles() {
    Scratch<1024> scratch(excerpt.memory);
    Vector<PlacedStamp> stamps(scratch.memory());
    mesh_.overlay().list_over(coord_, mesh_.layout, stamps);
    obstacles_.reserve(stamps.size());
    for (const auto& [serial, stamp] : stamps)
        obstacles_.emplace_back(serial, Stamp{Vector<VecXZ>(excerpt.memory)}).second = *stamp;
}

bool TileJob::has_floor(Vec3 position) const {
    const Walker& walker = mesh_.layout.settings.walker;
    const double lowest = position.y - walker.climb;
    const auto grid_has = [&](const HeightGrid& grid) { return height_at(grid, plan(position)) >= lowest; };
    const auto set_has = [&](const TriangleSet& set) {
        return std::ranges::any_of(set.faces, [&](const IndexTriple& face) {
            const double height = height_at(set, face, plan(position));
            return height >= lowest && height <= position.y + walker.height;
        });
    };
    return std::ranges::any_of(excerpt.grids, grid_has) || std::ranges::any_of(excerpt.sets, set_has);
}

Result<> TileJob::make_tile() {
    if (baker_->shape().polygons.empty()) return {};
    tile_ = mesh_.make_tile(baker_->shape());
    if (auto placed = place_given_links(excerpt, mesh_.layout, alone(coord_), std::array{&tile_->shape},
                                        nullptr, excerpt.memory);
        !placed)
        return placed;
    Vector<std::byte> record(excerpt.memory);
    tile_->checksum = checksum_of(*tile_, record);
    Vector<PlacedStamp> stamps(excerpt.memory);
    for (const auto& [serial, stamp] : obstacles_) stamps.push_back({serial, &stamp});
    if (Owned<Tile> cut = carve(*tile_, stamps, mesh_.layout)) tile_ = std::move(cut);
    return {};
}

void TileJob::step() {
    if (step_ == 0) outcome_ = check_bakeable(excerpt, mesh_.layout);
    if (step_ == 0 && outcome_) {
        baker_ = make_owned<TileBaker>(excerpt.memory, excerpt, mesh_.layout, excerpt.memory);
        bin_tile(excerpt, baker_->frame(), coord_, sources_);
    }
    if (outcome_)
        outcome_ = step_ < TileBaker::step_count ? baker_->step(step_, coord_, sources_) : make_tile();
    step_ = outcome_ ? step_ + 1 : step_count;
    if (step_ < step_count) return;
    baker_.reset();
    reset_to_room(obstacles_, 0);
}

Result<std::size_t> TileJob::hand_to(MeshEdit& edit) {
    if (!outcome_) return outcome_.error();
    const std::size_t polygons = tile_ ? tile_->baked().polygons.size() : 0;
    if (!tile_) {
        if (mesh_.tiles().find(coord_) != nullptr) edit.use_landmarks(false);
        edit.remove_tile(coord_);
    } else if (auto replaced = edit.replace_tile(std::move(tile_), this); !replaced) {
        return replaced.error();
    }
    Coverage& coverage = mesh_.coverage;
    if (coverage.is_part() && !coverage.covers(coord_))
        coverage.covered.push_back({coord_, {coord_.x + 1, coord_.z + 1}});
    return polygons;
}

Result<> check_tiled(const Layout& layout) {
    if (layout.is_baked()) return {};
    return Error(ErrorCode::unsupported, "the mesh was made from polygons, so it has no tiles to bake");
}

}  // namespace wend::detail
