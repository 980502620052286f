// Joins patches along their seams into whole surfaces, whichever way each faces.
#pragma once

#include "bake/solids/patches.hpp"

namespace wend::detail::solids {

struct Sheet {
    Measure measure;                  ///< With its patches turned as `Member::turned` says.
    Measure turned;                   ///< Of those that are turned, less any that lie flat in an open bottom.
    Measure kept;                     ///< Likewise, of the others.
    std::uint32_t first_opening = 0;  ///< In `Sheets::openings`.
    std::uint32_t opening_count = 0;
    bool open_below = false;    ///< It has open edges that are level with its lowest point.
    bool double_sided = false;  ///< Most of its faces are.
    bool loose = false;         ///< It is no solid: it is an open detail, or its faces have reversed twins.
    bool mended = false;        ///< It has several patches.
};

struct Member {
    std::uint32_t sheet = none;
    bool turned = false;  ///< It looks the wrong way for the sheet to face outward.
};

struct Sheets {
    explicit Sheets(Memory* memory) : list(memory), members(memory), openings(memory) {}

    [[nodiscard]] std::span<const Rim> openings_of(const Sheet& sheet) const {
        return std::span(openings).subspan(sheet.first_opening, sheet.opening_count);
    }

    Vector<Sheet> list;
    Vector<Member> members;  ///< For each patch.
    Vector<Rim> openings;    ///< Open edges, but for those of a level bottom.
};

/// Whether a height is level with a sheet's lowest point.
inline bool at_bottom(const Sheet& sheet, double y) { return y <= sheet.measure.extent.min.y + bottom_slack; }

Sheets find_sheets(const TriangleSet& set, const Patches& patches, Memory* memory);
/// Joins nothing, so each sheet has its patch's number.
Sheets sheet_for_each(const TriangleSet& set, const Patches& patches, Memory* memory);

}  // namespace wend::detail::solids
