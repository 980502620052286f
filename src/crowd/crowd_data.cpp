#include "crowd/crowd_data.hpp"

#include "base/access.hpp"
#include "base/checks.hpp"
#include "crowd/mesh_changes.hpp"

namespace wend::detail {
namespace {

/// Links that are set aside at the start: this many for each agent, and as many as 256 agents' more.
constexpr std::size_t usual_polygons = 64;

/// Metres.
constexpr double least_size = 0.01;

/// Floors are a walker's headroom apart, and a slope or a step must not pass for that.
double span_of(const AgentSettings& settings, const Layout& layout) {
    const Walker& walker = layout.settings.walker;
    const double slope_rise = 2 * settings.radius * layout.steepest;
    return std::max(std::min(std::max(settings.height, walker.climb + slope_rise), 0.9 * walker.height),
                    slope_rise + layout.settings.height_error);
}

}  // namespace

CrowdData::CrowdData(const MeshData& ground, const CrowdSettings& chosen, Memory* upstream)
    : mesh(ground),
      settings(chosen),
      memory(upstream),
      corridor_blocks((chosen.capacity + std::size_t{256}) * usual_polygons * sizeof(PathCorridor::Entry),
                      &memory),
      corridor_memory(&corridor_blocks),
      agents(&memory),
      errands(&memory),
      marks(&memory),
      mail(&memory),
      generations(&memory),
      free_indices(&memory),
      parties(chosen.capacity, &memory),
      planner(ground, chosen.capacity, &memory),
      events(&memory),
      grid(&memory),
      workers(&memory),
      fingerprint(&memory) {
    corridor_blocks.deallocate(corridor_blocks.allocate(1), 1);  // Takes the first block now.
    agents.reserve(chosen.capacity);
    errands.reserve(chosen.capacity);
    marks.reserve(chosen.capacity);
    mail.reserve(chosen.capacity);
    generations.reserve(chosen.capacity);
    free_indices.reserve(chosen.capacity);
    events.reserve(8 * std::size_t{chosen.capacity});
    grid.reserve(chosen.capacity);
    reserve_workers(1, chosen.capacity);
    catch_up(*this);
}

AgentState CrowdData::state_of(std::uint32_t index) const {
    const Agent& agent = agents[index];
    if (agent.order == Order::fixed) return AgentState::fixed;
    if (agent.crossing == Crossing::held) return AgentState::at_link;
    if (agent.crossing != Crossing::no) return AgentState::crossing;
    if (agent.parked) return AgentState::parked;
    if (agent.order == Order::steer) return AgentState::steered;
    if (agent.order != Order::go) return AgentState::idle;
    if (agent.arrived) return AgentState::arrived;
    if (agent.blocked) return AgentState::blocked;
    return errands[index].corridor.empty() ? AgentState::planning : AgentState::moving;
}

CrowdData::Girth CrowdData::girth() {
    if (known_girth) return *known_girth;
    Girth all;
    for (const AgentMark& mark : marks) {
        all.millimetres += static_cast<std::uint64_t>(mark.radius * 1000);
        all.largest = std::max(all.largest, mark.radius);
    }
    return known_girth.emplace(all);
}

void CrowdData::extend(std::uint32_t count) {
    while (errands.size() < count) errands.emplace_back(&corridor_memory);
    agents.resize(count);
    marks.resize(count);
    mail.resize(count);
    generations.resize(count);
}

void CrowdData::wipe(std::uint32_t index) {
    if (agents[index].is_sized) planner.note_resizing(*this, index);
    Errand blank(&corridor_memory);
    blank.corridor.polygons.swap(errands[index].corridor.polygons);
    blank.corridor.polygons.clear();
    blank.findings.places.swap(errands[index].findings.places);
    blank.findings.clear();
    errands[index] = std::move(blank);
    crossers -= is_aloft(agents[index].crossing) ? 1 : 0;
    agents[index] = {};
    marks[index] = {};
    mail[index] = 0;
    parties.leave(index);
    known_girth.reset();
}

void CrowdData::configure(std::uint32_t index, const AgentSettings& chosen) {
    Agent& agent = agents[index];
    errands[index].settings = chosen;
    if (agent.radius != static_cast<float>(chosen.radius)) known_girth.reset();
    agent.radius = static_cast<float>(chosen.radius);
    agent.span = static_cast<float>(span_of(chosen, mesh.layout));
    agent.speed = chosen.speed;
    agent.acceleration = static_cast<float>(chosen.acceleration);
    agent.separation = static_cast<float>(chosen.separation);
    agent.arrival_radius = static_cast<float>(std::max(chosen.arrival_radius, 0.001));
    agent.filter = static_cast<std::uint8_t>(chosen.filter) & 0x1fU;
    BodySize body = BodySize::on(mesh.layout, chosen.radius, chosen.height);
    // The thinnest agent is a point to a mesh that was made for points.
    if (chosen.radius <= least_size) body.margin = 0;
    if (body != own_view(agent).size) planner.note_resizing(*this, index);
    errands[index].size = body;
    agent.is_sized = body != mesh.walker_size;
    agent.is_wide = body.margin > 0;
    agent.room = {};
    agent.priority = static_cast<std::uint8_t>(chosen.priority + 128);
    agent.layers = is_aloft(agent.crossing) ? 0 : chosen.layers;
    agent.avoids = chosen.avoids;
    marks[index] = AgentMark::of(agent);
}

void CrowdData::reserve_workers(std::size_t count, std::size_t bodies) {
    while (workers.size() < count)
        workers.emplace_back(&memory).raycaster.reserve(mesh.tiles().slot_count(), 1024);
    for (Worker& worker : workers) grow_to(worker.seen, bodies + lanes);
    if (packs.size() < bodies) packs.resize(bodies, none);
}

CrowdTie::CrowdTie(const MeshData& mesh, const CrowdSettings& settings, Memory* memory)
    : crowd(make_owned<CrowdData>(memory, mesh, settings, memory)) {
    mesh.watchers.add(*this);
}

CrowdTie::~CrowdTie() {
    if (crowd) crowd->mesh.watchers.remove(*this);
}

void CrowdTie::mesh_changed(const MeshChanges& changes) { note_edit(*crowd, changes); }

void CrowdTie::mesh_ended() {
    last_counters = crowd->counters;
    crowd.reset();
}

Error crowd_ended() {
    return Error(ErrorCode::stale, "the crowd has ended: its mesh was destroyed or assigned over");
}

Result<AgentSettings> resolve(AgentSettings settings, const CrowdData& crowd) {
    const Walker& walker = crowd.mesh.layout.settings.walker;
    if (settings.radius == 0) settings.radius = std::max(walker.radius, least_size);
    if (settings.height == 0) settings.height = std::max(walker.height, least_size);
    const double widest = settings.radius == walker.radius ? infinity : crowd.settings.max_radius;
    const Result<> ranges =
        check_ranges({{"radius", settings.radius, least_size, widest, " m, the crowd's max_radius"},
                      {"height", settings.height, least_size, std::max(1000.0, walker.height), " m"},
                      {"speed", settings.speed, 0, 1000, " m/s"},
                      {"acceleration", settings.acceleration, 0.01, 1e6, " m/s^2"},
                      {"separation", settings.separation, 0, 100, " m"},
                      {"arrival radius", settings.arrival_radius, 0, 1e6, " m"},
                      {"priority", static_cast<double>(settings.priority), -128, 127}});
    if (!ranges) return ranges.error();
    if (!is_filter(settings.filter)) return no_such_filter(settings.filter);
    return settings;
}

}  // namespace wend::detail
