#include "routes.hpp"

namespace wend::python {
namespace {

/// Calls `change(index)` for each index below `count`. If one is refused, the crowd is put back as it was.
template <class Change>
void change_all(Crowd& crowd, std::size_t count, Change change) {
    const List<std::byte> before = listed(&Crowd::snapshot, crowd);
    for (std::size_t index = 0; index < count; ++index) {
        const auto changed = change(index);
        if (changed) continue;
        need(crowd.restore(before));
        throw Failure{Error(changed.error().code(), "row ", index, ": ", changed.error().message())};
    }
}

List<AgentId> add_agents(Crowd& crowd, std::span<const Vec3> positions, const AgentSettings& settings) {
    List<AgentId> agents;
    change_all(crowd, positions.size(), [&](std::size_t index) {
        const Result<AgentId> agent = crowd.add(positions[index], settings);
        agents.push_back(agent.value_or({}));
        return agent;
    });
    return agents;
}

void set_targets(Crowd& crowd, std::span<const AgentId> agents, std::span<const Vec3> targets) {
    if (agents.size() != targets.size()) {
        throw Failure{Error(ErrorCode::bad_argument, "there are ", targets.size(), " targets for ",
                            agents.size(), " agents")};
    }
    change_all(crowd, agents.size(),
               [&](std::size_t index) { return crowd.set_target(agents[index], targets[index]); });
}

List<double> velocities_of(const Crowd& crowd) {
    List<double> numbers;
    for (const VecXZ velocity : listed(&Crowd::velocities, crowd))
        numbers.insert(numbers.end(), {velocity.x, velocity.z});
    return numbers;
}

}  // namespace

void define_crowd(const Scope& module) {
    module.add_class<Crowd>("Crowd")
        .def("add", &Crowd::add)
        .def("add_agents", add_agents)
        .def("remove", &Crowd::remove)
        .def("set_target", &Crowd::set_target)
        .def("set_targets", set_targets)
        .def("clear_target", &Crowd::clear_target)
        .def("set_velocity", &Crowd::set_velocity)
        .def("set_settings", &Crowd::set_settings)
        .def("set_position", &Crowd::set_position)
        .def("teleport", &Crowd::teleport)
        .def("finish_link", &Crowd::finish_link)
        .def("events", &Crowd::events)
        .def("status", &Crowd::status)
        .def("settings", &Crowd::settings)
        .def("size", &Crowd::size)
        .def("hash", &Crowd::hash)
        .def("restore", &Crowd::restore)
        .def("velocities", velocities_of)
        .def("agents", [](const Crowd& self) { return listed(&Crowd::agents, self); })
        .def("positions", [](const Crowd& self) { return listed(&Crowd::positions, self); })
        .def("states", [](const Crowd& self) { return listed(&Crowd::states, self); })
        .def("snapshot", [](const Crowd& self) { return listed(&Crowd::snapshot, self); })
        .def("route",
             [](const Crowd& self, AgentId agent) {
                 Route route;
                 need(self.route(agent, route));
                 return Routes(route);
             })
        .def("step", [](Crowd& self, double dt, std::size_t threads) {
            ThreadPool pool(checked_threads(threads));
            return self.step(dt, &pool);
        });
    module
        .def("crowd",
             [](const NavMesh& mesh, const CrowdSettings& settings) { return Crowd::create(mesh, settings); })
        .def("step_together", [](const std::vector<Crowd*>& crowds, double dt, std::size_t threads) {
            ThreadPool pool(checked_threads(threads));
            return step_together(crowds, dt, &pool);
        });
}

}  // namespace wend::python
