// An excerpt keeps the order of all that it holds, and what only the whole could tell: which faces belong to
// closed shapes, and how far the world reaches.
#include "bake/excerpts.hpp"

#include "bake/diagnosis.hpp"
#include "bake/given_links.hpp"
#include "bake/tile_baker.hpp"
#include "base/access.hpp"
#include "base/scratch.hpp"
#include "mesh/world/mesh_data.hpp"

namespace wend::detail {
namespace {

using Entry = GroundIndex::Entry;

/// Copies the faces of sets that touch a region. A vertex that has not been met lately may be copied twice.
class FaceCopier {
public:
    FaceCopier(const Rect& region, GroundData& excerpt, Memory* scratch)
        : region_(region), excerpt_(excerpt), shells_(scratch) {}

    /// A set's runs come together, in order.
    void copy(const TriangleSet& set, const Entry& run) {
        for (std::uint32_t face = run.first; face < run.end; ++face) {
            Rect bounds;
            for (const std::uint32_t corner : set.faces[face]) bounds.include(plan(set.vertices[corner]));
            if (!bounds.within(region_).empty()) copy_face(set, face);
        }
    }

private:
    struct Copied {
        std::uint64_t serial = 0;
        std::uint32_t vertex = 0;
        std::uint32_t copy = 0;
    };

    void copy_face(const TriangleSet& set, std::uint32_t face) {
        if (excerpt_.sets.empty() || excerpt_.sets.back().serial != set.serial) {
            excerpt_.sets.emplace_back(excerpt_.memory).serial = set.serial;
            shells_.clear();
        }
        TriangleSet& kept = excerpt_.sets.back();
        if (const std::uint32_t shell = set.shell_of(face); shell != none) {
            if (kept.shells.empty()) kept.first_in_shell = count_of(kept.faces);
            kept.shells.resize(kept.faces.size() - kept.first_in_shell, none);
            const auto [copy, is_new] = shells_.try_emplace(shell, count_of(kept.shell_bottoms));
            if (is_new) kept.shell_bottoms.push_back(set.shell_bottoms[shell]);
            kept.shells.push_back(copy->second);
        }
        IndexTriple corners = set.faces[face];
        for (std::uint32_t& corner : corners) {
            Copied& recent = recent_[corner % recent_.size()];
            if (recent.serial != set.serial || recent.vertex != corner) {
                recent = {set.serial, corner, count_of(kept.vertices)};
                kept.vertices.push_back(set.vertices[corner]);
            }
            corner = recent.copy;
        }
        kept.faces.push_back(corners);
        kept.areas.push_back(set.areas[face]);
        ++excerpt_.triangle_count;
    }

    Rect region_;
    GroundData& excerpt_;
    std::pmr::map<std::uint32_t, std::uint32_t> shells_;
    std::array<Copied, 1021> recent_{};
};

/// The origin stays, because a moved one would round the samples' positions differently.
void cut_grid(const HeightGrid& grid, const Rect& region, GroundData& excerpt) {
    const auto in_squares = [&](VecXZ at) {
        return VecXZ{(at.x - grid.origin.x) / grid.spacing.x, (at.z - grid.origin.z) / grid.spacing.z};
    };
    const CellRange squares =
        CellRange{grid.first, grid.first + Point{grid.columns - 2, grid.rows - 2}}.under(
            {in_squares(region.min), in_squares(region.max)});
    if (squares.empty()) return;
    HeightGrid& kept = excerpt.grids.emplace_back(excerpt.memory);
    kept.area = grid.area;
    kept.columns = squares.high.x - squares.low.x + 2;
    kept.rows = squares.high.z - squares.low.z + 2;
    kept.spacing = grid.spacing;
    kept.origin = grid.origin;
    kept.first = squares.low;
    const auto copy = [&](const auto& from, auto& to, std::int32_t fewer) {
        for (std::int32_t row = 0; row < kept.rows - fewer && !from.empty(); ++row) {
            const auto start = from.begin() + (kept.first.x - grid.first.x) +
                               std::ptrdiff_t{row + kept.first.z - grid.first.z} * (grid.columns - fewer);
            to.insert(to.end(), start, start + (kept.columns - fewer));
        }
    };
    copy(grid.heights, kept.heights, 0);
    copy(grid.areas, kept.areas, 1);
    excerpt.triangle_count += std::size_t{2} * (kept.columns - 1) * (kept.rows - 1);
}

/// In metres.
Rect extent_of(const CellRange& tiles, const Layout& layout) {
    const auto corner = [&](VecXZ tile) { return plan(layout.to_world(tile * layout.tile_quanta, 0)); };
    return {corner(tiles.low.vec()), corner(tiles.high.vec() + VecXZ{1, 1})};
}

/// Binning looks half a cell past the margin, and the other half is for rounding.
double margin_of(const Layout& layout) { return Frame(layout).margin_metres() + layout.settings.cell; }

/// Calls `visit(link, tiles)` with each link that may belong to a tile of a range, and all that it may belong
/// to.
template <class Visit>
void for_each_link_near(const GroundData& ground, const Layout& layout, const CellRange& range, Visit visit) {
    if (ground.links.empty()) return;
    Scratch<4096> scratch(ground.memory);
    for (const Entry& entry :
         index_of(ground).near(extent_of(range, layout).grown(layout.settings.cell), scratch.memory())) {
        if (entry.kind != Entry::Kind::link) continue;
        const Link& link = ground.links[static_cast<std::size_t>(entry.serial)];
        const CellRange near = tiles_in_reach(link.from, link, layout);
        if (!near.within(range).empty()) visit(link, near);
    }
}

}  // namespace

CellRange tiles_affected(const GroundData& ground, const Rect& rect, const Layout& layout) {
    if (rect.empty()) return {};
    const auto tile_at = [&](VecXZ at) {
        const MeshTilePos tile = layout.tile_at(layout.to_lattice({at.x, 0, at.z}));
        return Point{tile.x, tile.z};
    };
    const Rect near = rect.grown(margin_of(layout));
    const CellRange touched{tile_at(near.min), tile_at(near.max)};
    CellRange all = touched;
    for_each_link_near(ground, layout, touched,
                       [&](const Link&, const CellRange& owners) { all.include(owners); });
    return all;
}

void cut_excerpt(const GroundData& whole, const Layout& layout, const CellRange& tiles, GroundData& excerpt) {
    // Other tiles are baked too, to learn which of them holds a link.
    CellRange needed = tiles;
    for_each_link_near(whole, layout, tiles, [&](const Link& link, const CellRange& owners) {
        excerpt.links.push_back(link);
        needed.include(owners);
    });
    const Rect region = extent_of(needed, layout).grown(margin_of(layout));
    Scratch<8192> scratch(excerpt.memory);
    FaceCopier faces(region, excerpt, scratch.memory());
    for (const Entry& entry : index_of(whole).near(region, scratch.memory())) {
        if (entry.kind == Entry::Kind::faces) faces.copy(*find_serial(whole.sets, entry.serial), entry);
        if (entry.kind != Entry::Kind::volume) continue;
        const Volume& volume = *find_serial(whole.volumes, entry.serial);
        if (!volume.bounds.within(region).empty()) excerpt.volumes.emplace_back(excerpt.memory) = volume;
    }
    for (const HeightGrid& grid : whole.grids) cut_grid(grid, region, excerpt);
    excerpt.is_excerpt = true;
    excerpt.bounds = whole.bounds;
    excerpt.last_serial = whole.last_serial;
}

Result<Vector<MeshTilePos>> tiles_to_bake(const Ground& ground, const MeshSettings& settings,
                                          const BakeOptions& options) {
    const Result<MeshSettings> resolved = resolve(settings);
    if (!resolved) return resolved.error();
    const Layout layout(*resolved);
    const GroundData& whole = Access::data(ground);
    if (auto bakeable = check_bakeable(whole, layout); !bakeable) return bakeable.error();
    if (whole.bounds.empty()) return nothing_walkable(whole, layout);
    ThreadPool alone(1, options.memory);
    Vector<Source> sources(options.memory);
    if (auto binned = bin_world(whole, Frame(layout), every_tile, options.max_cells, alone, sources); !binned)
        return binned.error();
    if (options.observer != nullptr) warn_of_size(whole, *options.observer);

    Vector<MeshTilePos> tiles(options.memory);
    for (const Source& source : sources) tiles.push_back(source.tile);
    // Only the part that a link starts in warns that it has no ground.
    for (const Link& link : whole.links) tiles.push_back(layout.tile_at(layout.to_lattice(link.from)));
    sort_and_drop_repeats(tiles);
    return tiles;
}

Result<Ground> cut_ground(const Ground& ground, const MeshSettings& settings, const MeshTileRange& tiles) {
    const Result<MeshSettings> resolved = resolve(settings);
    if (!resolved) return resolved.error();
    const Layout layout(*resolved);
    const GroundData& whole = Access::data(ground);
    if (auto bakeable = check_bakeable(whole, layout); !bakeable) return bakeable.error();
    Ground cut(whole.memory);
    GroundData& excerpt = Access::data(cut);
    excerpt.is_excerpt = true;
    excerpt.bounds = whole.bounds;
    if (tiles.begin.x < tiles.end.x && tiles.begin.z < tiles.end.z)
        cut_excerpt(whole, layout, {{tiles.begin.x, tiles.begin.z}, {tiles.end.x - 1, tiles.end.z - 1}},
                    excerpt);
    return cut;
}

Result<> finish_merged(const Ground& ground, NavMesh& mesh, BakeObserver& observer) {
    MeshData& data = Access::data(mesh);
    data.coverage = Coverage(&data.memory);
    if (mesh.polygon_count() == 0) return nothing_walkable(Access::data(ground), Layout(mesh.settings()));
    warn_of_result(Access::data(ground), mesh, observer);
    return {};
}

}  // namespace wend::detail
