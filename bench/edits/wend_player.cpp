#include <wend/wend.hpp>

#include <algorithm>
#include <chrono>
#include <deque>
#include <thread>

#include "bench/edits/players.hpp"
#include "bench/peer/or_throw.hpp"
#include "bench/timing.hpp"

namespace wend::bench {
namespace {

using peer::or_throw;

constexpr std::size_t sizes = Script::walkers.size();

std::vector<NavMesh> bake_each_size(const Ground& ground) {
    std::vector<NavMesh> meshes;
    meshes.reserve(sizes);
    for (const Walker& walker : Script::walkers) meshes.push_back(or_throw(bake(ground, {.walker = walker})));
    return meshes;
}

template <class T>
std::array<T*, sizes> addresses(std::vector<T>& items) {
    std::array<T*, sizes> made{};
    for (std::size_t at = 0; at < sizes; ++at) made[at] = &items[at];
    return made;
}

class WendPlayer final : public Player {
public:
    explicit WendPlayer(const Script& script)
        : script_(script),
          ground_(script.land.ground(0, script.land.size())),
          meshes_(bake_each_size(ground_)),
          rebaker_(or_throw(Rebaker::create(ground_, addresses(meshes_)))) {
        for (const NavMesh& mesh : meshes_) crowds_.push_back(or_throw(Crowd::create(mesh)));
        for (const Script::Unit& unit : script.units)
            agents_.push_back(or_throw(crowds_[unit.walker].add(unit.start, unit.settings)));
    }

    void play(const Script::Frame& frame) override {
        for (const auto& [unit, target] : frame.orders)
            or_throw(crowd_of(unit).set_target(agents_[unit], target));
        for (const scenes::BaseEdit& edit : frame.edits)
            std::visit([&](const auto& kind) { make(kind); }, edit);
        update_meshes();
        or_throw(step_together(addresses(crowds_), frame_seconds));
        for (const Crowd& crowd : crowds_)
            arrivals_ += std::ranges::count(crowd.events(), CrowdEvent::Kind::arrived, &CrowdEvent::kind);
    }

    void idle(double until) override {
        constexpr std::chrono::duration<double> nap(200e-6);
        while (!rebaker_.ready() && wall_seconds() + 2 * nap.count() < until)
            std::this_thread::sleep_for(nap);
    }

    Sighting sight(std::size_t unit) override {
        const AgentStatus status = or_throw(crowd_of(unit).status(agents_[unit]));
        return {status.position, status.state == AgentState::planning};
    }

    [[nodiscard]] int edit_age() const override { return edit_age_; }
    [[nodiscard]] std::size_t arrivals() const override { return arrivals_; }
    [[nodiscard]] std::size_t rebaked() const override { return rebaked_; }
    [[nodiscard]] bool has_ground(Vec3 point) const override {
        return MeshQuery(meshes_[0]).height_at(point, {.reach = {.vertical = 3}}).ok();
    }

private:
    Crowd& crowd_of(std::size_t unit) { return crowds_[script_.units[unit].walker]; }

    void update_meshes() {
        const RebakeReport report = rebaker_.update();
        if (!report.faults.empty()) throw std::runtime_error(std::string(report.faults[0].error.message()));
        rebaked_ += report.rebaked;
        std::size_t waiting = report.waiting;
        // One change to one mesh a frame, as the peer too carves as little a frame as the deadline lets it.
        const NavMesh* const chosen = &meshes_[frame_++ % meshes_.size()];
        for (NavMesh& mesh : meshes_) waiting += mesh.update(&mesh == chosen ? 1 : 0);
        edit_age_ = waiting == 0 ? 0 : edit_age_ + 1;
    }

    void make(const Block& wall) {
        for (NavMesh& mesh : meshes_) walls_.push_back(or_throw(mesh.add_obstacle(wall)));
    }

    void make(scenes::RemoveOldestWall /*edit*/) {
        for (NavMesh& mesh : meshes_) {
            or_throw(mesh.remove_obstacle(walls_.front()));
            walls_.pop_front();
        }
    }

    void make(const scenes::Slab& slab) {
        scenes::Level level;
        slab.add_to(level);
        slabs_.push_back(or_throw(ground_.add_piece(level.triangles())));
    }

    void make(scenes::RemoveOldestSlab /*edit*/) {
        or_throw(ground_.remove_piece(slabs_.front()));
        slabs_.pop_front();
    }

    void make(const scenes::Pit& pit) { or_throw(ground_.set_heights(pit.part())); }

    const Script& script_;
    Ground ground_;
    std::vector<NavMesh> meshes_;
    Rebaker rebaker_;
    std::vector<Crowd> crowds_;
    std::vector<AgentId> agents_;
    std::deque<ObstacleId> walls_;  ///< Each wall once for each mesh.
    std::deque<PieceId> slabs_;
    int edit_age_ = 0;
    std::size_t arrivals_ = 0;
    std::size_t frame_ = 0;
    std::size_t rebaked_ = 0;
};

}  // namespace

Replay replay_in_wend(const Script& script) {
    WendPlayer player(script);
    return replay(script, player);
}

}  // namespace wend::bench
