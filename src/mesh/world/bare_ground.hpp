// The ground as it would be with no obstacle on it, for what lies under one.
#pragma once

#include "mesh/world/rim.hpp"

namespace wend::detail {

class FormerGround;

/// Quanta by which cutting a tile can move a wall from where its obstacle has it.
inline constexpr double cut_rounding = 2;

/// Whether an obstacle that does not stand on `from` is in the way of a straight walk to `to`.
bool bars_way(const Stamp& stamp, Vec3 from, Vec3 to, const Layout& layout);

/// Whether that walk crosses ground or paint that the view bans, other than what `from` lies on.
bool is_locked_off(const MeshView& view, Vec3 from, Vec3 to);

/// The part of a straight walk from `exit` back to `position`, from 0 to 1, that is on bare ground. With
/// `former`, that is as it was before the edit.
double part_walked(const MeshView& view, Vec3 exit, Vec3 position, const FormerGround* former = nullptr);

/// The ground within a step of a position, if a solid obstacle stands on that.
std::optional<Vec3> covered_ground(const MeshData& mesh, Vec3 position);
/// The same for a position that has been snapped elsewhere, which may be up to a walker's height too high.
std::optional<Vec3> covered_instead(const MeshData& mesh, Vec3 position, Vec3 snapped);

/// For such a position, replaces `out` with at most `most` points of the mesh within `metres`, about
/// `spacing` metres apart and nearest first. A straight walk to each meets only what stands on the position.
void list_ways_out(const MeshView& view, Vec3 position, double metres, double spacing, std::size_t most,
                   Vector<Exit>& out);

}  // namespace wend::detail
