// What a sheet's surroundings tell of its inside: whether there is a way in, and whether anything stands
// there.
#pragma once

#include "bake/solids/face_grid.hpp"
#include "bake/solids/sheets.hpp"

namespace wend::detail::solids {

/// Its work is limited in proportion to the faces. Past the limit, it answers as it would for a room.
class Enclosures {
public:
    struct Contents {
        bool any = false;
        std::uint32_t lining = none;  ///< A closed sheet that fills most of it: the inside of thick walls.
    };

    /// Only the sheets whose `reach` is among the regions may be asked about.
    Enclosures(const TriangleSet& set, std::span<const std::uint8_t> double_sided, const Patches& patches,
               const Sheets& sheets, std::span<const Extent> regions, Memory* memory);

    /// Metres under a sheet's bottom from which ground may be a storey below, and not just uneven.
    static constexpr double storey = 1;
    static Extent reach(const Sheet& sheet);

    /// Whether something stands against each opening, from the ground up.
    bool is_walled_in(std::uint32_t sheet);
    /// Whether its open bottom gives on to a storey below, as over a stairwell.
    bool is_open_to_below(std::uint32_t sheet);
    /// Whether turning it outward would leave part of it inside out, with a top that looks down.
    bool is_twisted(std::uint32_t sheet);
    /// Whether its lower half meets ground that reaches past it.
    bool stands_on_ground(std::uint32_t sheet);
    Contents contents(std::uint32_t sheet);

private:
    /// An upright line under an opening.
    struct Plumb {
        Vec3 top;
        Vec3 inward;  ///< Level, and a metre long.
        bool lintel;  ///< The opening is a hole in a wall, so what fills it is a door.
    };

    bool gather(const Extent& box);
    [[nodiscard]] double ground_under(std::uint32_t sheet, Vec3 point) const;
    [[nodiscard]] bool bars(std::uint32_t face, std::uint32_t sheet, const Plumb& plumb, double y) const;
    bool is_barred(std::uint32_t sheet, const Plumb& plumb);
    bool is_barred(std::uint32_t sheet, const Rim& opening);
    bool looks_down_a_storey(std::uint32_t sheet, VecXZ at, std::uint32_t& ground);
    /// Of the faces in `near_`, those of a sheet over a point that will look up, less those that will not.
    [[nodiscard]] int exits_over(std::uint32_t sheet, Vec3 point) const;
    bool holds(std::uint32_t sheet, Vec3 point);
    bool holds(std::uint32_t sheet, std::uint32_t thing, std::uint32_t face);

    bool is_any_apart(std::span<std::uint32_t> things, Vector<std::uint32_t>& others);

    const TriangleSet& set_;
    std::span<const std::uint8_t> double_sided_;
    const Sheets& sheets_;
    FaceGrid grid_;
    Vector<Member> members_;  ///< For each face.
    Vector<const FaceGrid::Entry*> near_;
    std::int64_t work_left_;
};

}  // namespace wend::detail::solids
