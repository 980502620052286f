#include <recastnavigation/DetourNavMeshQuery.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "bench/peer/navigator.hpp"
#include "bench/peer/recast_mesh.hpp"

namespace wend::peer {
namespace {

constexpr int search_nodes = 65535;  // The most that Detour takes.
constexpr int max_polygons = 65535;
constexpr int max_corners = 8192;

struct Snapped {
    dtPolyRef polygon = 0;
    Floats position{};
};

class DetourNavigator final : public Navigator {
public:
    DetourNavigator(const RecastMesh& mesh, Reach reach)
        : half_extents_(to_floats({reach.across, reach.vertical, reach.across})) {
        if (dtStatusFailed(query_.init(&mesh.detour(), search_nodes))) {
            throw std::runtime_error("Detour could not make a query object");
        }
    }

    void charge(const scenes::Tolls& tolls, double scale) {
        scale_ = scale;
        for (int area = 0; area < DT_MAX_AREAS; ++area) filter_.setAreaCost(area, static_cast<float>(scale));
        filter_.setAreaCost(scenes::Tolls::patch_area, static_cast<float>(scale * tolls.patch_rate));
        filter_.setAreaCost(teleporter_area, static_cast<float>(scale * scenes::Tolls::teleporter_rate));
    }

    std::optional<Spot> nearest(Vec3 position) override {
        const Snapped found = snap(position);
        if (found.polygon == 0) return std::nullopt;
        return Spot{{found.position[0], found.position[1], found.position[2]}, found.polygon};
    }

    std::optional<double> raycast(const Spot& start, Vec3 end) override {
        float fraction = 0;
        Floats normal{};
        int crossed = 0;
        const dtStatus status = query_.raycast(
            static_cast<dtPolyRef>(start.polygon), to_floats(start.position).data(), to_floats(end).data(),
            &filter_, &fraction, normal.data(), corridor_.data(), &crossed, max_polygons);
        if (dtStatusFailed(status)) return std::nullopt;
        return std::min(fraction, 1.0F);
    }

    Arrival find_path(Vec3 start, Vec3 goal) override {
        corner_count_ = 0;
        const Snapped from = snap(start);
        Snapped to = snap(goal);
        if (from.polygon == 0 || to.polygon == 0) return Arrival::none;
        int& length = corridor_length_;
        const dtStatus searched =
            query_.findPath(from.polygon, to.polygon, from.position.data(), to.position.data(), &filter_,
                            corridor_.data(), &length, max_polygons);
        if (dtStatusFailed(searched) || length == 0) return Arrival::none;
        const dtPolyRef last = corridor_[length - 1];
        if (last != to.polygon) {
            query_.closestPointOnPoly(last, to_floats(goal).data(), to.position.data(), nullptr);
        }
        const dtStatus pulled =
            query_.findStraightPath(from.position.data(), to.position.data(), corridor_.data(), length,
                                    corners_.data(), nullptr, nullptr, &corner_count_, max_corners);
        if (dtStatusFailed(pulled) || dtStatusDetail(pulled, DT_BUFFER_TOO_SMALL)) return Arrival::none;
        return last == to.polygon ? Arrival::complete : Arrival::partial;
    }

    [[nodiscard]] std::vector<Vec3> corners() const override {
        std::vector<Vec3> points;
        points.reserve(corner_count_);
        for (int at = 0; at < corner_count_ * 3; at += 3) {
            points.push_back({corners_[at], corners_[at + 1], corners_[at + 2]});
        }
        return points;
    }

    /// Pulls the string again, with a point at every polygon that it enters.
    [[nodiscard]] double cost() const override {
        if (corner_count_ == 0) return 0;
        const int room = corridor_length_ + corner_count_ + 1;
        std::vector<Floats> points(room);
        std::vector<dtPolyRef> entered(room);
        int count = 0;
        query_.findStraightPath(corners_.data(), &corners_[std::size_t{3} * (corner_count_ - 1)],
                                corridor_.data(), corridor_length_, points[0].data(), nullptr, entered.data(),
                                &count, room, DT_STRAIGHTPATH_ALL_CROSSINGS);
        double sum = 0;
        for (int at = 1; at < count; ++at) {
            unsigned char area = 0;
            query_.getAttachedNavMesh()->getPolyArea(entered[at - 1], &area);
            sum += std::hypot(points[at][0] - points[at - 1][0], points[at][2] - points[at - 1][2]) *
                   filter_.getAreaCost(area);
        }
        return sum / scale_;
    }

private:
    [[nodiscard]] Snapped snap(Vec3 position) const {
        Snapped found;
        query_.findNearestPoly(to_floats(position).data(), half_extents_.data(), &filter_, &found.polygon,
                               found.position.data());
        return found;
    }

    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    Floats half_extents_;
    std::vector<dtPolyRef> corridor_ = std::vector<dtPolyRef>(max_polygons);
    std::vector<float> corners_ = std::vector<float>(std::size_t{3} * max_corners);
    int corridor_length_ = 0;
    int corner_count_ = 0;
    double scale_ = 1;
};

}  // namespace

std::unique_ptr<Navigator> navigate(const RecastMesh& mesh, Reach reach) {
    return std::make_unique<DetourNavigator>(mesh, reach);
}

std::unique_ptr<Navigator> navigate(const RecastMesh& mesh, const scenes::Tolls& tolls, double scale) {
    auto navigator = std::make_unique<DetourNavigator>(mesh, Reach{});
    navigator->charge(tolls, scale);
    return navigator;
}

}  // namespace wend::peer
