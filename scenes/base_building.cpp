#include "scenes/base_building.hpp"

#include <wend/base/maths.hpp>
#include <wend/base/random.hpp>

#include <algorithm>

namespace wend::scenes {
namespace {

using Phase = BaseBuilding::Phase;

/// Makes up the script. It digs its own copy of the land, so that what comes later stands on the new ground.
class Author {
public:
    explicit Author(Countryside land) : land_(std::move(land)) {}

    /// A point with room for the widest walker, however a library rounds its radius.
    Vec3 open_place() {
        for (;;) {
            const double x = random_.between(10, land_.size() - 14);
            const Vec3 place = land_.on_ground(x, random_.between(10, land_.size() - 14));
            if (land_.is_clear(place, 2.5)) return place;
        }
    }

    /// `number` counts from the start of the phase.
    BaseBuilding::Frame frame(Phase phase, int number, std::size_t units) {
        BaseBuilding::Frame made{phase, {}, {}};
        if (phase == Phase::orders) {
            for (std::size_t unit = 0; number == 0 && unit < units; ++unit)
                made.orders.push_back({unit, open_place()});
        } else if (number % 10 == 0) {
            made.orders.push_back({random_.below(static_cast<std::uint32_t>(units)), open_place()});
        }
        if (phase == Phase::walls && number % 10 == 0) made.edits.emplace_back(wall(number % 20 == 0));
        if (phase == Phase::walls && number % 40 == 30) made.edits.emplace_back(RemoveOldestWall{});
        if (phase == Phase::ground && number % 30 == 0) made.edits.push_back(ground_edit(number / 30));
        return made;
    }

private:
    /// The base lies beside the first ford, where half of those who cross the river pass.
    Vec3 place_in_base() {
        const double side = std::min(90, land_.size() / 4);
        const double x = land_.river() - 10 - random_.between(0, side);
        return land_.on_ground(x, land_.size() * 160.0 / 1024 + random_.between(0, side));
    }

    Block wall(bool turned) { return {place_in_base() - Vec3{0, 1, 0}, {4, 4, 0.4}, turned ? tau / 4 : 0}; }

    BaseEdit ground_edit(int number) {
        const Vec3 place = place_in_base();
        switch (number % 4) {
            case 0:
                return Slab{place - Vec3{0, 2, 0}, place + Vec3{8, 0, 4}, 3};
            case 1:
                return bridge(place.z + land_.size() * 200.0 / 1024);
            case 2:
                return dig(place);
            default:
                return RemoveOldestSlab{};
        }
    }

    [[nodiscard]] Slab bridge(double z) const {
        const Vec3 near = land_.on_ground(land_.river() - 3, z);
        const Vec3 far = land_.on_ground(land_.river() + Countryside::river_width + 3, z);
        return {{near.x, std::min(near.y, far.y) - 1, z}, {far.x, near.y + 0.3, z + 5}, far.y - near.y};
    }

    Pit dig(Vec3 middle) {
        Pit pit{static_cast<std::size_t>(middle.x) - Pit::side / 2,
                static_cast<std::size_t>(middle.z) - Pit::side / 2};
        for (std::size_t at = 0; at < pit.heights.size(); ++at) {
            const std::size_t x = pit.first_column + at % Pit::side;
            const std::size_t z = pit.first_row + at / Pit::side;
            const Vec3 surface = land_.on_ground(static_cast<double>(x), static_cast<double>(z));
            pit.heights[at] = static_cast<float>(surface.y - 2);
        }
        land_.set_heights(pit.part());
        return pit;
    }

    Countryside land_;
    Random random_{2};
};

}  // namespace

void Slab::add_to(Level& level) const {
    const std::size_t first = level.positions.size();
    level.add_box(min, max);
    for (std::size_t at = first; at < level.positions.size(); at += 3) {
        float& y = level.positions[at + 1];
        if (level.positions[at] > (min.x + max.x) / 2 && y > (min.y + max.y) / 2)
            y += static_cast<float>(rise);
    }
}

BaseBuilding base_building(int size, int shrink) {
    BaseBuilding game{Countryside(size), {}, {}};
    Author author(game.land);
    constexpr std::array counts{200, 80, 20};
    for (std::size_t walker = 0; walker < counts.size(); ++walker) {
        const Walker& body = BaseBuilding::walkers[walker];
        const AgentSettings settings{.radius = body.radius, .height = body.height, .speed = 3.5};
        for (int unit = 0; unit < counts[walker] / shrink; ++unit)
            game.units.push_back({walker, author.open_place(), settings});
    }
    for (const auto& [phase, seconds] : {std::pair{Phase::orders, 20},
                                         {Phase::quiet, 20},
                                         {Phase::walls, 30},
                                         {Phase::ground, 40},
                                         {Phase::quiet_again, 20}}) {
        for (int number = 0; number < seconds * BaseBuilding::frames_a_second / shrink; ++number)
            game.frames.push_back(author.frame(phase, number, game.units.size()));
    }
    return game;
}

}  // namespace wend::scenes
