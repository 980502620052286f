// A generated house of two storeys, each of two furnished rooms, that knows where everything in it is.
#pragma once

#include "support/worlds.hpp"

namespace wend::testing {

/// In a room's own frame, x is the distance from the wall between the rooms and y the height over the floor.
struct FurnishedRoom {
    static constexpr double width = 6.5;
    static constexpr double depth = 10;
    static constexpr Vec3 middle{2, 0, 6};  ///< Always open floor.

    double side = 1;  ///< Which way its x runs in the house, and where it starts.
    double start = 0;
    double floor = 0;
    Box counter;  ///< Against the wall between the rooms, as the wardrobe is.
    Box wardrobe;
    Box bed;  ///< With its head against a wall, and a gap too narrow for the walker along the far one.
    Box crate;
    Box pillar;
    Box closet;  ///< The space inside. It is against the far wall, and shut.

    [[nodiscard]] Vec3 to_house(Vec3 at) const { return {start + side * at.x, floor + at.y, at.z}; }
    [[nodiscard]] Vec3 from_house(Vec3 at) const { return {(at.x - start) * side, at.y - floor, at.z}; }
};

class FurnishedHouse {
public:
    enum class Walls : std::uint8_t { boxes, one_sided, two_sided, tessellated, footprints };

    explicit FurnishedHouse(std::uint64_t seed) : random(seed), walls(static_cast<Walls>(seed % 5)) {
        const bool is_sheet = walls == Walls::one_sided || walls == Walls::two_sided;
        if (!is_sheet)
            thickness = random.below(2) == 0 ? random.between(0.02, 0.12) : random.between(0.12, 0.5);
        storey = random.between(2.6, 3.4);
        angle_ = random.below(4) == 0 ? 0 : random.between(0, tau);
        offset_ = {random.between(-4, 4), random.between(-50, 50), random.between(-4, 4)};
        level_.placement = scenes::turned(angle_, offset_);
        level_.add_floor({-10, -3}, {10, 13}, 0);
        level_.add_box({-7.5, ceiling(), -0.6}, {7.5, storey, 10.6});
        for (const double floor : {0.0, storey}) add_storey(floor);
        ground.add_triangles(level_.triangles()).value();
        settings.tile_size = random.below(2) == 0 ? 4 : 32;
    }

    [[nodiscard]] double ceiling() const { return storey - 0.2; }
    [[nodiscard]] Vec3 to_world(const FurnishedRoom& room, Vec3 at) const {
        return level_.placement.apply(room.to_house(at));
    }
    [[nodiscard]] Vec3 from_world(const FurnishedRoom& room, Vec3 at) const {
        return room.from_house(scenes::turned(-angle_).apply(at - offset_));
    }
    Vec3 point_in(const Box& box) {
        return {random.between(box.min.x, box.max.x), random.between(box.min.y, box.max.y),
                random.between(box.min.z, box.max.z)};
    }

    Random random;
    Walls walls;
    double thickness = 0;
    double storey = 0;  ///< Metres from floor to floor.
    std::vector<FurnishedRoom> rooms;
    Ground ground;
    MeshSettings settings;

private:
    /// It faces to the left of `a` to `b`, which are its lower corners.
    void add_sheet(Vec3 a, Vec3 b, double height) {
        level_.add_quad(b, a, a + Vec3{0, height, 0}, b + Vec3{0, height, 0});
    }

    /// In courses too low to count by themselves.
    void add_tessellated(Vec3 a, Vec3 b, double height) {
        const int courses = static_cast<int>(height / 0.2) + 1;
        for (int course = 0; course < courses; ++course) {
            const Vec3 up{0, height * course / courses, 0};
            const Vec3 top{0, height * (course + 1) / courses, 0};
            for (int part = 0; part < 3; ++part) {
                const Vec3 from = between(a, b, part / 3.0);
                const Vec3 to = between(a, b, (part + 1) / 3.0);
                level_.add_quad(to + up, from + up, from + top, to + top);
            }
        }
    }

    /// The face from `a` to `b` faces left, and the wall's thickness is to its right.
    void add_wall(Vec3 a, Vec3 b, double height, double thick, bool may_face_away) {
        const Vec3 back = Vec3{a.z - b.z, 0, b.x - a.x} * (thick / distance(a, b));
        const std::array ring{a, b, b + back, a + back};
        if (walls == Walls::one_sided && may_face_away && random.below(2) == 0) std::swap(a, b);
        if (thick == 0) add_sheet(a, b, height);
        if (walls == Walls::two_sided) add_sheet(b, a, height);
        if (walls == Walls::boxes) add_block(a, b + back + Vec3{0, height, 0});
        std::array<VecXZ, 4> outline;
        for (std::size_t i = 0; i < 4; ++i) {
            if (walls == Walls::tessellated) add_tessellated(ring[i], ring[(i + 1) % 4], height);
            outline[i] = {level_.placement.apply(ring[i]).x, level_.placement.apply(ring[i]).z};
        }
        if (walls == Walls::footprints)
            ground
                .add_footprint(
                    {.points = outline, .y_min = a.y + offset_.y, .y_max = a.y + offset_.y + height})
                .value();
    }

    void add_block(Vec3 a, Vec3 b) {
        level_.add_box({std::min(a.x, b.x), a.y, std::min(a.z, b.z)},
                       {std::max(a.x, b.x), b.y, std::max(a.z, b.z)});
    }

    /// Walls that face a space in the house's frame, on the sides whose bits are set: -x, +z, +x and -z.
    void enclose(Vec3 a, Vec3 b, unsigned sides, double thick, bool may_face_away) {
        const auto [west, east] = std::minmax(a.x, b.x);
        const std::array<Vec3, 4> ring{
            {{west, a.y, a.z}, {west, a.y, b.z}, {east, a.y, b.z}, {east, a.y, a.z}}};
        for (std::size_t i = 0; i < 4; ++i) {
            const Vec3 more = (ring[(i + 1) % 4] - ring[i]) * (i % 2 == 0 ? 0 : thick / (east - west));
            if ((sides >> i & 1U) != 0)
                add_wall(ring[i] - more, ring[(i + 1) % 4] + more, ceiling(), thick, may_face_away);
        }
    }

    void furnish(FurnishedRoom room) {
        constexpr double far = FurnishedRoom::width;
        const auto any = [&](double low, double high) { return random.between(low, high); };
        const double gap = any(0.3, 0.65);
        room.counter = {{0, 0, 1}, {any(0.4, 0.7), any(0.8, 1), 3.2}};
        room.wardrobe = {{0, 0, 4.2}, {any(0.5, 0.7), any(1.6, 2.1), 5.2}};
        room.bed = {{far - gap - any(1.4, 2), 0, 0}, {far - gap, any(0.6, 0.75), any(1.9, 2.1)}};
        room.crate = {{2.6, 0, 7}, {any(3, 4.5), any(0.6, 0.75), any(7.4, 8.9)}};
        room.pillar = {{3, 0, 4}, {any(3.2, 4.2), ceiling(), any(4.2, 5.2)}};
        room.closet = {{far - any(0.3, 0.65), 0, 4.5}, {far, ceiling(), any(4.9, 7.5)}};
        for (const Box& box : {room.counter, room.wardrobe, room.bed, room.crate, room.pillar})
            add_block(room.to_house(box.min), room.to_house(box.max));
        if (random.below(2) == 0) add_block(room.to_house({0, 1.45, 1}), room.to_house({0.35, 2.1, 3.2}));
        enclose(room.to_house(room.closet.min), room.to_house(room.closet.max),
                room.side > 0 ? 0b1011 : 0b1110, std::min(thickness, 0.1), false);
        rooms.push_back(room);
    }

    void add_storey(double floor) {
        const double end = FurnishedRoom::width + thickness / 2;
        enclose({-end, floor, 0}, {end, floor, FurnishedRoom::depth}, 0b1111, thickness, true);
        add_wall({thickness / 2, floor, 0}, {thickness / 2, floor, 8.6}, ceiling(), thickness, true);
        for (const double side : {-1.0, 1.0})
            furnish({.side = side, .start = side * thickness / 2, .floor = floor});
    }

    scenes::Level level_;
    double angle_ = 0;
    Vec3 offset_;
};

}  // namespace wend::testing
