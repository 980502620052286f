#pragma once

#include <wend/mesh/mesh_query.hpp>

#include <memory>
#include <optional>
#include <vector>

#include "scenes/tolls.hpp"

namespace wend::peer {

/// A snapped point. Only the navigator that gave it can read its polygon.
struct Spot {
    Vec3 position;
    std::uint64_t polygon = 0;
    std::uint8_t area = 0;
};

enum class Arrival : std::uint8_t { none, partial, complete };

/// The questions that Wend and Detour both answer, so that one piece of code can ask and time both.
class Navigator {
public:
    virtual ~Navigator() = default;

    virtual std::optional<Spot> nearest(Vec3 position) = 0;
    /// The fraction of the line that is walked before a wall; 1 when it is clear.
    virtual std::optional<double> raycast(const Spot& start, Vec3 end) = 0;
    /// Snaps both ends, searches and finds the corners.
    virtual Arrival find_path(Vec3 start, Vec3 goal) = 0;
    /// Of the last path.
    [[nodiscard]] virtual std::vector<Vec3> corners() const = 0;
    /// Of the last path: each stretch's length times the cost of its area, on this side's own mesh.
    [[nodiscard]] virtual double cost() const = 0;
};

class RecastMesh;

/// The mesh must outlive the navigator.
std::unique_ptr<Navigator> navigate(const NavMesh& mesh, const MeshOptions& options = {});
std::unique_ptr<Navigator> navigate(const RecastMesh& mesh, Reach reach = {});
/// For a mesh that was baked with those tolls. Its search multiplies every cost by `scale`.
std::unique_ptr<Navigator> navigate(const RecastMesh& mesh, const scenes::Tolls& tolls, double scale);

}  // namespace wend::peer
