#include "bake/contour/polygons.hpp"

#include <utility>

#include "bake/contour/keep_polygons.hpp"

namespace wend::detail {

bool Polygonizer::fill_regions(bool exact, TileShape& shape) {
    shape.clear();
    loop_polygons_.clear();
    simplifier_.run(exact);
    waiting_.assign(contours_.points.size(), none);
    for (std::uint32_t region = 0; region < contours_.region_count(); ++region) {
        simplifier_.assemble(region);
        if (!maker_.fill(simplifier_.points(), region, shape)) return false;
        for (std::size_t i = 0; i < simplifier_.sides().size(); ++i) {
            const Simplifier::Side side = simplifier_.sides()[i];
            const std::uint32_t corner = maker_.side_corners()[i];
            if (simplifier_.points()[i].next <= i) loop_polygons_.push_back(shape.corners[corner].polygon);
            if (contours_.arcs[side.arc].kind == ContourArc::Kind::seam)
                shape.corners[corner].twin = Corner::seam;
            const std::uint32_t twin = std::exchange(waiting_[side.vertex], corner);
            if (twin == none) continue;
            shape.corners[corner].twin = twin;
            shape.corners[twin].twin = corner;
        }
    }
    return true;
}

/// Only those that reach no seam; the mesh judges the rest once it knows the neighbours.
void Polygonizer::drop_small_islands(TileShape& shape) {
    islands_.reset(shape.polygons.size());
    for (const Corner& corner : shape.corners) {
        if (corner.twin < Corner::seam) islands_.join(corner.polygon, shape.corners[corner.twin].polygon);
    }
    sizes_.assign(shape.polygons.size(), 0);
    for (std::uint32_t index = 0; index < shape.polygons.size(); ++index) {
        const Polygon& polygon = shape.polygons[index];
        const bool at_seam = std::ranges::count(shape.corners_of(polygon), Corner::seam, &Corner::twin) != 0;
        sizes_[islands_.find(index)] += at_seam ? infinity : static_cast<double>(shape.twice_area(polygon));
    }
    const auto is_kept = [&](std::uint32_t index) {
        return sizes_[islands_.find(index)] >= frame_.layout.min_island_size();
    };
    for (std::uint32_t& polygon : loop_polygons_) polygon = is_kept(polygon) ? polygon : none;
    keep_polygons(shape, moved_to_, is_kept);
}

bool Polygonizer::fill(TileShape& shape) {
    // Straightening can, very rarely, step over a speck without touching it. Traced outlines never cross.
    return fill_regions(false, shape) || fill_regions(true, shape);
}

bool Polygonizer::run(TileShape& shape) {
    if (!fill(shape)) return false;
    drop_small_islands(shape);
    return true;
}

}  // namespace wend::detail
