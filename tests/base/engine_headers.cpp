// The public headers as an engine meets them: after other people's macros, and with strict warnings.
#include <array>
#include <atomic>
#include <cfloat>
#include <cmath>
#include <filesystem>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

// NOLINTBEGIN: these are Windows', Unreal's, Qt's, X11's and POSIX's, and any use of one must fail.
#define CLASH = = "a public header uses a name that engines define as a macro"
#define min(a, b) CLASH
#define max(a, b) CLASH
#define near CLASH
#define far CLASH
#define small CLASH
#define hyper CLASH
#define pascal CLASH
#define interface CLASH
#define check(x) CLASH
#define verify(x) CLASH
#define ensure(x) CLASH
#define signals CLASH
#define slots CLASH
#define emit CLASH
#define foreach CLASH
#define None CLASH
#define Status CLASH
#define Success CLASH
#define Bool CLASH
#define major(x) CLASH
#define minor(x) CLASH
// NOLINTEND

#include <wend/io.hpp>

using namespace wend;

namespace {

/// Each names one field, which is a warning unless all the others have initialisers.
[[maybe_unused]] double fill_in_settings(double x) {
    [[maybe_unused]] const FollowSettings follow{.lookahead = 1};
    [[maybe_unused]] const GraphEdge edge{.from = 1};
    [[maybe_unused]] const GraphOptions graph{.partial = true};
    [[maybe_unused]] const GridSettings grid{.width = 1};
    [[maybe_unused]] const GridOptions grid_options{.precise = true};
    [[maybe_unused]] const MeshSettings mesh{.cell = 1};
    [[maybe_unused]] const QueryOptions query{.filter = 1};
    [[maybe_unused]] const MeshOptions path{.filter = 1};
    [[maybe_unused]] const Link link{.id = 1};
    [[maybe_unused]] const Cylinder cylinder{.area = 1};
    [[maybe_unused]] const Block block{.area = 1};
    [[maybe_unused]] const Footprint footprint{.area = 1};
    [[maybe_unused]] const Triangles triangles{.area = 1};
    [[maybe_unused]] const Heightmap heightmap{.area = 1};
    [[maybe_unused]] const Polygons polygons{.area = 1};
    [[maybe_unused]] const PolygonOptions from_polygons{.weld = 1};
    [[maybe_unused]] const BakeOptions baking{.threads = 1};
    [[maybe_unused]] const CrowdSettings crowd{.capacity = 1};
    [[maybe_unused]] const AgentSettings agent{.speed = 1};
    [[maybe_unused]] const iso::CameraSettings camera{.zoom = 1};
    [[maybe_unused]] const io::GroundOptions ground_file{.scale = 1};
    [[maybe_unused]] const io::GridFileOptions grid_file{.warnings = nullptr};
    [[maybe_unused]] const io::GraphFileOptions graph_file{.warnings = nullptr};
    [[maybe_unused]] const io::PictureSettings picture{.size = 1};
    return sin(x) + log(x);  // The C library's, with no ambiguity.
}

}  // namespace
