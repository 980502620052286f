// Describing a navmesh.
#pragma once

#include "cli/map.hpp"

namespace wend::cli {

/// One line each.
std::string describe_size(const NavMesh& mesh);
std::string describe_walker(const NavMesh& mesh);

struct LinkCounts {
    std::size_t all = 0;
    std::size_t generated = 0;
    std::size_t loose = 0;  ///< With no ground at an end.
};

/// Those that are used.
std::vector<double> more_heights(const MeshSettings& settings);

LinkCounts count_links(const NavMesh& mesh);

/// Whether it is banned for having no flags.
bool is_shut(const NavMesh& mesh, PolygonRef polygon);

/// The lines that `bake`, `merge` and `info` all print.
std::string summary(const NavMesh& mesh);

Report describe(const NavMesh& mesh, const Path& file);
/// With `--source`, also why the bake kept or dropped the ground there.
Result<Report> describe_point(const NavMesh& mesh, Vec3 point, const InfoArguments& arguments);

/// Two points far apart on the largest island; nothing for an empty mesh.
std::optional<std::array<Vec3, 2>> example_path(const NavMesh& mesh);

}  // namespace wend::cli
