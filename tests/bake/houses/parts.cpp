#include "bake/houses/parts.hpp"

#include <wend/base/maths.hpp>

#include <sstream>

namespace wend::testing {

std::string labelled(const std::string& word, double measure) {
    std::ostringstream out;
    out.precision(3);
    out << word << ' ' << measure;
    return out.str();
}

void add_footbridge(Building& building, const Footbridge& bridge) {
    building.begin(labelled("footbridge", bridge.width) + labelled(" parapet", bridge.parapet));
    const double end = bridge.length / 2;
    const double inside = bridge.width / 2;
    const double outside = inside + (bridge.parapet > 0 ? bridge.thickness : 0);
    building.floor({-end, -outside}, {end, outside}, 0, bridge.deck);
    if (bridge.parapet == 0) return;
    if (bridge.thickness > 0) {
        building.box({-end, 0, inside}, {end, bridge.parapet, outside});
        building.box({-end, 0, -outside}, {end, bridge.parapet, -inside});
    } else {
        building.panel({end, inside}, {-end, inside}, 0, bridge.parapet);
        building.panel({-end, -inside}, {end, -inside}, 0, bridge.parapet);
    }
}

void add_wall(Building& building, const Doorway& wall) {
    building.begin(labelled("wall", wall.thickness) +
                   (wall.width > 0 ? labelled(" door", wall.width) + labelled(" lintel", wall.lintel) : ""));
    const auto piece = [&](double z_min, double z_max, double y_min) {
        if (wall.thickness > 0) {
            building.box({-wall.thickness / 2, y_min, z_min}, {wall.thickness / 2, wall.height, z_max});
        } else {
            building.panel({0, z_min}, {0, z_max}, y_min, wall.height);
        }
    };
    if (wall.width == 0) {
        piece(wall.z_min, wall.z_max, 0);
        return;
    }
    piece(wall.z_min, -wall.width / 2, 0);
    piece(wall.width / 2, wall.z_max, 0);
    if (wall.lintel < wall.height) piece(-wall.width / 2, wall.width / 2, wall.lintel);
}

void add_terrace(Building& building, const Terrace& terrace) {
    std::vector<ProfilePoint> profile = terrace.face;
    const ProfilePoint brink = profile.back();
    const double back = brink.x + terrace.depth;
    const double half = terrace.width / 2;
    if (!terrace.solid) {
        profile.push_back({back, brink.y});
        building.strip(profile, -half, half);
        return;
    }
    // A layer for each piece of the face that rises.
    for (std::size_t i = 1; i < profile.size(); ++i) {
        const ProfilePoint low = profile[i - 1];
        const ProfilePoint high = profile[i];
        if (high.y > low.y) building.extrude({low, high, {back, high.y}, {back, low.y}}, -half, half);
    }
}

std::vector<ProfilePoint> bank(double degrees, double height, int faces) {
    const double run = height * maths::cos(radians(degrees)) / maths::sin(radians(degrees));
    std::vector<ProfilePoint> face;
    for (int i = 0; i <= faces; ++i) face.push_back({run * i / faces, height * i / faces});
    return face;
}

std::vector<ProfilePoint> two_steps(double first, double ledge, double second) {
    return {{0, 0}, {0, first}, {ledge, first}, {ledge, first + second}};
}

}  // namespace wend::testing
