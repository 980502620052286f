#include "scenes/boxes.hpp"
#include "tests/golden/cases.hpp"

namespace wend::golden {
namespace {

void depth_orders(detail::ByteWriter& out) {
    using namespace box_scenes;
    Random random(1);
    iso::DepthSorter sorter;
    const iso::Camera camera = iso::Camera::create(800, 600, {.zoom = 0.7}).value();
    const auto write_orders = [&](const Scene& scene) {
        load(sorter, scene);
        for (const std::uint32_t index : sorter.sort()) out.u32(index);
        for (const std::uint32_t index : sorter.sort(camera)) out.u32(index);
    };
    for (const Maker make : {town, mosaic, tiles, walls, points, stacks, floored, crowd, jumble})
        write_orders(make(1500, random));
    Scene heap;
    while (heap.size() < 1000)
        heap.push_back({random.unit(), random.unit(), 0.6, 0.6, 40, random.between(0, 60)});
    write_orders(heap);
}

void camera_and_picking(detail::ByteWriter& out) {
    Random random(2);
    TileGrid vertices = TileGrid::create({.width = 64, .height = 64, .origin = {-32, -32}}).value();
    vertices.fill_from([&](int, int) { return random.below(12); }).value();
    const iso::HeightField heights = iso::HeightField::create(vertices, 7.3, 90).value();
    const iso::CameraSettings options{.bounds = {-900, -700, 900, 700},
                                      .tile = iso::TileSize::create(70, 41).value()};
    iso::Camera camera = iso::Camera::create(801, 603, options).value();
    for (int i = 0; i < 500; ++i) {
        const iso::Point pointer{random.between(0, 801), random.between(0, 603)};
        camera.zoom_at(random.between(0.7, 1.4), pointer.x, pointer.y).value();
        camera.pan_by_screen(pointer.y - 300, pointer.x - 400).value();
        const iso::Point world = camera.to_world(pointer.x, pointer.y);
        const auto [gx, gy] = iso::world_to_grid(world.x, world.y, options.tile);
        const iso::Point raised = camera.grid_to_screen(gx, gy, heights.height_at(gx, gy));
        write(out, {raised.x, raised.y, camera.normalized_x(world.x)});
        const TilePos tile =
            screen_to_tile_on_heights(camera, heights, pointer.x, pointer.y).value_or(TilePos{99, 99});
        write(out, GridLayout{}.position(tile));
    }
}

}  // namespace

std::vector<Case> iso_cases() {
    return {{"iso-depth", depth_orders, 0xe332dfc9edf6530f},
            {"iso-picking", camera_and_picking, 0xe08fe332582af792}};
}

}  // namespace wend::golden
