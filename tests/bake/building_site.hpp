// A ground that is edited at random, beside a plain record of it from which the same ground can be made anew.
#pragma once

#include <map>

#include "support/worlds.hpp"

namespace wend::testing {

class BuildingSite {
public:
    static constexpr std::size_t samples = 41;

    explicit BuildingSite(std::uint64_t seed)
        : random(seed), heights_(samples * samples), areas_((samples - 1) * (samples - 1), 1) {
        hut_.add_box({-2, -1, -1.5}, {2, 2.2, 1.5});
        hut_.add_ramp({2, -1}, {8, 1}, 2.2, -0.2, 2);
        add_fixed(ground);
        for (int i = 0; i < 6; ++i) add();
    }

    /// With no handle ever moved or removed.
    [[nodiscard]] Ground made_anew() const {
        Ground fresh;
        add_fixed(fresh);
        for (const auto& [serial, piece] : pieces_) fresh.add_piece(as_given(piece)).value();
        return fresh;
    }

    void edit() {
        const std::uint32_t choice = random.below(5);
        if (choice == 0) {
            dig();
        } else if (choice <= 2 || pieces_.empty()) {
            add();
        } else {
            const auto piece =
                std::next(pieces_.begin(), random.below(static_cast<std::uint32_t>(pieces_.size())));
            if (choice == 3) ground.move_piece({piece->first}, as_given(piece->second = any_piece())).value();
            if (choice == 4) ground.remove_piece({pieces_.extract(piece).key()}).value();
        }
    }

    Vec3 somewhere() { return {random.between(0, 40), 0, random.between(0, 40)}; }

    Random random;
    Ground ground;

private:
    struct Record {
        std::uint32_t kind;
        Transform transform;
        std::array<VecXZ, 3> corners;
        Cylinder cylinder;
    };

    void add_fixed(Ground& to) const {
        to.add_heightmap({.heights = heights_, .columns = samples, .rows = samples, .areas = areas_}).value();
        to.add_link({.from = {7.9, 0, 8.1}, .to = {30, 0, 30}, .id = 1, .reach = 2}).value();
        to.add_shape(hut_.triangles()).value();
    }

    Record any_piece() {
        const Vec3 at = somewhere() * 1.2 - Vec3{4, 0, 4};
        const Transform scaling = Transform::scaling(random.below(3) == 0 ? random.between(0.5, 2) : 1);
        return {random.below(4),
                scaling.then(scenes::turned(random.between(0, tau), at)),
                {{{at.x, at.z}, {at.x + 5, at.z + 1}, {at.x + 1, at.z + 3}}},
                {at - Vec3{0, 2, 0}, random.between(0.2, 3), 5, 3 * static_cast<int>(random.below(2))}};
    }

    [[nodiscard]] GroundPiece as_given(const Record& record) const {
        if (record.kind == 0) return record.cylinder;
        if (record.kind == 1) return Footprint{record.corners, -2, 3, record.cylinder.area};
        if (record.kind == 2) return Instance{{1}, record.transform};
        Triangles triangles = hut_.triangles();
        triangles.transform = record.transform;
        return triangles;
    }

    void add() {
        const Record record = any_piece();
        pieces_[ground.add_piece(as_given(record))->serial] = record;
    }

    void dig() {
        HeightmapPart part{.columns = 1 + random.below(9), .rows = 1 + random.below(9)};
        part.first_column = random.below(static_cast<std::uint32_t>(samples + 1 - part.columns));
        part.first_row = random.below(static_cast<std::uint32_t>(samples + 1 - part.rows));
        const std::vector<float> heights(
            part.columns * part.rows,
            random.below(6) == 0 ? NAN : static_cast<float>(random.between(-1.5, 1.5)));
        const std::vector<std::uint8_t> areas(random.below(2) * (part.columns - 1) * (part.rows - 1),
                                              static_cast<std::uint8_t>(random.below(3)));
        for (std::size_t row = part.first_row; row < part.first_row + part.rows; ++row) {
            std::fill_n(&heights_[row * samples + part.first_column], part.columns, heights[0]);
            if (!areas.empty() && row + 1 < part.first_row + part.rows)
                std::fill_n(&areas_[row * (samples - 1) + part.first_column], part.columns - 1, areas[0]);
        }
        part.heights = heights;
        part.areas = areas;
        ground.set_heights(part).value();
    }

    scenes::Level hut_;
    std::vector<float> heights_;
    std::vector<std::uint8_t> areas_;
    std::map<std::uint64_t, Record> pieces_;
};

}  // namespace wend::testing
