// What the manual's C++ takes for granted. It is compiled and never linked, so declarations are enough.
// A block may declare any of these names again. The blocks of docs/a-page.md are in `manual::a_page_md`.
#pragma once

#include <wend/io.hpp>

#include <cstdio>
#include <functional>
#include <future>

namespace manual {

extern double dt;
extern wend::Vec3 start, goal;
extern wend::Route route;
extern wend::Ground ground;
extern wend::NavMesh mesh;
extern wend::MeshQuery query;
extern wend::Crowd crowd;
extern wend::TileGrid grid;
extern wend::FlowField field;
extern wend::ThreadPool pool;
extern std::vector<float> vertices;
extern std::vector<std::uint32_t> indices;
extern std::uint64_t ladder_id;

void walk_to(wend::Vec3 place);

namespace base_md {
struct Scheduler {
    std::size_t thread_count() const;
    void parallel_for(std::size_t count, const std::function<void(std::size_t, std::size_t)>& task);
};
extern Scheduler scheduler;
}  // namespace base_md

namespace baking_md {
extern std::vector<float> samples;
extern std::vector<wend::Vec3> spawn_points;
extern wend::MeshSettings settings;
}  // namespace baking_md

namespace changes_md {
extern wend::Vec3 where;
extern double angle;
extern wend::PolygonFlags locked;
extern wend::Box box_round_the_door;
extern int door_area;
}  // namespace changes_md

namespace crowds_md {
extern wend::Vec3 target;
void greet(wend::AgentId agent);
void place_model(wend::Vec3 position);
wend::Vec3 stride_towards(wend::Vec3 corner);
}  // namespace crowds_md

namespace graphs_md {
extern std::vector<wend::Vec3> nodes;
extern std::vector<wend::GraphEdge> edges;
}  // namespace graphs_md

namespace grids_md {
struct Unit {
    wend::TilePos tile;
    void head_for(wend::TilePos next);
};
extern Unit unit;
}  // namespace grids_md

namespace io_md {
extern wend::io::GridFile level;
}  // namespace io_md

namespace isometric_md {
namespace iso = wend::iso;
struct Thing {
    double gx, gy;
    iso::Volume volume;
};
extern std::vector<Thing> things;
extern wend::TileGrid vertices;
extern iso::Camera camera;
extern iso::DepthSorter sorter;
extern iso::HeightField heights;
extern double sx, sy;
void paint(std::uint32_t index);
}  // namespace isometric_md

namespace motion_md {
struct Agent {
    wend::Vec3 position;
};
extern Agent agent;
extern wend::Follower follower;
extern double speed;
extern wend::Vec3 seat, cart_velocity;
}  // namespace motion_md

namespace queries_md {
extern std::vector<wend::MeshPoint> exits;
extern std::vector<wend::Trip<wend::MeshPoint>> trips;
extern std::vector<wend::Route> routes;
extern int mud, ford;
}  // namespace queries_md

namespace streaming_md {
extern wend::Vec3 player, camera;
extern std::vector<wend::Vec3> points;
void log(std::string_view message);
}  // namespace streaming_md

}  // namespace manual
