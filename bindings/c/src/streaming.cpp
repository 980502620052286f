#include "mesh.hpp"

using namespace wend;
using namespace wend::c;

namespace {

/// It lives in its context's memory, though the mesh frees it with a plain `delete`.
class CallersReader final : public MeshReader {
public:
    CallersReader(wend_read callback, void* user, std::uint64_t size, Memory* memory)
        : read_(callback), user_(user), size_(size), memory_(memory) {}

    static void operator delete(CallersReader* reader, std::destroying_delete_t /*tag*/) {
        std::pmr::polymorphic_allocator<>(reader->memory_).delete_object(reader);
    }

    [[nodiscard]] std::uint64_t size() const override { return size_; }

    Result<> read(std::uint64_t offset, std::span<std::byte> out) override {
        if (read_(user_, offset, out.data(), out.size()) != 0) return {};
        return Error(ErrorCode::file, "the reader failed at byte ", offset);
    }

private:
    wend_read read_;
    void* user_;
    std::uint64_t size_;
    Memory* memory_;
};

struct HeldLoader : TileLoader {
    explicit HeldLoader(HeldMesh& loaded) : TileLoader(loaded), mesh(&loaded) {}

    HeldMesh* mesh;
};

wend_status give_changes(const TileChanges& round, HeldMesh& mesh, wend_tile_changes* changes) {
    mesh.faults.assign(round.faults.begin(), round.faults.end());
    *changes = {round.loaded, round.evicted, round.waiting, round.faults.size()};
    return WEND_OK;
}

}  // namespace

template <>
struct c::Named<wend_tile_loader> {
    using Object = HeldLoader;
    static constexpr const char* noun = "tile loader";
};

wend_status wend_mesh_open(wend_context* context, wend_read read, void* user, uint64_t size,
                           wend_mesh* mesh) {
    if (!valid(context, read, mesh)) return rejection();
    Memory* memory = memory_of(context);
    std::unique_ptr<MeshReader> reader(
        std::pmr::polymorphic_allocator<>(memory).new_object<CallersReader>(read, user, size, memory));
    return adopt(mesh, context, NavMesh::open(std::move(reader), memory), memory);
}

wend_status wend_mesh_keep_tiles(wend_mesh mesh, const wend_vec3* points, size_t point_count,
                                 double load_radius, double evict_radius, uint64_t tile_budget,
                                 wend_tile_changes* changes) {
    if (!valid(mesh, Array{points, point_count}, changes)) return rejection();
    const Result<TileChanges> round = object(mesh).keep_tiles(span_of<Vec3>(points, point_count), load_radius,
                                                              evict_radius, budget_of(tile_budget));
    return round ? give_changes(*round, object(mesh), changes) : report(round.error());
}

wend_status wend_mesh_tile_fault(wend_mesh mesh, size_t index, wend_mesh_tile_pos* tile) {
    if (!valid(mesh, tile)) return rejection();
    const Vector<TileFault>& faults = object(mesh).faults;
    if (index >= faults.size())
        return report(Error(ErrorCode::bad_argument, "there is no fault ", index, "; the last round had ",
                            faults.size()));
    *tile = as<wend_mesh_tile_pos>(faults[index].tile);
    return report(faults[index].error);
}

wend_status wend_tile_loader_create(wend_mesh mesh, wend_tile_loader* loader) {
    if (!valid(mesh, loader)) return rejection();
    return create(loader, mesh, object(mesh));
}

wend_status wend_tile_loader_destroy(wend_tile_loader loader) { return destroy(loader); }

wend_status wend_tile_loader_plan(wend_tile_loader loader, const wend_vec3* points, size_t point_count,
                                  double load_radius, double evict_radius, uint64_t tile_budget) {
    if (!valid(loader, Array{points, point_count})) return rejection();
    return report(object(loader).plan(span_of<Vec3>(points, point_count), load_radius, evict_radius,
                                      budget_of(tile_budget)));
}

wend_status wend_tile_loader_read(wend_tile_loader loader) {
    if (!valid(loader)) return rejection();
    object(loader).read();
    return WEND_OK;
}

wend_status wend_tile_loader_commit(wend_tile_loader loader, wend_tile_changes* changes) {
    if (!valid(loader, changes)) return rejection();
    return give_changes(object(loader).commit(), *object(loader).mesh, changes);
}
