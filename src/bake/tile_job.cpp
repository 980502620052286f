#include "bake/tile_job.hpp"

#include "bake/excerpts.hpp"
#include "bake/given_links.hpp"
#include "mesh/carve/carving.hpp"
#include "mesh/codec/tile_codec.hpp"

namespace wend::detail {
namespace {

CellRange alone(MeshTilePos tile) { return {{tile.x, tile.z}, {tile.x, tile.z}}; }

}  // namespace

TileJob::TileJob(MeshData& mesh, MeshTilePos coord, Memory* memory)
    : excerpt(memory), mesh_(mesh), coord_(coord), obstacles_(memory), sources_(memory), posts_(memory) {}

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

/// A tile keeps no other trace of a solid cylinder, by which to tell the hole that it makes from a pit.
void TileJob::list_posts() {
    for (const Volume& volume : excerpt.volumes) {
        if (volume.area != 0 || volume.points.size() != 1) continue;
        const Cylinder post{{volume.points[0].x, volume.y_min, volume.points[0].z},
                            volume.radius,
                            volume.y_max - volume.y_min};
        if (Result<Stamp> stamp = stamp_of(post, mesh_.layout, excerpt.memory))
            posts_.push_back(std::move(*stamp));
    }
}

Result<> TileJob::make_tile() {
    list_posts();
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
        edit.remove_tile(coord_);
    } else if (auto replaced = edit.replace_tile(std::move(tile_), posts_); !replaced) {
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
