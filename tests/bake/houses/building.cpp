#include "bake/houses/building.hpp"

#include <wend/base/maths.hpp>

#include <algorithm>
#include <fstream>

namespace wend::testing {
namespace {

std::vector<VecXZ> counter_clockwise(std::vector<VecXZ> outline) {
    outline.erase(std::ranges::unique(outline).begin(), outline.end());
    if (outline.front() == outline.back()) outline.pop_back();
    double area = 0;
    VecXZ last = outline.back();
    for (const VecXZ point : outline) {
        area += last.z * point.x - last.x * point.z;
        last = point;
    }
    if (area < 0) std::ranges::reverse(outline);
    return outline;
}

std::vector<VecXZ> rectangle(VecXZ min, VecXZ max) { return {min, {min.x, max.z}, max, {max.x, min.z}}; }

}  // namespace

void Building::begin(std::string part) { parts_.push_back({std::move(part), solid_.size(), {}}); }

void Building::box(Vec3 min, Vec3 max) { prism(rectangle({min.x, min.z}, {max.x, max.z}), min.y, max.y); }

void Building::prism(std::vector<VecXZ> outline, double y_min, double y_max) {
    add_solid(std::move(outline), y_min, y_max, frame);
}

void Building::extrude(const std::vector<ProfilePoint>& profile, double z_min, double z_max) {
    const Transform swap_y_and_z{{{{1, 0, 0, 0}, {0, 0, 1, 0}, {0, 1, 0, 0}}}};
    std::vector<VecXZ> outline;
    outline.reserve(profile.size());
    for (const ProfilePoint point : profile) outline.push_back({point.x, point.y});
    add_solid(outline, z_min, z_max, swap_y_and_z.then(frame));
}

void Building::pillar(Vec3 base, double radius, double height, int sides) {
    level_.placement = frame;
    level_.add_trunk(base, radius, height, sides);
    record(true);
}

void Building::sheet(std::vector<VecXZ> outline, double y) {
    outline = counter_clockwise(std::move(outline));
    const auto corner = [&](std::size_t i) { return Vec3{outline[i].x, y, outline[i].z}; };
    level_.placement = frame;
    for (std::size_t i = 2; i < outline.size(); ++i) level_.add_triangle(corner(0), corner(i - 1), corner(i));
    record(false);
}

void Building::strip(const std::vector<ProfilePoint>& profile, double z_min, double z_max) {
    level_.placement = frame;
    for (std::size_t i = 1; i < profile.size(); ++i)
        level_.add_ramp({profile[i - 1].x, z_min}, {profile[i].x, z_max}, profile[i - 1].y, profile[i].y);
    record(false);
}

void Building::panel(VecXZ from, VecXZ to, double y_min, double y_max) {
    level_.placement = frame;
    level_.add_quad({from.x, y_min, from.z}, {to.x, y_min, to.z}, {to.x, y_max, to.z},
                    {from.x, y_max, from.z});
    record(false);
}

void Building::floor(VecXZ min, VecXZ max, double y, double thickness) {
    if (thickness > 0) {
        prism(rectangle(min, max), y - thickness, y);
    } else {
        sheet(rectangle(min, max), y);
    }
}

scenes::Level Building::placed(const Transform& placement) const {
    scenes::Level level{.placement = placement};
    for (std::size_t i = 0; i < solid_.size(); ++i)
        level.add_triangle(level_.corner(i, 0), level_.corner(i, 1), level_.corner(i, 2));
    return level;
}

std::string Building::parts_near(Vec3 point, double reach) const {
    std::string names;
    for (const Part& part : parts_) {
        const auto [min, max] = part.bounds;
        const Vec3 nearest{clamp(point.x, min.x, max.x), clamp(point.y, min.y, max.y),
                           clamp(point.z, min.z, max.z)};
        if (!part.bounds.empty() && distance(point, nearest) <= reach)
            names += (names.empty() ? "" : "; ") + part.name;
    }
    return names;
}

void Building::write_obj(const std::string& path, const Transform& placement) const {
    const scenes::Level level = placed(placement);
    std::ofstream out(path);
    out.precision(9);
    std::size_t triangle = 0;
    for (const Part& part : parts_) {
        out << "g " << part.name << '\n';
        for (; triangle < part.end; ++triangle) {
            for (std::size_t i = 0; i < 3; ++i) {
                const Vec3 corner = level.corner(triangle, i);
                out << "v " << corner.x << ' ' << corner.y << ' ' << corner.z << '\n';
            }
            out << "f " << 3 * triangle + 1 << ' ' << 3 * triangle + 2 << ' ' << 3 * triangle + 3 << '\n';
        }
    }
}

void Building::add_solid(std::vector<VecXZ> outline, double low, double high, const Transform& placement) {
    level_.placement = placement;
    level_.add_prism(counter_clockwise(std::move(outline)), low, high);
    record(true);
}

void Building::record(bool solid) {
    if (parts_.empty()) begin("ground");
    Part& part = parts_.back();
    for (; part.end < level_.triangle_count(); ++part.end) {
        solid_.push_back(solid);
        for (std::size_t i = 0; i < 3; ++i) part.bounds.include(level_.corner(part.end, i));
    }
}

}  // namespace wend::testing
