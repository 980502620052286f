#include "crowd/findings.hpp"

namespace wend::detail {
namespace {

constexpr int strain_of_circle = 32;
constexpr int strain_after_giving_up = 8;
/// Metres within which two paths end at the same place.
constexpr double same_end = 1;

}  // namespace

void Findings::review(const MeshData& mesh) {
    if (has_given_up()) add_strain(strain_after_giving_up);
    any_evicted = any_evicted || std::ranges::any_of(places, [&](Vec3 place) {
                      return stream_of(mesh)->is_absent(mesh.layout.tile_at(mesh.layout.to_lattice(place)));
                  });
}

/// False if it has one within `spacing` metres.
bool Findings::add(Vec3 place, double spacing) {
    if (std::ranges::any_of(places, [&](Vec3 known) { return plan_distance(known, place) <= spacing; })) return false;
    places.push_back(place);
    add_strain(1);
    return true;
}

void Findings::note_shortfall(const Layout& layout, Vec3 start, Vec3 aim, Vec3 end) {
    if (has_given_up()) return;
    if (!add(end, same_end) && std::exchange(any_evicted, false)) add_strain(strain_of_circle);
    for (const Vec3 place : {start, aim}) add(place, layout.settings.tile_size);
}

}  // namespace wend::detail
