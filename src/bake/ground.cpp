// Checks a caller's edits to the ground, makes them, and tells its watcher.
#include <wend/bake/ground.hpp>

#include "bake/edit/heightmaps.hpp"
#include "bake/edit/pieces.hpp"
#include "base/access.hpp"
#include "mesh/codec/link_record.hpp"
#include "mesh/geometry/vertices.hpp"

namespace wend {

using namespace detail;

namespace {

Result<> check_room(const GroundData& ground, std::size_t triangles) {
    if (triangles <= Ground::max_triangles - ground.triangle_count) return {};
    return Error(ErrorCode::over_limit, "the ground would have more than ", Ground::max_triangles,
                 " triangles; bake it a tile at a time");
}

Result<> check_shape(const Heightmap& map) {
    if (map.columns < 2 || map.rows < 2 || map.heights.size() / map.columns != map.rows ||
        map.heights.size() % map.columns != 0) {
        return Error(ErrorCode::bad_argument, "a heightmap of ", map.columns, " by ", map.rows, " with ",
                     map.heights.size(), " heights; it needs at least 2 by 2, and a height for each");
    }
    if (std::min(map.spacing.x, map.spacing.z) < 1e-3 || !is_finite({map.spacing.x, 0, map.spacing.z})) {
        return Error(ErrorCode::bad_argument, "heightmap spacing ", map.spacing.x, " by ", map.spacing.z,
                     " m must be finite and at least 0.001");
    }
    return {};
}

Result<> check_part(const GroundData& ground, const HeightmapPart& part) {
    if (part.heightmap >= ground.grids.size())
        return Error(ErrorCode::bad_argument, "there is no heightmap ", part.heightmap, "; the ground has ",
                     ground.grids.size());
    const HeightmapPart whole = whole_of(ground.grids[part.heightmap]);
    const auto fits = [](std::size_t first, std::size_t count, std::size_t all) {
        return count != 0 && first < all && count <= all - first;
    };
    if (!fits(part.first_column, part.columns, whole.columns) ||
        !fits(part.first_row, part.rows, whole.rows)) {
        return Error(ErrorCode::bad_argument, part.columns, " by ", part.rows, " samples from column ",
                     part.first_column, " of row ", part.first_row, " are not within the heightmap's ",
                     whole.columns, " by ", whole.rows);
    }
    if (part.heights.size() != part.columns * part.rows)
        return Error(ErrorCode::bad_argument, part.heights.size(), " heights were given for ", part.columns,
                     " by ", part.rows, " samples");
    return check_areas(part.areas, 1, (part.columns - 1) * (part.rows - 1), "squares");
}

Result<> check_unwatched(const GroundData& ground, const char* what, const char* instead) {
    if (ground.watcher == nullptr) return {};
    return Error(ErrorCode::unsupported, what, " cannot be added to a ground that has a Rebaker; ", instead);
}

Result<> check_piece(const GroundData& ground, PieceId id) {
    if (has_piece(ground, id.serial)) return {};
    return Error(ErrorCode::stale, "the piece has been removed, or is another ground's");
}

void change_piece(GroundData& ground, std::uint64_t serial, PieceData piece) {
    PieceData before = exchange_piece(ground, serial, std::move(piece));
    if (ground.watcher != nullptr) ground.watcher->piece_changed(serial, std::move(before));
}

Result<> set_piece(GroundData& ground, std::uint64_t serial, const GroundPiece& given) {
    if (const auto* triangles = std::get_if<Triangles>(&given)) {
        const std::size_t indices = std::visit([](auto list) { return list.size(); }, triangles->indices);
        if (auto room = check_room(ground, indices / 3); !room) return room;
    }
    Result<PieceData> piece = make_piece(given, ground.shapes, ground.memory);
    if (!piece) return piece.error();
    if (const auto* set = std::get_if<TriangleSet>(&*piece)) {
        if (auto room = check_room(ground, set->faces.size()); !room) return room;
        if (auto allowed = ground.watcher != nullptr ? ground.watcher->allows(set->bounds) : Result<>();
            !allowed)
            return allowed;
    }
    change_piece(ground, serial, std::move(*piece));
    return {};
}

Result<> without_id(const Result<PieceId>& added) { return added ? Result<>() : added.error(); }

}  // namespace

Ground::Ground(std::pmr::memory_resource* memory) : data_(make_owned<GroundData>(memory, memory)) {}
Ground::Ground(Ground&& other) noexcept = default;
Ground& Ground::operator=(Ground&& other) noexcept = default;
Ground::~Ground() = default;

Result<> Ground::add_triangles(const Triangles& triangles) { return without_id(add_piece(triangles)); }

Result<> Ground::add_cylinder(const Cylinder& cylinder) { return without_id(add_piece(cylinder)); }

Result<> Ground::add_footprint(const Footprint& footprint) { return without_id(add_piece(footprint)); }

Result<PieceId> Ground::add_piece(const GroundPiece& piece) {
    if (auto set = set_piece(*data_, data_->last_serial + 1, piece); !set) return set.error();
    return PieceId{++data_->last_serial};
}

Result<> Ground::move_piece(PieceId id, const GroundPiece& piece) {
    if (auto checked = check_piece(*data_, id); !checked) return checked;
    return set_piece(*data_, id.serial, piece);
}

Result<> Ground::remove_piece(PieceId id) {
    if (auto checked = check_piece(*data_, id); !checked) return checked;
    change_piece(*data_, id.serial, {});
    return {};
}

Result<ShapeId> Ground::add_shape(const Triangles& triangles) {
    Result<Shape> shape = make_shape(triangles, data_->memory);
    if (!shape) return shape.error();
    data_->shapes.push_back(std::move(*shape));
    return ShapeId{count_of(data_->shapes)};
}

Result<> Ground::add_heightmap(const Heightmap& heightmap) {
    if (auto free =
            check_unwatched(*data_, "a heightmap", "add it first with holes, and set its heights later");
        !free)
        return free;
    if (auto shape = check_shape(heightmap); !shape) return shape;
    const std::size_t squares = (heightmap.columns - 1) * (heightmap.rows - 1);
    if (auto room = check_room(*data_, 2 * squares); !room) return room;
    if (auto areas = check_areas(heightmap.areas, heightmap.area, squares, "squares"); !areas) return areas;

    HeightGrid grid(data_->memory);
    grid.heights.assign(heightmap.heights.begin(), heightmap.heights.end());
    grid.areas.assign(heightmap.areas.begin(), heightmap.areas.end());
    grid.area = static_cast<std::uint8_t>(heightmap.area);
    grid.columns = static_cast<std::int32_t>(heightmap.columns);
    grid.rows = static_cast<std::int32_t>(heightmap.rows);
    grid.spacing = heightmap.spacing;
    grid.origin = heightmap.origin;
    const Result<Box> bounds = measure(grid, whole_of(grid));
    if (!bounds) return bounds.error();
    include(data_->bounds, grid.bounds = *bounds);
    data_->grids.push_back(std::move(grid));
    data_->triangle_count += 2 * squares;
    return {};
}

Result<> Ground::set_heights(const HeightmapPart& part) {
    if (auto checked = check_part(*data_, part); !checked) return checked;
    const Result<Box> bounds = measure(data_->grids[part.heightmap], part);
    if (!bounds) return bounds.error();
    if (GroundWatcher* const watcher = data_->watcher) {
        if (auto allowed = watcher->allows(*bounds); !allowed) return allowed;
        const auto sample = [](std::size_t column, std::size_t row) {
            return Point{static_cast<std::int32_t>(column), static_cast<std::int32_t>(row)};
        };
        watcher->heights_changing(
            static_cast<std::uint32_t>(part.heightmap), sample(part.first_column, part.first_row),
            sample(part.first_column + part.columns - 1, part.first_row + part.rows - 1));
    }
    write_heights(*data_, part, *bounds);
    return {};
}

Result<> Ground::add_link(const Link& link) {
    if (auto free = check_unwatched(*data_, "a link", "add it to the meshes"); !free) return free;
    if (auto checked = check_link(link); !checked) return checked;
    if (data_->index) data_->index->add(link, data_->links.size());
    data_->links.push_back(link);
    return {};
}

std::size_t Ground::triangle_count() const { return data_->triangle_count; }

Box Ground::bounds() const { return data_->bounds; }

}  // namespace wend
