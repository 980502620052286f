#include "bake/houses/house.hpp"

#include <algorithm>
#include <cmath>

#include "bake/houses/parts.hpp"
#include "bake/houses/rooms.hpp"
#include "bake/houses/stairs.hpp"
#include "bake/placements.hpp"

namespace wend::testing {
namespace {

/// Builds for a person's radius. The four rooms of each storey meet at the origin.
class Architect {
public:
    Architect(Building& building, const Walker& walker, Random& random)
        : building_(building),
          random_(random),
          scale_(walker.radius / Walker::person().radius),
          walker_{Walker::person().radius, walker.height / scale_, walker.climb / scale_, walker.slope},
          room_{random.between(3.4, 4.4), random.between(3.2, 4)},
          storey_(random.between(2.7, 3.1)),
          wall_(one_of(random, std::array{0.0, 0.04, 0.12, 0.4})),
          slab_(one_of(random, std::array{0.0, 0.2})),
          tuck_(one_of(random, std::array{0.0, wall_ / 2})) {}

    void build() {
        const int storeys = random_.below(5) == 0 ? 3 : 2;
        for (int storey = 0; storey < storeys; ++storey) {
            // Each storey is turned round, so that its hall is at the other end from the one that leads to
            // it.
            frame_ =
                scenes::turned(storey * tau / 2, {0, storey * storey_, 0}).then(Transform::scaling(scale_));
            add_rooms();
            add_walls(storey > 0, storey + 1 < storeys);
            if (storey + 1 < storeys) add_hall();
        }
    }

private:
    void move_to(double turn, Vec3 place) { building_.frame = scenes::turned(turn, place).then(frame_); }

    void add_rooms() {
        const Room room{.half = (room_ - VecXZ{wall_, wall_}) * 0.5,
                        .tuck = tuck_,
                        .slab = slab_,
                        .height = storey_ - slab_};
        for (const double x : {-0.5, 0.5}) {
            for (const double z : {-0.5, 0.5}) {
                move_to(random_.below(2) * tau / 2, {x * room_.x, 0, z * room_.z});
                furnish(building_, room, walker_, random_);
            }
        }
    }

    /// Centred on `middle`. One with no thickness faces -x before it is turned.
    void add_wall_at(double turn, Vec3 middle, double length, double door) {
        move_to(turn, middle);
        add_wall(building_, {-(length + wall_) / 2, (length + wall_) / 2, door,
                             some_headroom(random_, walker_), wall_, storey_});
        if (door > 0 && tuck_ < wall_ / 2)
            building_.floor({-wall_ / 2, -door / 2}, {wall_ / 2, door / 2}, 0, slab_);
    }

    void add_walls(bool stairs_arrive, bool stairs_leave) {
        for (const double side : {-0.5, 0.5}) {
            const Vec3 along_x{side * room_.x, 0, 0};
            const Vec3 along_z{0, 0, side * room_.z};
            add_wall_at(0, along_z, room_.z, some_width(random_));
            add_wall_at(tau / 4, along_x, room_.x, some_width(random_));
            add_wall_at(0, along_z + Vec3{room_.x, 0, 0}, room_.z, stairs_arrive && side < 0 ? 1.2 : 0);
            add_wall_at(tau / 2, along_z - Vec3{room_.x, 0, 0}, room_.z,
                        stairs_leave ? some_width(random_) : 0);
            add_wall_at(tau / 4, along_x - Vec3{0, 0, room_.z}, room_.x, 0);
            add_wall_at(-tau / 4, along_x + Vec3{0, 0, room_.z}, room_.x, 0);
        }
    }

    Stairs some_stairs() {
        const double rise = std::min(random_.between(0.16, 0.23), 0.8 * walker_.climb);
        const int steps = static_cast<int>(std::ceil(storey_ / rise));
        const Stairs::Plan plan = one_of(random_, stair_plans);
        // The larger walker keeps away from the tips of tapered treads, so it needs more width to get up
        // them.
        const bool tapers = plan == Stairs::Plan::winding || plan == Stairs::Plan::spiral;
        return {.plan = plan,
                .build = one_of(random_, stair_builds),
                .sides = one_of(random_, stair_sides),
                .width = some_width(random_) + (tapers ? 0.35 : 0.05),
                .rise = storey_ / steps,
                .going = random_.between(0.21, 0.3),
                .nosing = one_of(random_, std::array{0.0, 0.0, 0.03, -0.03}),
                .newel = random_.between(0.12, 0.4),
                .headroom = random_.below(2) == 0 ? 0 : walker_.height + random_.between(0.1, 0.6),
                .steps = steps,
                .mirrored = random_.below(2) == 0};
    }

    /// At -x, with no walls of its own.
    void add_hall() {
        const Stairs stairs = some_stairs();
        const Box bounds = bounds_of(stairs);
        const double middle = room_.z / 2;
        move_to(0, {-room_.x - wall_ / 2, 0, middle});
        building_.begin(labelled("hall floor", slab_));
        building_.floor({bounds.min.x - 1.3, std::min(bounds.min.z - 1.3, -2 * middle - 1)},
                        {tuck_, std::max(bounds.max.z + 1.3, 1.0)}, 0, slab_);
        add_stairs(building_, stairs);
        // The sill of the door at the top, which the rooms' floors cover only half of.
        if (tuck_ > 0) building_.floor({0, -0.6}, {tuck_, 0.6}, storey_, slab_);
    }

    Building& building_;
    Random& random_;
    double scale_;
    Walker walker_;
    VecXZ room_;  ///< Metres between the middles of a room's walls.
    double storey_;
    double wall_;
    double slab_;
    double tuck_;
    Transform frame_;
};

Walker some_walker(Random& random) {
    const std::array others{Walker{.radius = 0.5, .climb = 0.25},
                            Walker{.radius = 0.3, .climb = 0.35, .slope = 50}, Walker::large_creature(),
                            Walker::small_creature()};
    return random.below(4) == 0 ? one_of(random, others) : Walker::person();
}

}  // namespace

House generate_house(std::uint64_t seed) {
    Random random(seed);
    House house;
    house.settings.walker = some_walker(random);
    if (random.below(3) == 0) house.settings.tile_size = 24 * resolve(house.settings).value().cell;
    house.placement = anywhere(random, random.between(-20, 20));
    Architect(house.building, house.settings.walker, random).build();
    return house;
}

}  // namespace wend::testing
