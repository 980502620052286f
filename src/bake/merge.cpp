#include <wend/bake/world.hpp>

#include "bake/diagnosis.hpp"
#include "mesh/mesh_data.hpp"
#include "mesh/tile_codec.hpp"

namespace wend {

using namespace detail;

namespace {

auto named_values(const MeshSettings& settings) {
    const Walker& walker = settings.walker;
    return std::to_array<std::pair<std::string_view, double>>(
        {{"radius", walker.radius},
         {"height", walker.height},
         {"climb", walker.climb},
         {"slope", walker.slope},
         {"cell", settings.cell},
         {"cell_height", settings.cell_height},
         {"height_error", settings.height_error},
         {"tile_size", settings.tile_size},
         {"min_island", settings.min_island},
         {"max_drop", settings.max_drop},
         {"max_jump", settings.max_jump},
         {"link_area", static_cast<double>(settings.link_area)},
         {"origin x", settings.origin.x},
         {"origin z", settings.origin.z},
         {"max_tiles", static_cast<double>(settings.max_tiles)},
         {"max_tile_polygons", static_cast<double>(settings.max_tile_polygons)}});
}

Error settings_differ(const MeshSettings& one, std::string_view name, const MeshSettings& other,
                      std::string_view other_name) {
    const auto ours = named_values(one);
    const auto theirs = named_values(other);
    const auto [first, second] = std::ranges::mismatch(ours, theirs);
    if (first == ours.end())
        return Error(ErrorCode::bad_data, name, " and ", other_name, " were baked with different settings");
    return Error(ErrorCode::bad_data, "the parts were baked with different settings: ", first->first, " is ",
                 first->second, " in ", name, " and ", second->second, " in ", other_name);
}

Vector<std::byte> record_of(const TileShape& shape, Memory* memory) {
    Vector<std::byte> record(memory);
    ByteWriter out(record);
    encode_tile(shape, out);
    return record;
}

/// `givers` has the name of the part that each of the world's slots came from.
Result<> add_tiles(const MeshData& part, std::string_view name, MeshData& world,
                   Vector<std::string_view>& givers) {
    for (const Tile* tile : part.tiles_in_order()) {
        const TileShape& shape = tile->shape;
        if (const Tile* held = world.table.find(shape.coord)) {
            if (record_of(held->shape, &world.memory) == record_of(shape, &world.memory)) continue;
            return Error(ErrorCode::bad_data, givers[held->slot], " and ", name, " both hold tile (",
                         shape.coord.x, ", ", shape.coord.z,
                         ") and disagree on it; bake them from the same level");
        }
        if (auto room = world.check_room(shape, world.table.size() + 1); !room) return room;
        world.insert(world.make_tile(shape));
        givers.push_back(name);
    }
    return {};
}

void join_tiles(MeshData& world) {
    Linker linker(world.layout, &world.memory);
    for (const Owned<Tile>& tile : world.slots) world.link(*tile, linker);
    world.refresh();
}

}  // namespace

Result<NavMesh> merge(std::span<const MeshPart> parts, const BakeOptions& options) {
    Result<NavMesh> world = Error(ErrorCode::bad_argument, "there are no parts to merge");
    Vector<std::string_view> givers(options.memory);
    std::size_t done = 0;
    for (const auto& [name, file] : parts) {
        const Result<NavMesh> part = NavMesh::load(file, options.memory);
        if (!part) return Error(part.error().code(), name, ": ", part.error().message());
        if (!world) world = NavMesh::create(part->settings(), options.memory);
        if (part->settings() != world->settings())
            return settings_differ(world->settings(), parts[0].name, part->settings(), name);
        if (auto added = add_tiles(Access::data(*part), name, Access::data(*world), givers); !added)
            return added.error();
        if (options.observer != nullptr && !options.observer->progress(++done, parts.size()))
            return Error(ErrorCode::cancelled, "the merge was cancelled");
    }
    if (!world) return world;
    join_tiles(Access::data(*world));
    if (options.observer != nullptr) warn_of_merged(Access::data(*world), *options.observer);
    return world;
}

}  // namespace wend
