#pragma once

#include <wend/base/debug_draw.hpp>
#include <wend/grid/flow_field.hpp>
#include <wend/io/grid_file.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace wend::io {

namespace drawing {
struct Sketch;
}

enum class View : std::uint8_t {
    plan,     ///< From straight above: x to the right, z down the page.
    oblique,  ///< From above the corner of greatest x and z, so that storeys stand apart.
};

struct PictureSettings {
    static constexpr int min_size = 200;
    static constexpr int max_size = 4096;

    View view = View::plan;
    int size = 1200;            ///< Pixels along the map's longer side; the caption and legend are extra.
    std::optional<Box> crop{};  ///< Shapes are cut to this box. A low top uncovers the lower storeys.
};

/// Discs that move, such as a crowd's agents.
struct Film {
    struct Figure {
        double radius = 0.35;  ///< Metres.
        Color color{};
    };

    std::vector<Figure> figures{};
    std::vector<Vec3> positions{};  ///< Of every figure in the first frame, then in the second, and so on.
    double frame_seconds = 0.1;     ///< From one frame to the next.
    double speed = 1;               ///< How many times faster than life it plays.
};

/// Collects shapes in any order and saves them as a map with axes, a legend and a scale bar.
/// Triangles hide what is behind them, except a route, which is dashed there. Over hills, find the route
/// with `follow_ground`, or its straight lines will pass under them.
class Picture final : public DebugDraw {
public:
    static constexpr std::size_t max_shapes = 100'000'000;
    static constexpr double max_coordinate = 1e9;

    explicit Picture(const PictureSettings& settings = {});
    Picture(const Picture&) = delete;
    Picture& operator=(const Picture&) = delete;
    ~Picture() override;

    /// Adds a line of UTF-8 above the map; the first is the title. A PNG shows all but ASCII as `?`.
    void add_caption(std::string_view text);

    /// A shape that is not finite or is past a limit is remembered, and `save` reports it.
    void triangle(Vec3 a, Vec3 b, Vec3 c, Ink ink) override;
    void line(Vec3 from, Vec3 to, Ink ink) override;
    void point(Vec3 at, Ink ink) override;

    /// Makes this a picture of a grid, in its own projection. Lines and points are then in the coordinates
    /// of `GridLayout::position`, as a route over the grid is, and triangles are outlines. The view must be
    /// `plan`. The grid is read by `save`, and must last until then. The legend divides weights and costs by
    /// `weight_scale`.
    void show_grid(const TileGrid& weights, const GridLook& look = {}, TileValue weight_scale = 1);
    void show_grid(const TileGrid&& weights, const GridLook& look = {}, TileValue weight_scale = 1) = delete;
    /// Shades that grid by the field's costs, and adds its arrows and goals. It too must last until `save`.
    void show_field(const FlowField& field, const GridOptions& built_with = {});
    void show_field(const FlowField&& field, const GridOptions& built_with = {}) = delete;

    /// Plays a film in a loop over the map, which must not be a grid. Where a viewer does not animate, it
    /// shows the frame a quarter of the way in. A PNG keeps at most 300 frames, evenly spaced.
    void show_film(Film film);

    /// Writes `.png` or `.svg`, chosen by the extension.
    Result<> save(const std::filesystem::path& file) const;

private:
    PictureSettings settings_;
    std::unique_ptr<drawing::Sketch> sketch_;
};

}  // namespace wend::io
