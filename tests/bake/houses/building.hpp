#pragma once

#include <string>
#include <vector>

#include "scenes/level.hpp"

namespace wend::testing {

/// A corner of a shape seen from the side.
struct ProfilePoint {
    double x = 0;
    double y = 0;
};

/// Triangles that know which named part they belong to, and whether they bound a solid.
class Building {
public:
    /// Applied to whatever is added next.
    Transform frame;

    /// Names whatever is added next.
    void begin(std::string part);

    void box(Vec3 min, Vec3 max);
    /// A solid over a convex outline that runs either way round.
    void prism(std::vector<VecXZ> outline, double y_min, double y_max);
    /// A solid with a convex profile, from `z_min` to `z_max`.
    void extrude(const std::vector<ProfilePoint>& profile, double z_min, double z_max);
    /// A solid with `sides` corners, each `radius` from its axis.
    void pillar(Vec3 base, double radius, double height, int sides);

    /// One-sided and facing up, over a convex outline that runs either way round.
    void sheet(std::vector<VecXZ> outline, double y);
    /// One-sided. It faces up where the profile runs towards +x, and towards -x where it rises.
    void strip(const std::vector<ProfilePoint>& profile, double z_min, double z_max);
    /// One-sided and upright. One that runs towards +z faces -x.
    void panel(VecXZ from, VecXZ to, double y_min, double y_max);
    /// With its top at `y`. One with no thickness is a sheet.
    void floor(VecXZ min, VecXZ max, double y, double thickness = 0);

    [[nodiscard]] const scenes::Level& level() const { return level_; }
    [[nodiscard]] bool bounds_a_solid(std::size_t triangle) const { return solid_[triangle]; }
    [[nodiscard]] scenes::Level placed(const Transform& placement) const;
    /// The names of the parts whose bounds come within `reach` metres of a point.
    [[nodiscard]] std::string parts_near(Vec3 point, double reach) const;
    /// Writes an OBJ file with a group for each part.
    void write_obj(const std::string& path, const Transform& placement) const;

private:
    struct Part {
        std::string name;
        std::size_t end = 0;  ///< One past its last triangle.
        Box bounds;
    };

    void add_solid(std::vector<VecXZ> outline, double low, double high, const Transform& placement);
    void record(bool solid);

    scenes::Level level_;
    std::vector<bool> solid_;
    std::vector<Part> parts_;
};

}  // namespace wend::testing
