#pragma once

#include "bake/contour/height_fit.hpp"
#include "bake/contour/polygons.hpp"
#include "bake/erode/erosion.hpp"
#include "bake/jumps/ledges.hpp"
#include "bake/walls/barrier_finder.hpp"

namespace wend::detail {

/// Runs the stages for one tile after another, reusing their memory. A tile's shape depends on its
/// sources alone.
class TileBaker {
public:
    TileBaker(const GroundData& ground, const Layout& layout, Memory* memory);
    TileBaker(const TileBaker&) = delete;
    TileBaker& operator=(const TileBaker&) = delete;

    /// A bake is so many steps, each of a stage or a few.
    static constexpr int step_count = 7;

    /// The next of them, from 0 on. All take the same tile and sources.
    Result<> step(int number, MeshTilePos tile, std::span<const Source> sources);
    /// The stages up to the pixels where a walker may stand.
    Result<> survey(MeshTilePos tile, std::span<const Source> sources);
    /// All of them. The result is `shape`.
    Result<> bake(MeshTilePos tile, std::span<const Source> sources);

    [[nodiscard]] const Frame& frame() const { return frame_; }
    [[nodiscard]] const Facets& facets() const { return facets_; }
    [[nodiscard]] const Raster& raster() const { return raster_; }
    [[nodiscard]] const Erosion& erosion() const { return erosion_; }
    [[nodiscard]] const Floors& floors() const { return floors_; }
    [[nodiscard]] const TileShape& shape() const { return shape_; }

private:
    static constexpr int survey_step_count = 4;

    Result<> survey_step(int number, MeshTilePos tile, std::span<const Source> sources);
    Result<> find_steps();
    Result<> make_polygons(MeshTilePos tile);
    // These are for `more_heights`, and in `low_ground.cpp`.
    bool may_be_low(std::span<const Source> sources);
    Result<> find_low_ground(MeshTilePos tile, std::span<const Source> sources);
    [[nodiscard]] Pixels lost_pixels(std::uint32_t floor, Point cell) const;
    void mark_lost(unsigned lowness);
    bool divide_by_headroom();

    const GroundData& ground_;
    Frame frame_;
    Facets facets_;
    FacetFinder finder_;
    Raster raster_;
    Steps steps_;
    Floors floors_;
    Brush brush_;
    Erosion erosion_;
    Regions regions_;
    Headroom headroom_;
    Zones zones_;
    ContourTracer tracer_;
    Contours contours_;
    Polygonizer polygonizer_;
    HeightFit heights_;
    Ledges ledges_;
    BarrierFinder barriers_;
    TileShape shape_;
    std::optional<Layout> linkless_;
    Owned<TileBaker> taller_;  ///< Surveys for `more_heights`, in that layout. It is made when first needed.
    Vector<std::uint32_t> region_surfaces_;  ///< For each region that has polygons.
};

/// Refuses ground whose heights the mesh could not store, and links too long to look for.
Result<> check_bakeable(const GroundData& ground, const Layout& layout);
/// The first of those.
Result<> check_heights(const Box& bounds, const Layout& layout);

}  // namespace wend::detail
