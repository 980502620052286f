#include <wend/bake/world.hpp>

#include "bake/diagnosis.hpp"
#include "base/access.hpp"
#include "mesh/landmark_builder.hpp"
#include "mesh/setting_names.hpp"
#include "mesh/tile_codec.hpp"

namespace wend {

using namespace detail;

namespace {

Error settings_differ(const MeshSettings& one, std::string_view name, const MeshSettings& other,
                      std::string_view other_name) {
    std::optional<Error> first;
    const auto compare = [&](std::string_view setting, std::string_view axis, auto ours, auto theirs) {
        if (first || ours == theirs) return;
        first = Error(ErrorCode::bad_data, "the parts were baked with different settings: ", setting, axis,
                      " is ", ours, " in ", name, " and ", theirs, " in ", other_name);
    };
    for_each_setting(
        [&]<class Value>(std::string_view setting, Value ours, Value theirs) {
            if constexpr (std::is_same_v<Value, VecXZ>) {
                compare(setting, " x", ours.x, theirs.x);
                compare(setting, " z", ours.z, theirs.z);
            } else {
                compare(setting, "", ours, theirs);
            }
        },
        one, other);
    return first.value_or(
        Error(ErrorCode::bad_data, name, " and ", other_name, " were baked with different settings"));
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

}  // namespace

Result<NavMesh> merge(std::span<const MeshPart> parts, const BakeOptions& options) {
    Result<NavMesh> world = Error(ErrorCode::bad_argument, "there are no parts to merge");
    Vector<std::string_view> givers(options.memory);
    std::size_t done = 0;
    for (const auto& [name, file] : parts) {
        const Result<NavMesh> part = NavMesh::load(file, options.memory);
        if (!part) return Error(part.error().code(), name, ": ", part.error().message());
        if (!Access::data(*part).layout.is_baked())
            return Error(ErrorCode::unsupported, name,
                         " was made from polygons, and only baked parts can be merged");
        if (!world) world = NavMesh::create(part->settings(), options.memory);
        if (part->settings() != world->settings())
            return settings_differ(world->settings(), parts[0].name, part->settings(), name);
        if (auto added = add_tiles(Access::data(*part), name, Access::data(*world), givers); !added)
            return added.error();
        if (options.observer != nullptr && !options.observer->progress(++done, parts.size()))
            return Error(ErrorCode::cancelled, "the merge was cancelled");
    }
    if (!world) return world;
    Access::data(*world).link_inserted();
    ThreadPool own_pool(options.jobs == nullptr ? options.threads : 1, options.memory);
    build_landmarks(Access::data(*world), options.jobs == nullptr ? &own_pool : options.jobs);
    if (options.observer != nullptr) warn_of_merged(Access::data(*world), *options.observer);
    return world;
}

}  // namespace wend
