// Decides what each sheet is. A solid looks outward and has no way in; in doubt, a sheet keeps its floor.
#include "bake/solids/shells.hpp"

#include "bake/solids/enclosure.hpp"

namespace wend::detail::solids {
namespace {

/// Open edges that total fewer metres than this are pinholes.
constexpr double pinhole_rim = 0.8;

/// The least that is worth a look at its surroundings, in metres of height and square metres of top.
constexpr double least_height = 1;
constexpr double least_top = 3;
constexpr double least_width = 1.4;  ///< Of a square shape with as much wall for its volume.
/// The least that may be a room.
constexpr double room_height = 1.5;
constexpr double room_top = 4;

enum class Kind : std::uint8_t {
    loose,   ///< No shell. Its double-sided faces are turned up.
    as_is,   ///< A shell whose faces agree, so each column can tell a solid from a room.
    solid,   ///< A shell that is turned outward.
    cavity,  ///< A shell that is turned inward.
};

/// What is to be made of a sheet, if its surroundings agree.
struct Plan {
    Kind kind = Kind::loose;
    bool needs_walls = false;
    bool needs_ground = false;
    bool needs_emptiness = false;
    bool may_be_twisted = false;
    bool looks_like_a_block = false;  ///< It is sealed, and was modelled facing outward.

    [[nodiscard]] bool needs_a_look() const {
        return needs_walls || needs_ground || needs_emptiness || may_be_twisted;
    }
};

/// Whether a sheet whose faces disagree was meant to look outward. Walls that all look in make a room even
/// under a face that looks up, which is then the next storey's floor.
bool was_meant_as_solid(const Sheet& sheet) {
    const bool walls_out = sheet.kept.walls >= sheet.turned.walls;
    const bool bottom_out = sheet.kept.down > sheet.turned.down;
    if (sheet.kept.up < sheet.turned.up) return walls_out && bottom_out;
    const bool has_bottom = sheet.kept.down + sheet.turned.down > sheet.measure.up / 2;
    return walls_out || (has_bottom ? bottom_out : sheet.kept.walls > 0.1 * sheet.turned.walls);
}

Kind kind_if_closed(const Sheet& sheet, bool exact) {
    if (sheet.loose) return Kind::loose;
    if (sheet.double_sided) return Kind::solid;
    if (exact && !sheet.mended) return Kind::as_is;
    return was_meant_as_solid(sheet) ? Kind::solid : Kind::loose;
}

Plan plan_for(const TriangleSet& set, const Sheets& sheets, const Sheet& sheet, double lowest) {
    const Measure& measure = sheet.measure;
    const Extent& extent = measure.extent;
    if (at_bottom(sheet, extent.max.y)) return {};
    const bool worth_a_look = extent.height() >= least_height && measure.up >= least_top &&
                              measure.volume() >= least_top * least_height &&
                              4 * measure.volume() >= least_width * measure.walls;
    double rim = 0;
    double curtains = 0;  // Square metres between the openings and the bottom.
    for (const Rim& opening : sheets.openings_of(sheet)) {
        const Vec3 from = set.vertices[opening.from];
        const Vec3 to = set.vertices[opening.to];
        rim += length(to - from);
        curtains += length(plan(to - from)) * ((from.y + to.y) / 2 - extent.min.y);
        // With too few walls of its own, it is a roof or a floor.
        if (rim >= pinhole_rim && (!worth_a_look || curtains > 1.5 * measure.walls)) return {};
    }
    const Kind kind = kind_if_closed(sheet, sheet.opening_count == 0);
    if (kind == Kind::loose) return {};
    const bool open = rim >= pinhole_rim;
    const bool roomy = extent.height() >= room_height && measure.up >= room_top;
    return {.kind = kind,
            .needs_walls = open,
            .needs_ground = roomy && (open || sheet.open_below) && lowest < extent.min.y - Enclosures::storey,
            .needs_emptiness = roomy && (open || sheet.double_sided),
            .may_be_twisted = kind == Kind::solid && (sheet.double_sided ? measure : sheet.turned).down > 0.1,
            .looks_like_a_block = !open && sheet.kept.walls >= sheet.turned.walls};
}

void look_round(Enclosures& enclosures, const Sheets& sheets, std::span<Plan> plans) {
    for (std::uint32_t sheet = 0; sheet < plans.size(); ++sheet) {
        Plan& plan = plans[sheet];
        if ((plan.may_be_twisted && enclosures.is_twisted(sheet)) ||
            (plan.needs_walls && !enclosures.is_walled_in(sheet)) ||
            (plan.needs_ground && enclosures.is_open_to_below(sheet))) {
            plan = {};
        } else if (plan.needs_emptiness) {
            const Enclosures::Contents contents = enclosures.contents(sheet);
            if (contents.lining == none) {
                if (contents.any && !(plan.looks_like_a_block && enclosures.stands_on_ground(sheet)))
                    plan = {};
            } else if (sheets.list[contents.lining].double_sided) {
                plans[contents.lining] = {.kind = Kind::cavity};
            }
        }
    }
}

/// Those sheets that are not `wanted` stay loose.
template <class Wanted>
Vector<Plan> make_plans(const TriangleSet& set, std::span<const std::uint8_t> double_sided,
                        const Patches& patches, const Sheets& sheets, const Wanted& wanted) {
    Memory* const memory = sheets.list.get_allocator().resource();
    double lowest = infinity;
    for (const Sheet& sheet : sheets.list) lowest = std::min(lowest, sheet.measure.extent.min.y);
    Vector<Plan> plans(sheets.list.size(), memory);
    Vector<Extent> regions(memory);
    for (std::uint32_t i = 0; i < plans.size(); ++i) {
        if (wanted(i)) plans[i] = plan_for(set, sheets, sheets.list[i], lowest);
        if (plans[i].needs_a_look()) regions.push_back(Enclosures::reach(sheets.list[i]));
    }
    if (!regions.empty()) {
        Enclosures enclosures(set, double_sided, patches, sheets, regions, memory);
        look_round(enclosures, sheets, plans);
    }
    return plans;
}

/// Double-sided blocks that lack their hidden faces can be joined to their neighbours in one open sheet. Each
/// that is a solid by itself is taken out, or its underside would become a floor.
void take_out_blocks(const TriangleSet& set, std::span<const std::uint8_t> double_sided,
                     const Patches& patches, Sheets& sheets, Vector<Plan>& plans) {
    const Sheets alone = sheet_for_each(set, patches, plans.get_allocator().resource());
    const Vector<Plan> own = make_plans(set, double_sided, patches, alone, [&](std::uint32_t patch) {
        const std::uint32_t sheet = sheets.members[patch].sheet;
        return patches.list[patch].double_sided && plans[sheet].kind == Kind::loose &&
               sheets.list[sheet].mended && !sheets.list[sheet].loose;
    });
    for (std::uint32_t patch = 0; patch < own.size(); ++patch) {
        if (own[patch].kind != Kind::solid) continue;
        sheets.members[patch] = {count_of(plans), alone.members[patch].turned};
        sheets.list.push_back(alone.list[patch]);
        sheets.list.back().opening_count = 0;
        plans.push_back(own[patch]);
    }
}

void turn(TriangleSet& set, std::uint32_t face) { std::swap(set.faces[face][1], set.faces[face][2]); }

bool looks_down(const Corners& corners) {
    const Vec3 normal = normal_of(corners);
    return normal.y < 0 && normal.y * normal.y > 1e-4 * length_squared(plan(normal));
}

/// A face that is seen only from below is not made a floor by being turned.
void turn_patch(TriangleSet& set, std::span<const std::uint32_t> faces,
                std::span<const std::uint8_t> double_sided) {
    for (const std::uint32_t face : faces) {
        if ((double_sided.empty() || double_sided[face] == 0) && looks_down(corners_of(set, face)))
            set.areas[face] = 0;
        turn(set, face);
    }
}

/// Turns up the double-sided faces that are in no shell. In an open bottom, they are the ground under it.
void turn_floors_up(TriangleSet& set, std::span<const std::uint8_t> double_sided, const Patches& patches,
                    const Sheets& sheets, std::span<const Plan> plans) {
    for (std::uint32_t patch = 0; patch < patches.list.size(); ++patch) {
        const std::uint32_t number = sheets.members[patch].sheet;
        const Sheet& sheet = sheets.list[number];
        const bool loose = plans[number].kind == Kind::loose;
        if (!loose && !sheet.open_below) continue;
        for (const std::uint32_t face : patches.faces_of(patch)) {
            const Corners corners = corners_of(set, face);
            if (double_sided[face] != 0 && looks_down(corners) &&
                (loose || at_bottom(sheet, extent_of(corners).max.y)))
                turn(set, face);
        }
    }
}

void label(TriangleSet& set, const Patches& patches, const Sheets& sheets, std::span<const Plan> plans,
           Memory* memory) {
    Vector<std::uint32_t> shell_of_sheet(plans.size(), none, memory);
    for (std::uint32_t patch = 0; patch < patches.list.size(); ++patch) {
        const std::uint32_t sheet = sheets.members[patch].sheet;
        if (plans[sheet].kind == Kind::loose) continue;
        if (set.shells.empty()) {
            const auto [first, last] = std::ranges::minmax(patches.faces);
            set.first_in_shell = first;
            set.shells.assign(last - first + 1, none);
        }
        if (shell_of_sheet[sheet] == none) {
            shell_of_sheet[sheet] = count_of(set.shell_bottoms);
            set.shell_bottoms.push_back(sheets.list[sheet].measure.extent.min.y);
        }
        for (const std::uint32_t face : patches.faces_of(patch))
            set.shells[face - set.first_in_shell] = shell_of_sheet[sheet];
    }
}

}  // namespace

void find_shells(TriangleSet& set, std::span<const std::uint8_t> double_sided, Memory* memory) {
    const Patches patches = find_patches(set, double_sided, memory);
    Sheets sheets = find_sheets(set, patches, memory);
    Vector<Plan> plans =
        make_plans(set, double_sided, patches, sheets, [](std::uint32_t /*sheet*/) { return true; });
    if (!double_sided.empty()) take_out_blocks(set, double_sided, patches, sheets, plans);
    for (std::uint32_t patch = 0; patch < patches.list.size(); ++patch) {
        const Member member = sheets.members[patch];
        const Sheet& sheet = sheets.list[member.sheet];
        const Kind kind = plans[member.sheet].kind;
        // What lies in an open bottom may be the floor that the solid stands on.
        if (sheet.open_below && at_bottom(sheet, patches.list[patch].measure.extent.max.y)) continue;
        if (kind == (member.turned ? Kind::solid : Kind::cavity))
            turn_patch(set, patches.faces_of(patch), double_sided);
    }
    if (!double_sided.empty()) turn_floors_up(set, double_sided, patches, sheets, plans);
    label(set, patches, sheets, plans, memory);
}

}  // namespace wend::detail::solids
