#include "scenes/crowds.hpp"
#include "scenes/forest.hpp"
#include "tests/golden/cases.hpp"

namespace wend::golden {
namespace {

/// 600 ticks, in which tick 260 rolls back to tick 200.
void run_with_rollback(Crowd& crowd, Jobs* jobs, detail::ByteWriter& out) {
    std::pmr::vector<std::byte> snapshot;
    for (int tick = 0; tick < 600; ++tick) {
        if (tick == 200) crowd.snapshot(snapshot).value();
        if (tick == 260) crowd.restore(snapshot).value();
        crowd.step(1.0 / 30, jobs).value();
        if (tick % 20 == 0) out.u64(crowd.hash());
        for (const CrowdEvent& event : crowd.events()) out.u32(event.agent.index);
    }
    out.bytes(snapshot);
}

void crowd_scenes(detail::ByteWriter& out) {
    for (const char* name : {"door_both_ways", "other_door", "one_point", "all_sorts"}) {
        const scenes::CrowdScene scene = scenes::crowd_scene(name, 3);
        const NavMesh mesh = scene.bake();
        Crowd crowd = scene.populate(mesh);
        run_with_rollback(crowd, nullptr, out);
    }
}

/// The budget is so small that planning is still under way at the rollback.
void crowd_in_forest(detail::ByteWriter& out, Jobs& jobs) {
    NavMesh mesh = bake(scenes::forest(160).ground()).value();
    Filter filter;
    filter.set_cost(scenes::Forest::ford_area, 3).value();
    mesh.set_filter(1, filter).value();
    std::vector<scenes::Extra> cast = scenes::wanderers(mesh, 600, {80, 80}, 160, 60);
    for (std::size_t i = 0; i < cast.size(); ++i) {
        cast[i].settings = {.speed = 3.5, .filter = static_cast<int>(i % 2)};
        if (i % 10 == 9) cast[i].goal = cast[0].start;
    }
    Crowd crowd = Crowd::create(mesh, {.plan_budget = 100}).value();
    scenes::enlist(crowd, cast);
    run_with_rollback(crowd, &jobs, out);
}

}  // namespace

std::vector<Case> crowd_cases() {
    return {
        {"crowd-scenes", crowd_scenes, 0xd9643d1116fb3772},
        {"crowd-forest", crowd_in_forest, 0x8bce867a55a7c447},
    };
}

}  // namespace wend::golden
