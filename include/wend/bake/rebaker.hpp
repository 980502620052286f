// Keeping meshes up to date with a ground that changes in play; docs/changes.md is the guide.
#pragma once

#include <wend/bake/ground.hpp>
#include <wend/mesh/nav_mesh.hpp>

namespace wend {

namespace detail {
struct RebakerData;
}

/// How `Rebaker::update` paces its work. The first two decide the frame on which an edit takes effect.
struct RebakeSettings {
    /// Calls from the one that plans a batch to the one that commits it; 1 or more.
    std::uint32_t delay = 4;
    std::uint32_t tiles = 24;  ///< The most in a batch, over all the meshes; 1 or more.
    /// Whether it bakes on a thread of its own. Otherwise, and in WebAssembly without threads, each call does
    /// an even share. No result depends on it.
    bool background = true;
};

/// A tile that could not be baked, or that its mesh has no room for. The old one stays.
struct RebakeFault {
    std::size_t mesh = 0;  ///< Its place among those that the rebaker was given.
    MeshTilePos tile;
    Error error;
};

struct RebakeReport {
    std::size_t rebaked = 0;              ///< Tiles that this call replaced or removed.
    std::size_t waiting = 0;              ///< Those that are still out of date.
    std::span<const RebakeFault> faults;  ///< Valid until the next call.
};

/// Hears of each edit to a ground, and bakes the tiles that it touches again, in batches and off the frame.
///
/// Only `run` and `ready` may be called from another thread, and the memory of the ground and the meshes must
/// then be thread-safe, as it must for `background`. It follows a ground or a mesh that is moved, and may
/// outlive them.
class Rebaker {
public:
    static constexpr std::size_t max_meshes = 64;
    /// Triangles or heights that would touch more tiles of a mesh are refused.
    static constexpr std::size_t max_edit_tiles = 65'536;

    /// The meshes must have been baked from the ground as it is now. A ground has one rebaker at a time.
    static Result<Rebaker> create(Ground& ground, std::span<NavMesh* const> meshes,
                                  const RebakeSettings& settings = {});
    static Result<Rebaker> create(Ground& ground, NavMesh& mesh, const RebakeSettings& settings = {});
    Rebaker(Rebaker&& other) noexcept;
    Rebaker& operator=(Rebaker&& other) noexcept;
    ~Rebaker();

    /// Call it once a frame. It commits the batch whose delay is up, and plans the next.
    RebakeReport update();
    /// Brings every mesh up to date now.
    RebakeReport flush();

    // The three steps of `update`, for a game that schedules them itself.

    /// Unless a batch is under way, makes one of the tiles that have waited longest, by default as many as
    /// the settings say. It copies the ground near them. Gives the tiles in the batch.
    std::size_t plan(Budget tiles = {});
    /// Works on the batch for a budget of steps, of which a tile takes 8. Any number of threads may, whatever
    /// is being done to the ground and the meshes. False if the budget ran out first.
    bool run(Budget steps = {});
    /// An edit of the meshes: puts the batch in. It first does what work is left, and waits for what others
    /// have in hand, so the result never depends on their timing.
    RebakeReport commit();
    /// Whether a commit would have nothing to do or wait for. To commit by this gives up reproducible
    /// results.
    [[nodiscard]] bool ready() const;
    /// Tiles that are out of date, those of the batch included.
    [[nodiscard]] std::size_t waiting() const;

    /// Replaces `out` with all that has changed in the ground since `create`, the tiles that wait, the batch
    /// and each mesh's own snapshot.
    Result<> snapshot(std::pmr::vector<std::byte>& out) const;
    /// Takes the ground and the meshes back, all or none. They must have been, at `create`, what the
    /// snapshot's were. Pieces and shapes have their old ids again.
    Result<> restore(std::span<const std::byte> snapshot);

private:
    explicit Rebaker(detail::Owned<detail::RebakerData> data);

    detail::Owned<detail::RebakerData> data_;
};

}  // namespace wend
