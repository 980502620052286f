#include "bake/solids/enclosure.hpp"

#include <optional>

#include "bake/solids/seams.hpp"

namespace wend::detail::solids {
namespace {

// All in metres.
constexpr double probe_spacing = 0.25;
constexpr double stairwell_spacing = 0.7;
constexpr double widest_gap = 0.25;   ///< Between an opening and the wall that closes it.
constexpr double deepest_push = 1;    ///< Of an opening into that wall.
constexpr double lowest_gap = 0.15;   ///< An opening no taller than this is closed.
constexpr double deepest_step = 6;    ///< How far under a bottom a lower storey or its stairs are looked for.
constexpr double lowest_thing = 0.2;  ///< Flatter things are floors and decals, which run under solids too.
constexpr double inset = 0.05;        ///< Keeps a probe off the face that it starts from.

/// How many times `step` leads from a point to a triangle, forward or back.
std::optional<double> steps_to(const Corners& corners, Vec3 from, Vec3 step) {
    const Vec3 first = corners[1] - corners[0];
    const Vec3 second = corners[2] - corners[0];
    const Vec3 normal = cross(first, second);
    const double facing = dot(normal, step);
    if (facing * facing <= 1e-6 * dot(normal, normal)) return std::nullopt;
    const Vec3 offset = corners[0] - from;
    const Vec3 swept = cross(offset, step);
    const double u = dot(second, swept) / facing;
    const double v = -dot(first, swept) / facing;
    if (std::min(u, v) < -1e-9 || u + v > 1 + 1e-9) return std::nullopt;
    return dot(normal, offset) / facing;
}

/// The same for a step upward from y = 0.
std::optional<double> height_at(const Corners& corners, VecXZ at) {
    const Vec3 first = corners[1] - corners[0];
    const Vec3 second = corners[2] - corners[0];
    const VecXZ offset = at - plan(corners[0]);
    const double facing = cross(plan(first), plan(second));
    if (facing == 0) return std::nullopt;
    const double u = cross(offset, plan(second)) / facing;
    const double v = cross(plan(first), offset) / facing;
    if (std::min(std::min(u, v), 1 - u - v) < -1e-9) return std::nullopt;
    const Vec3 normal = cross(first, second);
    if (facing * facing <= 1e-6 * dot(normal, normal)) return std::nullopt;
    return corners[0].y + u * first.y + v * second.y;
}

bool spans(const Extent& extent, double y) { return y >= extent.min.y - 1e-6 && y <= extent.max.y + 1e-6; }

Extent column(VecXZ at, double low, double high) { return {{at.x, low, at.z}, {at.x, high, at.z}}; }

/// Just off the middle of each of `count` parts, where no modelled edge is likely to pass.
double probe_at(std::int32_t part, std::int32_t count) { return (part + 0.4871) / count; }

bool plan_holds(const Extent& outer, const Extent& inner) {
    const Extent room = outer.grown(inset);
    return inner.min.x >= room.min.x && inner.max.x <= room.max.x && inner.min.z >= room.min.z &&
           inner.max.z <= room.max.z;
}

/// A wall that closes an opening reaches past the shape, or at least to its top.
bool is_door_of(const Sheet& leaf, const Sheet& house) {
    const Extent& outer = house.measure.extent;
    return plan_holds(outer.grown(widest_gap), leaf.measure.extent) &&
           leaf.measure.extent.max.y < outer.max.y - inset;
}

/// A copy of a shape, or a part of one, reaches most of its bounds.
bool shares_bounds(const Extent& a, const Extent& b) {
    const auto same = [](Vec3 gap) {
        return std::ranges::count_if(std::array{gap.x, gap.y, gap.z},
                                     [](double d) { return std::abs(d) < 0.02; });
    };
    return same(a.min - b.min) + same(a.max - b.max) >= 4;
}

/// By its height and its build. Walls with no top, and open scraps that reach the top, are often left inside
/// a solid.
bool may_furnish(const Sheet& thing, const Sheet& room) {
    const Measure& inner = thing.measure;
    const Extent& outer = room.measure.extent;
    const bool scrap = inner.volume() < seam_slack * inner.walls ||
                       (thing.opening_count > 0 && inner.extent.max.y > outer.max.y - inset);
    return inner.extent.max.y <= outer.max.y + inset && inner.extent.centre().y > outer.min.y &&
           inner.extent.height() >= lowest_thing && !scrap && !shares_bounds(inner.extent, outer);
}

}  // namespace

Enclosures::Enclosures(const TriangleSet& set, std::span<const std::uint8_t> double_sided,
                       const Patches& patches, const Sheets& sheets, std::span<const Extent> regions,
                       Memory* memory)
    : set_(set),
      double_sided_(double_sided),
      sheets_(sheets),
      grid_(set, regions, memory),
      members_(set.faces.size(), memory),
      near_(memory),
      work_left_((1 << 22) + 1024 * static_cast<std::int64_t>(set.faces.size())) {
    for (std::uint32_t patch = 0; patch < patches.list.size(); ++patch) {
        for (const std::uint32_t face : patches.faces_of(patch)) members_[face] = sheets.members[patch];
    }
}

Extent Enclosures::reach(const Sheet& sheet) {
    Extent reach = sheet.measure.extent.grown(widest_gap + inset);
    reach.min.y -= deepest_step;
    return reach;
}

/// False when the work is spent.
bool Enclosures::gather(const Extent& box) {
    if (work_left_ <= 0) return false;
    work_left_ -= static_cast<std::int64_t>(grid_.gather(box, near_));
    return true;
}

/// The lowest floor in `near_` that the lower half of the sheet is sunk in, or else its bottom.
double Enclosures::ground_under(std::uint32_t sheet, Vec3 point) const {
    const Extent& extent = sheets_.list[sheet].measure.extent;
    double lowest = infinity;
    for (const FaceGrid::Entry* entry : near_) {
        if (entry->extent.min.y > std::min(lowest, extent.centre().y) + inset) continue;
        const std::uint32_t other = members_[entry->face].sheet;
        // Neither its own bottom nor a copy of that is the ground.
        if (other != none && plan_holds(extent, sheets_.list[other].measure.extent)) continue;
        const Corners corners = corners_of(set_, entry->face);
        if (normal_of(corners).y <= 0 && (double_sided_.empty() || double_sided_[entry->face] == 0)) continue;
        const double y = height_at(corners, plan(point)).value_or(infinity);
        if (y >= extent.min.y - widest_gap) lowest = std::min(lowest, y);
    }
    return lowest <= extent.centre().y ? std::max(lowest, extent.min.y) : extent.min.y;
}

bool Enclosures::bars(std::uint32_t face, std::uint32_t sheet, const Plumb& plumb, double y) const {
    const std::uint32_t other = members_[face].sheet;
    const bool own =
        other == sheet || (other == none && plumb.lintel);  // Scenery may be the rest of its wall.
    if (!own && (plumb.lintel || (other != none && is_door_of(sheets_.list[other], sheets_.list[sheet]))))
        return false;
    const Corners corners = corners_of(set_, face);
    const double depth = steps_to(corners, {plumb.top.x, y, plumb.top.z}, plumb.inward).value_or(infinity);
    if (std::abs(depth) <= (own ? inset : widest_gap)) return true;
    return !own && depth > 0 && depth <= deepest_push && dot(normal_of(corners), plumb.inward) > 0;
}

bool Enclosures::is_barred(std::uint32_t sheet, const Plumb& plumb) {
    Extent box = column(plan(plumb.top - plumb.inward * widest_gap),
                        sheets_.list[sheet].measure.extent.min.y - widest_gap,
                        std::max(plumb.top.y, sheets_.list[sheet].measure.extent.centre().y));
    box.include(plumb.top + plumb.inward * deepest_push);
    if (!gather(box)) return false;
    const double ground = ground_under(sheet, plumb.top + plumb.inward * inset);
    double rise = lowest_gap;
    while (ground + rise < plumb.top.y) {
        const auto found = std::ranges::find_if(near_, [&](const FaceGrid::Entry* entry) {
            return spans(entry->extent, ground + rise) && bars(entry->face, sheet, plumb, ground + rise);
        });
        work_left_ -= found - near_.begin() + 1;
        if (found == near_.end()) return false;
        std::iter_swap(near_.begin(), found);  // It probably bars the next one too.
        rise += std::max(probe_spacing, rise / 4);
    }
    return true;
}

/// A way in passes under an open edge, so a curtain is hung from it.
bool Enclosures::is_barred(std::uint32_t sheet, const Rim& opening) {
    const Vec3 from = set_.vertices[opening.from];
    const Vec3 span = set_.vertices[opening.to] - from;
    const double width = length(plan(span));
    if (width < inset) return true;
    const Vec3 out = set_.vertices[opening.apex] - from;
    const VecXZ left = left_of(unit(plan(span)));
    const double aside = dot(plan(out), left);
    const double above = out.y - span.y * dot(plan(out), plan(span)) / (width * width);
    const VecXZ inward = left * (aside < 0 ? -1 : 1);
    const std::int32_t count = floor_within(width / probe_spacing + 1, 1, 1 << 20);
    for (std::int32_t i = 0; i < count; ++i) {
        const Plumb plumb{
            from + span * probe_at(i, count), {inward.x, 0, inward.z}, std::abs(aside) < 0.3 * above};
        if (!is_barred(sheet, plumb)) return false;
    }
    return true;
}

bool Enclosures::is_walled_in(std::uint32_t sheet) {
    return std::ranges::all_of(sheets_.openings_of(sheets_.list[sheet]),
                               [&](const Rim& opening) { return is_barred(sheet, opening); });
}

/// Whether, under the sheet's top, the first thing from its bottom down is a storey lower. `ground` is the
/// last face that was found nearer than that, or `none`: it is probably under this point too.
bool Enclosures::looks_down_a_storey(std::uint32_t sheet, VecXZ at, std::uint32_t& ground) {
    const Extent& extent = sheets_.list[sheet].measure.extent;
    const auto is_roof = [&](std::uint32_t face, double y) {
        return members_[face].sheet == sheet && !at_bottom(sheets_.list[sheet], y);
    };
    const auto is_ground = [&](std::uint32_t face, double y) {
        return y >= extent.min.y - storey && y <= extent.centre().y && !is_roof(face, y);
    };
    if (ground != none && is_ground(ground, height_at(corners_of(set_, ground), at).value_or(infinity))) {
        --work_left_;
        return false;
    }
    if (!gather(column(at, extent.min.y - deepest_step, extent.max.y))) return true;
    bool roofed = false;
    bool lower = false;
    for (const FaceGrid::Entry* entry : near_) {
        const std::optional<double> y = height_at(corners_of(set_, entry->face), at);
        if (!y) continue;
        if (is_ground(entry->face, *y)) {
            ground = entry->face;
            return false;
        }
        roofed = roofed || is_roof(entry->face, *y);
        lower = lower || *y < extent.min.y - storey;
    }
    return roofed && lower;
}

bool Enclosures::is_open_to_below(std::uint32_t sheet) {
    const Extent& extent = sheets_.list[sheet].measure.extent;
    if (!gather({extent.min - Vec3{0, deepest_step, 0}, {extent.max.x, extent.min.y - storey, extent.max.z}}))
        return true;
    if (near_.empty()) return false;
    const Vec3 size = extent.max - extent.min;
    const Point counts{floor_within(size.x / stairwell_spacing + 1, 1, 64),
                       floor_within(size.z / stairwell_spacing + 1, 1, 64)};
    std::uint32_t ground = none;
    for (std::int32_t z = 0; z < counts.z; ++z) {
        for (std::int32_t x = 0; x < counts.x; ++x) {
            const VecXZ offset{size.x * probe_at(x, counts.x), size.z * probe_at(z, counts.z)};
            if (looks_down_a_storey(sheet, plan(extent.min) + offset, ground)) return true;
        }
    }
    return false;
}

bool Enclosures::stands_on_ground(std::uint32_t sheet) {
    const Extent& extent = sheets_.list[sheet].measure.extent;
    Extent foot = extent.grown(widest_gap);
    foot.max.y = extent.centre().y;
    return gather(foot) && std::ranges::any_of(near_, [&](const FaceGrid::Entry* entry) {
               const std::uint32_t other = members_[entry->face].sheet;
               const Vec3 normal = normal_of(corners_of(set_, entry->face));
               return std::abs(normal.y) > length(plan(normal)) &&
                      !plan_holds(extent, other == none ? entry->extent : sheets_.list[other].measure.extent);
           });
}

int Enclosures::exits_over(std::uint32_t sheet, Vec3 point) const {
    int exits = 0;
    for (const FaceGrid::Entry* entry : near_) {
        const Member member = members_[entry->face];
        if (member.sheet != sheet) continue;
        const Corners corners = corners_of(set_, entry->face);
        if (height_at(corners, plan(point)).value_or(-infinity) > point.y)
            exits += (normal_of(corners).y > 0) != member.turned ? 1 : -1;
    }
    return exits;
}

/// From just under an underside, a line upward leaves the shape as often as it enters.
bool Enclosures::is_twisted(std::uint32_t sheet) {
    constexpr double least_area = 0.1;  // Square metres.
    const Extent& extent = sheets_.list[sheet].measure.extent;
    if (!gather(extent)) return true;
    double wrong = 0;
    for (const FaceGrid::Entry* entry : Vector<const FaceGrid::Entry*>(near_, near_.get_allocator())) {
        const Member member = members_[entry->face];
        if (member.sheet != sheet || at_bottom(sheets_.list[sheet], entry->extent.max.y)) continue;
        const Corners corners = corners_of(set_, entry->face);
        const double underside = normal_of(corners).y * (member.turned ? 1 : -1);
        if (underside < std::max(least_area, length(normal_of(corners))) / 10) continue;
        const Vec3 under = corners[0] + (corners[1] - corners[0]) * 0.3137 +
                           (corners[2] - corners[0]) * 0.3491 - Vec3{0, 1e-4, 0};
        if (!gather(column(plan(under), under.y, extent.max.y))) return true;
        wrong += exits_over(sheet, under) < 0 ? underside : 0;
    }
    return wrong >= least_area;
}

bool Enclosures::holds(std::uint32_t sheet, Vec3 point) {
    point += Vec3{0.000137, 0, 0.000291};
    return !gather(column(plan(point), point.y, sheets_.list[sheet].measure.extent.max.y)) ||
           exits_over(sheet, point) > 0;
}

/// Tries the corners of a face of the thing, drawn in a little and up from the floor.
bool Enclosures::holds(std::uint32_t sheet, std::uint32_t thing, std::uint32_t face) {
    const Extent& extent = sheets_.list[thing].measure.extent;
    return std::ranges::all_of(corners_of(set_, face), [&](Vec3 corner) {
        const VecXZ at = plan(corner) + unit(plan(extent.centre() - corner)) * inset;
        return holds(sheet, {at.x, std::clamp(corner.y, extent.centre().y, extent.max.y - inset), at.z});
    });
}

/// Whether any of the things touches none of the others, nor a thing that does. It uses up both lists.
bool Enclosures::is_any_apart(std::span<std::uint32_t> things, Vector<std::uint32_t>& others) {
    while (!things.empty() && !others.empty() && work_left_ > 0) {
        const Extent near = sheets_.list[others.back()].measure.extent.grown(inset);
        others.pop_back();
        work_left_ -= std::ssize(things);
        const auto touching = std::ranges::partition(
            things, [&](std::uint32_t thing) { return !near.meets(sheets_.list[thing].measure.extent); });
        others.insert(others.end(), touching.begin(), touching.end());
        things = things.first(things.size() - touching.size());
    }
    return !things.empty();
}

Enclosures::Contents Enclosures::contents(std::uint32_t sheet) {
    constexpr std::size_t faces_tried = 16;  // Of each thing, spread through its list.
    constexpr std::size_t many_things = 32;
    const Sheet& room = sheets_.list[sheet];
    if (!gather(room.measure.extent)) return {.any = true};
    Vector<std::pair<std::uint32_t, std::uint32_t>> faces(members_.get_allocator());  // Each after its sheet.
    for (const FaceGrid::Entry* entry : near_) {
        const std::uint32_t thing = members_[entry->face].sheet;
        if (thing != sheet && thing != none && may_furnish(sheets_.list[thing], room))
            faces.emplace_back(thing, entry->face);
    }
    std::ranges::sort(faces);
    Contents contents;
    Vector<std::uint32_t> within(members_.get_allocator());
    Vector<std::uint32_t> without(members_.get_allocator());
    for (std::size_t first = 0, end = 0; first < faces.size(); first = end) {
        const std::uint32_t thing = faces[first].first;
        while (end < faces.size() && faces[end].first == thing) ++end;
        const Sheet& inner = sheets_.list[thing];
        const bool lines = inner.opening_count == 0 && 2 * inner.measure.volume() > room.measure.volume();
        if (!lines && within.size() >= many_things) continue;
        bool inside = plan_holds(room.measure.extent, inner.measure.extent);
        for (std::size_t i = first; inside && i < end; i += (end - first) / faces_tried + 1)
            inside = holds(sheet, thing, faces[i].second);
        if (inside) within.push_back(thing);
        if (!inside && 2 * inner.measure.volume() < room.measure.volume()) without.push_back(thing);
        if (inside && lines) contents.lining = thing;
    }
    // A flight of steps that is pushed into a block is no furniture.
    contents.any = within.size() >= many_things || is_any_apart(within, without);
    return contents;
}

}  // namespace wend::detail::solids
