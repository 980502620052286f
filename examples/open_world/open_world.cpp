// A crowd crosses a 4 km world that is streamed from disk. It makes for the only bridge, which is not yet
// loaded; then a gate closes on it, and those left outside take a ladder over the wall.
//
//     open_world [FOLDER] [METRES]     writes world.wend, journey.png and gate.png there
#include <wend/io.hpp>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iostream>

namespace {

using wend::Vec3;

constexpr std::uint64_t ladder_up = 1;
constexpr std::uint64_t ladder_down = 2;
constexpr int walker_count = 48;

/// Where things are, in a square of `size` metres.
struct Plan {
    double size;
    double river = size * 0.3;
    double bridge = size * 0.8;
    double wall = size * 0.7;
    double gate = size * 0.4;
    double ladder = gate + 25;
    Vec3 camp{40, 0, size * 0.2};
    Vec3 town{size - 40, 0, size * 0.3};
};

void add_box(wend::Ground& ground, Vec3 min, Vec3 max, int area = 1) {
    std::array<Vec3, 8> corners;
    for (std::size_t i = 0; i < corners.size(); ++i)
        corners[i] = {(i & 1) != 0 ? max.x : min.x, (i & 2) != 0 ? max.y : min.y,
                      (i & 4) != 0 ? max.z : min.z};
    constexpr std::array<std::uint16_t, 36> faces{0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1,
                                                  4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    ground.add_triangles({.positions = corners, .indices = faces, .area = area}).value();
}

/// A game would do this once, in its build.
void bake_world(const Plan& plan, const std::filesystem::path& file) {
    wend::Ground ground;
    add_box(ground, {0, -1, 0}, {plan.river - 15, 0, plan.size});
    add_box(ground, {plan.river + 15, -1, 0}, {plan.size, 0, plan.size});
    add_box(ground, {plan.river - 15, -1, plan.bridge - 4}, {plan.river + 15, 0, plan.bridge + 4}, 2);
    add_box(ground, {plan.wall - 2, 0, 0}, {plan.wall + 2, 4, plan.gate - 2});
    add_box(ground, {plan.wall - 2, 0, plan.gate + 2}, {plan.wall + 2, 4, plan.size});
    wend::Random random(1);
    for (int tree = 0; tree < plan.size * plan.size / 2000; ++tree) {
        const Vec3 foot{random.between(60, plan.size - 60), 0, random.between(0, plan.size)};
        if (std::abs(foot.x - plan.wall) > 10 && std::abs(foot.x - plan.river) > 25)
            ground.add_cylinder({foot, 1, 9}).value();
    }
    // Climbing is slow, so nobody does while the gate is open.
    ground.add_link({{plan.wall - 3, 0, plan.ladder}, {plan.wall - 1, 4, plan.ladder}, ladder_up, true, 12})
        .value();
    ground.add_link({{plan.wall + 1, 4, plan.ladder}, {plan.wall + 3, 0, plan.ladder}, ladder_down, true, 12})
        .value();
    wend::io::save_mesh(wend::bake(ground, {.cell = 0.5, .tile_size = 64}).value(), file).value();
}

class Journey {
public:
    Journey(const Plan& plan, const std::filesystem::path& file)
        : plan_(plan),
          mesh_(wend::io::open_mesh(file).value()),
          crowd_(wend::Crowd::create(mesh_, {.capacity = walker_count}).value()) {
        places_.push_back(plan.camp);
        stream();
        for (int i = 0; i < walker_count; ++i) {
            const Vec3 offset{1.5 * (i % 8), 0, 1.5 * std::floor(i / 8.0)};
            const wend::AgentId walker = crowd_.add(plan.camp + offset, {.speed = 3.5 + 0.002 * i}).value();
            crowd_.set_target(walker, plan.town + offset).value();
        }
    }

    /// False once all have arrived.
    bool step(double dt) {
        crowd_.step(dt).value();
        seconds_ += dt;
        for (const wend::CrowdEvent& event : crowd_.events()) {
            if (event.kind == wend::CrowdEvent::Kind::arrived) ++arrived_;
            if (event.kind == wend::CrowdEvent::Kind::link && crowd_.status(event.agent)->link == ladder_up)
                ++climbed_;
        }
        crowd_.positions(places_);
        if (!gate_ && std::ranges::count_if(places_, [&](Vec3 at) { return at.x > plan_.wall + 3; }) >=
                          walker_count / 3) {
            gate_ = mesh_.add_obstacle(wend::Block{{plan_.wall, 0, plan_.gate}, {0.5, 3, 5}}).value();
            std::cout << "The gate closes after " << std::lround(seconds_) << " s.\n";
        }
        mesh_.update(2);
        stream();
        return arrived_ < walker_count && seconds_ < plan_.size;
    }

    [[nodiscard]] std::span<const Vec3> places() const { return places_; }
    [[nodiscard]] bool succeeded() const { return arrived_ == walker_count; }

    void report() const {
        std::cout << arrived_ << " of " << walker_count << " arrived in " << std::lround(seconds_)
                  << " s, and " << climbed_ << " took the ladder.\nAt most " << most_.resident_tiles << " of "
                  << most_.total_tiles << " tiles were in memory, in " << most_.resident_bytes / 1024
                  << " kB.\n";
    }

    void draw_round(Vec3 place, wend::DebugDraw& out) {
        places_.assign(1, place);
        stream();
        wend::draw(mesh_, out);
    }

private:
    void stream() {
        for (const wend::TileFault& fault : mesh_.keep_tiles(places_, 120, 180).value().faults)
            fault.error.abort();
        if (mesh_.residency().resident_bytes > most_.resident_bytes) most_ = mesh_.residency();
    }

    Plan plan_;
    wend::NavMesh mesh_;
    wend::Crowd crowd_;
    std::pmr::vector<Vec3> places_;
    wend::ObstacleId gate_;
    wend::Residency most_;
    double seconds_ = 0;
    int arrived_ = 0;
    int climbed_ = 0;
};

void draw_land(const Plan& plan, wend::DebugDraw& out) {
    const auto patch = [&](double x0, double z0, double x1, double z1, std::uint8_t area) {
        out.triangle({x0, 0, z0}, {x0, 0, z1}, {x1, 0, z1}, {wend::Feature::ground, area});
        out.triangle({x0, 0, z0}, {x1, 0, z1}, {x1, 0, z0}, {wend::Feature::ground, area});
    };
    patch(0, 0, plan.river - 15, plan.size, 1);
    patch(plan.river + 15, 0, plan.size, plan.size, 1);
    patch(plan.river - 15, plan.bridge - 4, plan.river + 15, plan.bridge + 4, 2);
    out.line({plan.wall, 0, 0}, {plan.wall, 0, plan.size}, {wend::Feature::wall});
    out.point(plan.camp, {wend::Feature::start});
    out.point(plan.town, {wend::Feature::end});
}

}  // namespace

int main(int count, char** arguments) {
    const std::filesystem::path folder = count > 1 ? arguments[1] : ".";
    const Plan plan{count > 2 ? std::strtod(arguments[2], nullptr) : 4096};
    if (count > 3 || std::clamp(plan.size, 512.0, 8192.0) != plan.size) {
        std::cerr << "usage: open_world [FOLDER] [METRES], from 512 to 8192\n";
        return 2;
    }
    bake_world(plan, folder / "world.wend");

    const Vec3 gate{plan.wall, 0, plan.gate + 12};
    wend::io::Picture whole;
    wend::io::Picture near({.crop = wend::Box{gate - Vec3{30, 9, 22}, gate + Vec3{30, 9, 22}}});
    Journey journey(plan, folder / "world.wend");
    std::vector<Vec3> before;
    for (int tick = 0; journey.step(0.05); ++tick) {
        if (tick % 10 != 0) continue;
        for (std::size_t i = 0; i < before.size(); ++i) {
            whole.line(before[i], journey.places()[i], {wend::Feature::route});
            near.line(before[i], journey.places()[i], {wend::Feature::route});
        }
        before.assign(journey.places().begin(), journey.places().end());
    }
    journey.report();

    whole.add_caption("From the camp, over the bridge and past the wall to the town");
    draw_land(plan, whole);
    whole.save(folder / "journey.png").value();
    near.add_caption("The gate closes, and the rest take the ladder");
    journey.draw_round(gate, near);
    near.save(folder / "gate.png").value();
    return journey.succeeded() ? 0 : 1;
}
