#include "bench/peer/navigator.hpp"

namespace wend::peer {
namespace {

class WendNavigator final : public Navigator {
public:
    WendNavigator(const NavMesh& mesh, const MeshOptions& options) : query_(mesh), options_(options) {}

    std::optional<Spot> nearest(Vec3 position) override {
        const Result<MeshPoint> found = query_.nearest(position, body());
        if (!found) return std::nullopt;
        return Spot{found->position, found->polygon.bits, found->area};
    }

    std::optional<double> raycast(const Spot& start, Vec3 end) override {
        MeshPoint from(start.position);
        from.polygon = {start.polygon};
        from.area = start.area;
        const Result<StraightLine> line = query_.straight(from, end, body());
        if (!line) return std::nullopt;
        return line->fraction;
    }

    Arrival find_path(Vec3 start, Vec3 goal) override {
        const PathStatus status = query_.find_path(start, goal, route_, options_);
        if (status == PathStatus::complete) return Arrival::complete;
        return status == PathStatus::partial ? Arrival::partial : Arrival::none;
    }

    [[nodiscard]] std::vector<Vec3> corners() const override {
        std::vector<Vec3> points;
        points.reserve(route_.size());
        for (const RoutePoint& point : route_.points()) points.push_back(point.position);
        return points;
    }

    [[nodiscard]] double cost() const override { return route_.cost(); }

private:
    [[nodiscard]] QueryOptions body() const {
        return {.reach = options_.reach, .radius = options_.radius, .height = options_.height};
    }

    MeshQuery query_;
    MeshOptions options_;
    Route route_;
};

}  // namespace

std::unique_ptr<Navigator> navigate(const NavMesh& mesh, const MeshOptions& options) {
    return std::make_unique<WendNavigator>(mesh, options);
}

}  // namespace wend::peer
