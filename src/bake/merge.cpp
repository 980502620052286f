#include <wend/bake/world.hpp>

#include "bake/diagnosis.hpp"
#include "base/access.hpp"
#include "mesh/codec/tile_codec.hpp"
#include "mesh/setting_names.hpp"
#include "mesh/snapshot/mesh_snapshot.hpp"
#include "mesh/world/mesh_edit.hpp"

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
            } else if constexpr (std::is_same_v<Value, decltype(MeshSettings::more_heights)>) {
                for (std::size_t i = 0; i < ours.size(); ++i) compare("one of ", setting, ours[i], theirs[i]);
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

Error missing_part(const TileBlock& gap, const MeshSettings& settings) {
    const auto [begin, end] = gap;
    const VecXZ low = settings.origin + Point{begin.x, begin.z}.vec() * settings.tile_size;
    const VecXZ high = settings.origin + Point{end.x, end.z}.vec() * settings.tile_size;
    return Error(ErrorCode::bad_argument, "a part is missing: none covers the tiles from (", begin.x, ", ",
                 begin.z, ") up to (", end.x, ", ", end.z, "), which lie from x ", low.x, " to ", high.x,
                 " m and z ", low.z, " to ", high.z, " m; bake them (--tiles ", begin.x, ",", begin.z, ",",
                 end.x, ",", end.z, "), or ask for a partial world (--partial)");
}

/// Puts the parts' tiles into a world, and checks them against what each says that it covers.
class Assembly {
public:
    explicit Assembly(MeshData& world)
        : world_(world), edit_(world), given_(&world.memory), claims_(&world.memory), held_(&world.memory) {}

    Result<> add(const MeshData& part, std::string_view name) {
        if (has_edits(part)) {
            return Error(ErrorCode::bad_data, name,
                         " has obstacles, flags, filters or added links, which a merge would lose; add them "
                         "afterwards");
        }
        const std::size_t first = held_.size();
        for (const Tile* tile : part.tiles().in_order()) {
            if (auto added = add_tile(tile->shape, name); !added) return added;
            held_.push_back(tile->shape.coord);
        }
        for (const TileBlock& block : part.coverage.covered) {
            claims_.push_back({name, block, first, held_.size() - first});
            world_.coverage.covered.push_back(block);
        }
        for (const TileBlock& block : part.coverage.whole) world_.coverage.whole.push_back(block);
        if (!part.coverage.is_part()) unrecorded_ = unrecorded_.value_or(name);
        return {};
    }

    /// Leaves the world a part only if it is known to have a gap.
    Result<> finish(const BakeOptions& options) {
        edit_.commit();
        for (const Claim& claim : claims_) {
            if (auto agreed = check_claim(claim); !agreed) return agreed;
        }
        Coverage& coverage = world_.coverage;
        sort_and_drop_repeats(coverage.covered);
        sort_and_drop_repeats(coverage.whole);
        const std::optional<TileBlock> gap = unrecorded_ ? std::nullopt : coverage.first_gap();
        if (gap) return options.partial ? Result<>{} : missing_part(*gap, world_.layout.settings);
        coverage = Coverage(&world_.memory);
        if (unrecorded_ && options.observer != nullptr && !options.partial) {
            options.observer->warning(Error(ErrorCode::bad_data, *unrecorded_,
                                            " does not record which tiles it covers, so a missing part would "
                                            "not be noticed")
                                          .message());
        }
        return {};
    }

private:
    /// A block that a part baked, and where that part's tiles are in `held_`.
    struct Claim {
        std::string_view name;
        TileBlock block;
        std::size_t first;
        std::size_t count;
    };

    /// A tile of the world, and the first part that held it.
    struct Given {
        const Tile* tile;
        std::string_view name;
    };

    Result<> add_tile(const TileShape& shape, std::string_view name) {
        if (const auto found = given_.find(shape.coord); found != given_.end()) {
            const Given& held = found->second;
            if (record_of(held.tile->shape, &world_.memory) == record_of(shape, &world_.memory)) return {};
            return Error(ErrorCode::bad_data, held.name, " and ", name, " both hold tile (", shape.coord.x,
                         ", ", shape.coord.z, ") and disagree on it; bake them from the same level");
        }
        Owned<Tile> tile = world_.make_tile(shape);
        given_.emplace(shape.coord, Given{tile.get(), name});
        return edit_.load_tile(std::move(tile));
    }

    /// Refuses another part's tile where this one found no ground.
    Result<> check_claim(const Claim& claim) const {
        const std::span<const MeshTilePos> own = std::span(held_).subspan(claim.first, claim.count);
        const TileSpan baked{claim.block.begin, {claim.block.end.x - 1, claim.block.end.z - 1}};
        const Tile* extra = nullptr;
        world_.tiles().for_each_in(baked, [&](const Tile& tile) {
            if (extra == nullptr && !std::ranges::binary_search(own, tile.shape.coord)) extra = &tile;
        });
        if (extra == nullptr) return {};
        return Error(ErrorCode::bad_data, given_.find(extra->shape.coord)->second.name,
                     " has ground in tile (", extra->shape.coord.x, ", ", extra->shape.coord.z, "), where ",
                     claim.name, " found none; bake them from the same level");
    }

    MeshData& world_;
    MeshEdit edit_;
    std::pmr::map<MeshTilePos, Given> given_;
    Vector<Claim> claims_;
    Vector<MeshTilePos> held_;                    ///< Each part's tiles, in order.
    std::optional<std::string_view> unrecorded_;  ///< The first part that does not say what it covers.
};

}  // namespace

Result<NavMesh> merge(std::span<const MeshPart> parts, const BakeOptions& options) {
    Result<NavMesh> world = Error(ErrorCode::bad_argument, "there are no parts to merge");
    std::optional<Assembly> assembly;
    std::size_t done = 0;
    for (const auto& [name, file] : parts) {
        const Result<NavMesh> part = NavMesh::load(file, options.memory);
        if (!part) return Error(part.error().code(), name, ": ", part.error().message());
        if (!Access::data(*part).layout.is_baked())
            return Error(ErrorCode::unsupported, name,
                         " was made from polygons, and only baked parts can be merged");
        if (!assembly) {
            world = NavMesh::create(part->settings(), options.memory);
            if (!world) return world;
            assembly.emplace(Access::data(*world));
        }
        if (part->settings() != world->settings())
            return settings_differ(world->settings(), parts[0].name, part->settings(), name);
        if (auto added = assembly->add(Access::data(*part), name); !added) return added.error();
        if (options.observer != nullptr && !options.observer->progress(++done, parts.size()))
            return Error(ErrorCode::cancelled, "the merge was cancelled");
    }
    if (!assembly) return world;
    if (auto whole = assembly->finish(options); !whole) return whole.error();
    assembly.reset();
    ThreadPool own_pool(options.jobs == nullptr ? options.threads : 1, options.memory);
    build_index(Access::data(*world), options.jobs == nullptr ? &own_pool : options.jobs);
    if (options.observer != nullptr) warn_of_merged(Access::data(*world), *options.observer);
    return world;
}

}  // namespace wend
