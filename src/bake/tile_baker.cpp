#include "bake/tile_baker.hpp"

#include "bake/erode/volumes.hpp"

namespace wend::detail {
namespace {

Error outlines_cross(MeshTilePos tile) {
    return Error(ErrorCode::bad_data, "the outlines of tile (", tile.x, ", ", tile.z,
                 ") cross; this is a fault in Wend");
}

}  // namespace

TileBaker::TileBaker(const GroundData& ground, const Layout& layout, Memory* memory)
    : ground_(ground),
      frame_(layout),
      facets_(frame_, memory),
      finder_(frame_, facets_, memory),
      raster_(frame_, memory),
      steps_(frame_, facets_, finder_, raster_, memory),
      floors_(frame_, memory),
      brush_(frame_, floors_),
      erosion_(frame_, facets_, finder_, brush_, floors_),
      regions_(frame_, memory),
      headroom_(memory),
      zones_(floors_, regions_, headroom_, memory),
      tracer_(frame_, floors_, regions_, memory),
      contours_(memory),
      polygonizer_(frame_, contours_, memory),
      heights_(frame_, facets_, floors_, memory),
      ledges_(ground, frame_, facets_, finder_, raster_, floors_, memory),
      barriers_(ground, frame_, memory),
      shape_(memory),
      region_surfaces_(memory) {}

Result<> TileBaker::find_steps() {
    finder_.forget();
    raster_.clear();
    const CellRange over_ground = frame_.columns.under(facets_.standable_bounds().grown(1));
    if (over_ground.empty()) return {};
    frame_.store_only(over_ground);
    raster_.fill(facets_.standable());
    steps_.find();
    raster_.cover(facets_.others());
    return raster_.check();
}

Result<> TileBaker::make_polygons(MeshTilePos tile) {
    shape_.coord = tile;
    if (!polygonizer_.run(shape_)) return outlines_cross(tile);
    region_surfaces_.assign(regions_.count(), none);
    std::uint32_t region = none;
    for (Polygon& polygon : shape_.polygons) {
        if (polygon.surface != region) heights_.add_surface(regions_, region = polygon.surface, shape_);
        polygon.surface = region_surfaces_[region] = count_of(shape_.surfaces) - 1;
    }
    return {};
}

Result<> TileBaker::survey_step(int number, MeshTilePos tile, std::span<const Source> sources) {
    switch (number) {
        case 0:
            frame_.corner = frame_.corner_of(tile);
            return facets_.fill(ground_, sources);
        case 1:
            return find_steps();
        case 2:
            if (raster_.used().empty()) break;
            find_floors(frame_, raster_, facets_, floors_);
            join_floors(frame_, raster_.used(), floors_);
            break;
        default:
            if (raster_.used().empty()) break;
            brush_.start(raster_.used());
            erosion_.run(steps_);
            apply_volumes(ground_, sources, frame_, facets_.base(), brush_, floors_);
            floors_.raise_bumps();
    }
    return {};
}

Result<> TileBaker::step(int number, MeshTilePos tile, std::span<const Source> sources) {
    if (number < survey_step_count) return survey_step(number, tile, sources);
    switch (number) {
        case 4:
            regions_.find(floors_, raster_.used());
            tracer_.trace(contours_);
            return find_low_ground(tile, sources);
        case 5:
            return make_polygons(tile);
        default:
            if (frame_.makes_links()) ledges_.run(sources, shape_);
            if (!shape_.polygons.empty()) barriers_.run(facets_, sources, shape_.barriers);
            // Last, so that heights, islands and links are those of a bake without `more_heights`.
            if (!headroom_.is_ample() && !divide_by_headroom()) return outlines_cross(tile);
    }
    return {};
}

Result<> TileBaker::survey(MeshTilePos tile, std::span<const Source> sources) {
    for (int number = 0; number < survey_step_count; ++number) {
        if (auto done = survey_step(number, tile, sources); !done) return done;
    }
    return {};
}

Result<> TileBaker::bake(MeshTilePos tile, std::span<const Source> sources) {
    for (int number = 0; number < step_count; ++number) {
        if (auto done = step(number, tile, sources); !done) return done;
    }
    return {};
}

Result<> check_bakeable(const GroundData& ground, const Layout& layout) {
    constexpr double max_flight_cells = 1024;
    if (const double flight = Frame(layout).longest_flight(); flight > max_flight_cells) {
        return Error(ErrorCode::over_limit, "max_jump and max_drop need a search ", std::ceil(flight),
                     " cells past each ledge, and the limit is ", max_flight_cells,
                     "; lower them, or use larger cells");
    }
    return check_heights(ground.bounds, layout);
}

Result<> check_heights(const Box& bounds, const Layout& layout) {
    const double highest = bounds.empty() ? 0 : std::max(-bounds.min.y, bounds.max.y);
    const double limit = layout.settings.cell_height * 2e9;
    if (highest <= limit) return {};
    return Error(ErrorCode::over_limit, "the ground has a height of ", highest, " m, but a cell height of ",
                 layout.settings.cell_height, " m reaches only ", limit, " m");
}

}  // namespace wend::detail
