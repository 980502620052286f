#pragma once

#include <wend/wend.hpp>

/// Stands a post in the middle of a floor 20 m square, and checks that the way across goes round it.
inline bool walks_round_a_post(wend::Ground floor) {
    floor.add_cylinder({.base = {10, 0, 10}, .radius = 2, .height = 3}).value();
    const wend::NavMesh mesh = wend::bake(floor).value();
    wend::MeshQuery query(mesh);
    wend::Route route;
    const wend::PathStatus status = query.find_path({2, 0, 10}, {18, 0, 10}, route);
    return status == wend::PathStatus::complete && route.length() > 16.5 && route.length() < 17.5;
}
