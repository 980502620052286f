#pragma once

#include "bench/peer/recast_mesh.hpp"
#include "scenes/crowds.hpp"

class dtCrowd;

namespace wend::peer {

/// DetourCrowd with its default avoidance and the steering that its demo turns on.
class DetourCrowd {
public:
    /// Hands every agent its whole path, since Detour's own queue would keep most waiting for minutes.
    DetourCrowd(const RecastMesh& mesh, std::span<const scenes::Extra> agents);

    void step(double dt);
    [[nodiscard]] std::vector<Vec3> positions() const;

private:
    std::unique_ptr<dtCrowd, void (*)(dtCrowd*)> crowd_;
};

}  // namespace wend::peer
