#include "crowd/findings.hpp"

#include <bit>

namespace wend::detail {
namespace {

/// Metres within which the ends of two paths count as one place to keep.
constexpr double same_end = 1;

}  // namespace

/// Unless it has one within `spacing` metres.
void Findings::add(Vec3 place, double spacing) {
    const auto is_near = [&](Vec3 known) { return plan_distance(known, place) <= spacing; };
    if (!has_given_up() && std::ranges::none_of(places, is_near)) places.push_back(place);
}

void Findings::note_end(const Layout& layout, Vec3 end, std::uint32_t polygon) {
    const bool is_back = circling.ends != 0 && polygon == circling.polygon &&
                         distance(end, circling.checkpoint) <= layout.settings.tile_size / 4;
    const bool has_circled = std::exchange(circling.has_left, !is_back) && is_back;
    if ((has_circled || has_given_up()) && !stays_put()) ++circling.circles;
    if (!is_back && std::has_single_bit(++circling.ends)) {
        circling.checkpoint = end;
        circling.polygon = polygon;
        circling.has_left = false;
    }
    if (is_wary()) add(end, same_end);
}

void Findings::note_shortfall(const Layout& layout, Vec3 start, Vec3 aim, Vec3 end) {
    add(end, same_end);
    for (const Vec3 place : {start, aim}) add(place, layout.settings.tile_size);
}

/// A path round something may lead so far from its own end that this is evicted, and then it ends there.
void Findings::note_evictions(const MeshData& mesh, const MeshChanges& changes, const PathCorridor& path) {
    const auto lost = std::ranges::find_if(path.polygons, [&](const PathCorridor::Entry& entry) {
        return std::ranges::binary_search(changes.places, entry.key.tile) &&
               mesh.tiles().find(entry.key.tile) == nullptr;
    });
    if (lost == path.polygons.end()) return;
    const Rect extent = mesh.layout.extent_of(lost->key.tile);
    note_end(mesh.layout, mesh.layout.to_world(lerp(extent.min, extent.max, 0.5), 0), none);
}

}  // namespace wend::detail
