#include "mesh/carve/parcel_tree.hpp"

#include <utility>

#include "base/access.hpp"
#include "base/hash.hpp"
#include "base/scratch.hpp"
#include "mesh/carve/cutter.hpp"
#include "mesh/geometry/hull.hpp"

namespace wend::detail {
namespace {

/// A parcel has at least so many cells a side.
constexpr double least_cells = 6;
/// Quanta by which rounding can move a side.
constexpr double rounding = 2;

/// Quartering adds polygons, the more so across a large parcel. In the smallest that can be quartered it
/// gains little, since most obstacles would lie in several quarters.
bool is_crowded(std::size_t stamps, std::int32_t side, const Layout& layout) {
    const double cells = side / layout.cell_quanta;
    const double most = cells < 4 * least_cells ? 14 : std::clamp(cells / 8, 4.0, 16.0);
    return cells >= 2 * least_cells && static_cast<double>(stamps) > most;
}

/// How a convex ring lies to a rectangle that its bounds touch.
enum class Lie : std::uint8_t { apart, across, over };

Lie lie_of(std::span<const VecXZ> ring, const Rect& rect) {
    const VecXZ centre = lerp(rect.min, rect.max, 0.5);
    const VecXZ half = rect.max - centre;
    Lie lie = ring.size() < 3 ? Lie::across : Lie::over;
    VecXZ from = ring.back();
    for (const VecXZ to : ring) {
        const double depth = turn(from, to, centre);
        const double reach = std::abs(to.z - from.z) * half.x + std::abs(to.x - from.x) * half.z;
        if (depth < -reach) return Lie::apart;
        if (depth < reach) lie = Lie::across;
        from = to;
    }
    return lie;
}

class TreeCutter {
public:
    TreeCutter(const TileShape& baked, const Layout& layout, Memory* kept, Memory* scratch)
        : baked_(baked),
          layout_(layout),
          origin_(Point{baked.coord.x, baked.coord.z}.vec() * layout.tile_quanta),
          kept_(kept),
          scratch_(scratch),
          bounds_(baked.polygons.size(), scratch),
          copies_(baked.corners.size(), none, scratch),
          tasks_(scratch) {
        for (const Corner& corner : baked.corners) bounds_[corner.polygon].include(corner.at.vec());
    }

    void run(Parcel& root, std::span<const PlacedStamp> stamps, Vector<const Parcel*>& leaves) {
        root.high = {layout_.tile_quanta, layout_.tile_quanta};
        Task all{&root, {stamps.begin(), stamps.end(), scratch_}, Vector<std::uint32_t>(scratch_)};
        for (std::uint32_t polygon = 0; polygon < bounds_.size(); ++polygon) all.polygons.push_back(polygon);
        for (tasks_.push_back(std::move(all)); !tasks_.empty();) {
            Task task = std::move(tasks_.back());
            tasks_.pop_back();
            cut(task);
        }
        for (Vector<const Parcel*> open(1, &root, scratch_); !open.empty();) {
            const Parcel& parcel = *open.back();
            open.pop_back();
            if (!parcel.quarters[0]) leaves.push_back(&parcel);
            for (const Owned<Parcel>& quarter : parcel.quarters) {
                if (quarter) open.push_back(quarter.get());
            }
        }
    }

private:
    /// A parcel whose obstacles have changed, with what may touch it.
    struct Task {
        Parcel* parcel;
        Vector<PlacedStamp> stamps;
        Vector<std::uint32_t> polygons;
    };

    static Rect window_of(const Parcel& parcel) { return {parcel.low.vec(), parcel.high.vec()}; }
    /// On the mesh's lattice.
    [[nodiscard]] Rect reach_of(const Parcel& parcel) const {
        return Rect{parcel.low.vec() + origin_, parcel.high.vec() + origin_}.grown(rounding);
    }

    [[nodiscard]] HeightRange ground_under(const Task& task) const {
        HeightRange all;
        for (const std::uint32_t polygon : task.polygons) {
            const HeightRange range =
                surface_range(baked_, baked_.surfaces[baked_.polygons[polygon].surface],
                              bounds_[polygon].within(window_of(*task.parcel).grown(rounding)), layout_);
            all = {std::min(all.low, range.low), std::max(all.high, range.high)};
        }
        return all;
    }

    /// Drops the stamps that miss the parcel, and those that lie under one which covers it all.
    void drop_unseen(Task& task) const {
        const Rect reach = reach_of(*task.parcel);
        PlacedStamp cover{0, nullptr};
        std::erase_if(task.stamps, [&](PlacedStamp placed) {
            const Lie lie = lie_of(placed.stamp->ring, reach);
            if (lie == Lie::over && (cover.stamp == nullptr || cover.stamp->area != 0)) cover = placed;
            return lie == Lie::apart;
        });
        if (cover.stamp == nullptr) return;
        const HeightRange ground = ground_under(task);
        std::erase_if(task.stamps, [&](PlacedStamp placed) {
            const Stamp& stamp = *placed.stamp;
            const bool beaten = cover.stamp->area == 0 ? placed.serial != cover.serial
                                                       : stamp.area != 0 && placed.serial < cover.serial;
            const double lowest = stamp.lowest_floor_for(layout_.tallest(), layout_);
            return beaten && cover.stamp->floors.low <= std::max(lowest, ground.low) &&
                   cover.stamp->floors.high >= std::min(stamp.floors.high, ground.high);
        });
    }

    void cut(Task& task) {
        Parcel& parcel = *task.parcel;
        const std::int32_t side = parcel.high.x - parcel.low.x;
        const bool is_root = side == layout_.tile_quanta;
        if (task.polygons.empty()) task.stamps.clear();
        if (!is_root) drop_unseen(task);
        const std::uint64_t hash = hash_of(task.stamps);
        if (std::exchange(parcel.shown_hash, hash) == hash) return;
        if (is_crowded(task.stamps.size(), side, layout_)) {
            store(parcel, TileShape(scratch_), {});
            for (unsigned i = 0; i < 4; ++i) hand_down(task, i);
        } else {
            parcel.quarters = {};
            cut_leaf(task);
        }
    }

    void hand_down(const Task& task, unsigned index) {
        const Parcel& parcel = *task.parcel;
        Owned<Parcel>& quarter = task.parcel->quarters[index];
        if (!quarter) {
            const Point middle{(parcel.low.x + parcel.high.x) / 2, (parcel.low.z + parcel.high.z) / 2};
            quarter = make_owned<Parcel>(kept_, kept_);
            quarter->low = parcel.low;
            quarter->high = parcel.high;
            (index % 2 == 0 ? quarter->high : quarter->low).x = middle.x;
            (index / 2 == 0 ? quarter->high : quarter->low).z = middle.z;
        }
        Task next{quarter.get(), Vector<PlacedStamp>(scratch_), Vector<std::uint32_t>(scratch_)};
        const Rect reach = reach_of(*quarter);
        next.stamps.reserve(task.stamps.size() / 2);
        for (const PlacedStamp placed : task.stamps) {
            if (!placed.stamp->bounds.within(reach).empty()) next.stamps.push_back(placed);
        }
        const std::uint64_t hash = hash_of(next.stamps);
        if (std::exchange(quarter->hash, hash) == hash) return;
        const Rect window = window_of(*quarter).grown(rounding);
        for (const std::uint32_t polygon : task.polygons) {
            if (!bounds_[polygon].within(window).empty()) next.polygons.push_back(polygon);
        }
        tasks_.push_back(std::move(next));
    }

    /// A side that leads to none of the others is a seam.
    void copy_polygons(std::span<const std::uint32_t> polygons, TileShape& out) {
        const auto for_each_corner = [&](auto visit) {
            for (const std::uint32_t number : polygons) {
                const Polygon& polygon = baked_.polygons[number];
                for (std::uint32_t i = 0; i < polygon.corner_count; ++i)
                    visit(polygon.first_corner + i, polygon);
            }
        };
        for_each_corner([&](std::uint32_t corner, const Polygon& polygon) {
            if (corner == polygon.first_corner)
                out.polygons.push_back({count_of(out.corners), polygon.corner_count, polygon.surface});
            copies_[corner] = count_of(out.corners);
            out.corners.emplace_back(baked_.corners[corner]).polygon = count_of(out.polygons) - 1;
        });
        for (Corner& corner : out.corners) {
            if (corner.twin < Corner::seam) corner.twin = std::min(copies_[corner.twin], Corner::seam);
        }
        for_each_corner([&](std::uint32_t corner, const Polygon&) { copies_[corner] = none; });
    }

    /// Only a side on the tile's own edge stays a seam.
    Vector<Parcel::Rim> find_rims(const Parcel& leaf, TileShape& shape) const {
        Vector<Parcel::Rim> rims(shape.corners.get_allocator());
        for (std::uint32_t corner = 0; corner < shape.corners.size(); ++corner) {
            if (shape.corners[corner].twin != Corner::seam) continue;
            const Point from = shape.corners[corner].at;
            const Point to = shape.corners[shape.next(corner)].at;
            const bool along_z = from.x == to.x && (from.x == leaf.low.x || from.x == leaf.high.x);
            const bool on_edge =
                along_z || (from.z == to.z && (from.z == leaf.low.z || from.z == leaf.high.z));
            const std::int32_t across = along_z ? from.x : from.z;
            const bool is_outer = across == 0 || across == layout_.tile_quanta;
            if (!on_edge || !is_outer || !layout_.is_baked()) shape.corners[corner].twin = Corner::wall;
            if (!on_edge || is_outer) continue;
            const auto [start, end] = along_z ? std::pair(from.z, to.z) : std::pair(from.x, to.x);
            rims.push_back({2 * across + (along_z ? 0 : 1), std::min(start, end), std::max(start, end),
                            corner, start < end});
        }
        return rims;
    }

    void store(Parcel& parcel, TileShape shape, std::span<const Piece> pieces) const {
        const auto copy = [](const auto& from, auto& to) {
            reset_to_room(to, from.size());
            to.assign(from.begin(), from.end());
        };
        copy(find_rims(parcel, shape), parcel.rims);
        copy(shape.polygons, parcel.polygons);
        copy(shape.corners, parcel.corners);
        copy(shape.surfaces, parcel.surfaces);
        copy(pieces, parcel.pieces);
    }

    void cut_leaf(const Task& task) {
        Scratch<49'152> scratch(kept_);
        const Rect window = window_of(*task.parcel);
        TileShape near(scratch.memory());
        copy_polygons(task.polygons, near);
        Vector<Piece> pieces(scratch.memory());
        for (const std::uint32_t polygon : task.polygons) pieces.push_back({polygon, 0});
        const auto take = [&](Cutter& cutter) {
            if (!cutter.cut()) return;
            for (Piece& piece : cutter.pieces()) piece.source = pieces[piece.source].source;
            pieces.swap(cutter.pieces());
            std::swap(near, cutter.shape());
        };
        Cutter cropper(near, baked_, window, layout_, scratch.memory());
        cropper.crop();
        take(cropper);
        Cutter cutter(near, baked_, window, layout_, scratch.memory());
        for (const PlacedStamp placed : task.stamps) cutter.add(placed);
        take(cutter);
        store(*task.parcel, std::move(near), pieces);
    }

    const TileShape& baked_;
    const Layout& layout_;
    VecXZ origin_;
    Memory* kept_;
    Memory* scratch_;
    Vector<Rect> bounds_;           ///< For each baked polygon.
    Vector<std::uint32_t> copies_;  ///< For each baked corner, while it is being copied.
    Vector<Task> tasks_;
};

}  // namespace

std::uint64_t hash_of(std::span<const PlacedStamp> stamps) {
    std::uint64_t sum = 0;
    for (const PlacedStamp placed : stamps) sum += mix(placed.stamp->hash + placed.serial);
    return sum | 1U;
}

bool needs_parcels(std::size_t stamps, const Layout& layout) {
    return is_crowded(stamps, layout.tile_quanta, layout);
}

void cut_parcels(Parcel& root, const TileShape& baked, std::span<const PlacedStamp> stamps,
                 const Layout& layout, Vector<const Parcel*>& leaves) {
    TreeCutter(baked, layout, root.pieces.get_allocator().resource(), leaves.get_allocator().resource())
        .run(root, stamps, leaves);
}

}  // namespace wend::detail
