#include "bake/houses/rooms.hpp"

#include <wend/base/maths.hpp>

#include <algorithm>

#include "bake/houses/parts.hpp"

namespace wend::testing {
namespace {

class Furnisher {
public:
    Furnisher(Building& building, const Room& room, const Walker& walker, Random& random)
        : building_(building), room_(room), walker_(walker), random_(random), frame_(building.frame) {}

    void run() {
        const std::uint32_t kind = random_.below(12);
        building_.begin(labelled("floor", room_.slab));
        if (kind > 2) floor_between(-edge().x, edge().x);
        if (kind == 0) footbridge();
        if (kind == 1) hole();
        if (kind == 2) crack();
        if (kind == 3) ramp();
        if (kind == 4 || kind == 5) steep_bank();
        if (kind == 6) ledge();
        if (kind == 7) sloping_ceiling();
        if (kind == 8) passage();
        if (kind == 9) trim();
        if (kind >= 10) furniture();
        building_.frame = frame_;
    }

private:
    [[nodiscard]] VecXZ edge() const { return room_.half + VecXZ{room_.tuck, room_.tuck}; }
    void floor_between(double x_min, double x_max) {
        building_.floor({x_min, -edge().z}, {x_max, edge().z}, 0, room_.slab);
    }
    void move_to(double turn, Vec3 place) { building_.frame = scenes::turned(turn, place).then(frame_); }
    /// Metres: a rise that is clearly under the climb, or clearly over it.
    double some_rise() {
        return walker_.climb *
               (random_.below(2) == 0 ? random_.between(0.3, 0.92) : random_.between(1.08, 1.7));
    }

    void footbridge() {
        const Footbridge bridge{.width = some_width(random_),
                                .length = random_.between(0.8, 1.6),
                                .parapet = one_of(random_, std::array{0.0, 1.0}),
                                .thickness = one_of(random_, std::array{0.0, 0.05, 0.15}),
                                .deck = room_.slab};
        floor_between(-edge().x, -bridge.length / 2);
        floor_between(bridge.length / 2, edge().x);
        add_footbridge(building_, bridge);
    }

    void hole() {
        const VecXZ half{random_.between(0.3, 0.8), room_.half.z - some_width(random_)};
        building_.begin(labelled("floor with a hole, beside it", room_.half.z - half.z));
        floor_between(-edge().x, -half.x);
        floor_between(half.x, edge().x);
        building_.floor({-half.x, -edge().z}, {half.x, -half.z}, 0, room_.slab);
        building_.floor({-half.x, half.z}, {half.x, edge().z}, 0, room_.slab);
    }

    void crack() {
        const double width = random_.below(3) == 0 ? random_.between(0.5, 0.7) : random_.between(0.005, 0.07);
        building_.begin(labelled("floor with a crack", width));
        floor_between(-edge().x, 0.9);
        floor_between(0.9 + width, edge().x);
    }

    /// From wall to wall, or standing free at any angle.
    void terrace(const std::string& name, const std::vector<ProfilePoint>& face) {
        building_.begin(name + labelled(" height", face.back().y));
        const double run = face.back().x;
        if (random_.below(3) == 0 && run < 0.6) {
            building_.frame = Transform::translation({-0.9, 0, 0})
                                  .then(scenes::turned(random_.between(0, tau)))
                                  .then(frame_);
            add_terrace(building_, {face, 1.8 - run, 1.8});
        } else {
            const double depth = random_.between(1.2, 1.6);
            move_to(0, {room_.half.x - depth - run, 0, 0});
            add_terrace(building_, {face, depth, 2 * room_.half.z});
        }
    }

    void ramp() {
        const double degrees = random_.between(10, walker_.slope - 3);
        const double run = random_.between(0.5, 1);
        terrace(labelled("ramp", degrees), bank(degrees, run * maths::sin(radians(degrees))));
    }

    void steep_bank() {
        const double degrees = random_.between(walker_.slope + 4, 80);
        const double height = some_rise();
        terrace(labelled("bank", degrees), bank(degrees, height, one_of(random_, std::array{1, 1, 2, 5})));
    }

    /// Depths from 3.5 to 8 cm are left out: there the lattice cannot tell a tread from none.
    void ledge() {
        const double depth =
            random_.below(2) == 0 ? random_.between(0.01, 0.034) : random_.between(0.15, 0.4);
        const double first = walker_.climb * random_.between(0.4, 0.92);
        terrace(labelled("ledge", depth) + labelled(" at", first),
                two_steps(first, depth, walker_.climb * random_.between(0.4, 0.92)));
    }

    void sloping_ceiling() {
        const double low = walker_.height * random_.between(0.3, 0.9);
        const double start = room_.half.x - random_.between(1, 2);
        building_.begin(labelled("sloping ceiling down to", low));
        building_.extrude({{start, room_.height}, {room_.half.x, low}, {room_.half.x, room_.height}},
                          -room_.half.z, room_.half.z);
    }

    void passage() {
        const Doorway blocks{.z_min = -1.2,
                             .z_max = 1.2,
                             .width = some_width(random_),
                             .lintel = some_headroom(random_, walker_),
                             .thickness = random_.between(0.3, 1.5),
                             .height = room_.height};
        move_to(random_.between(0, tau), {});
        add_wall(building_, blocks);
    }

    /// Skirting and a rail along two walls, and a bump across the floor.
    void trim() {
        const double proud = random_.between(0.01, 0.034);
        const double skirting = walker_.climb * random_.between(0.15, 0.8);
        const VecXZ half = room_.half;
        building_.begin(labelled("skirting", skirting) + labelled(" proud", proud));
        building_.box({-half.x, 0, half.z - proud}, {half.x, skirting, half.z});
        building_.box({-half.x, 0, -half.z}, {half.x, skirting, proud - half.z});
        building_.box({-half.x, 0.9, -half.z}, {half.x, 0.95, proud - half.z});
        const double bump = walker_.climb * random_.between(0.03, 0.7);
        building_.begin(labelled("bump", bump));
        building_.box({0, 0, -half.z}, {random_.between(0.02, 0.3), bump, half.z});
    }

    void furniture() {
        for (const double side : {-0.5, 0.5}) {
            const Vec3 place{side * room_.half.x, 0, random_.between(-0.5, 0.5) * room_.half.z};
            const VecXZ half{random_.between(0.2, 0.6), random_.between(0.2, 0.6)};
            move_to(random_.between(0, tau), place);
            const std::uint32_t kind = random_.below(4);
            if (kind == 0) table(half);
            if (kind == 1) {
                building_.begin(labelled("pillar", half.x / 2));
                building_.pillar({}, half.x / 2, room_.height, 3 + static_cast<int>(random_.below(10)));
            }
            if (kind >= 2) {
                const double height = kind == 2 ? some_rise() : 2;
                building_.begin(labelled("chest", height));
                building_.box({-half.x, 0, -half.z}, {half.x, height, half.z});
            }
        }
    }

    void table(VecXZ half) {
        const double top = walker_.climb + 0.2;
        building_.begin(labelled("table", top));
        building_.floor(half * -1, half, top, 0.04);
        for (const double x : {0.06 - half.x, half.x - 0.06})
            for (const double z : {0.06 - half.z, half.z - 0.06})
                building_.pillar({x, 0, z}, 0.035, top - 0.04, 4);
    }

    Building& building_;
    Room room_;
    Walker walker_;
    Random& random_;
    Transform frame_;
};

}  // namespace

double some_width(Random& random) {
    const std::uint32_t kind = random.below(8);
    if (kind == 0) return random.between(0.45, 0.6);
    return kind == 1 ? random.between(0.6, 0.9) : random.between(0.9, 1.3);
}

double some_headroom(Random& random, const Walker& walker) {
    const std::uint32_t kind = random.below(8);
    if (kind == 0) return walker.height - random.between(0.04, 0.2);
    return walker.height + (kind == 1 ? random.between(0.04, 0.1) : random.between(0.2, 1.2));
}

void furnish(Building& building, const Room& room, const Walker& walker, Random& random) {
    Furnisher(building, room, walker, random).run();
}

}  // namespace wend::testing
