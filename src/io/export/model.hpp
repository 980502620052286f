#pragma once

#include <wend/base/result.hpp>

#include <map>
#include <string>
#include <vector>

namespace wend::io {

/// Welded triangles that face up.
struct Model {
    using Face = std::array<std::uint32_t, 3>;

    std::vector<Vec3> vertices;  ///< On whole micrometres.
    std::map<std::uint8_t, std::vector<Face>> faces_by_area;
};

inline constexpr std::string_view material_file = "wend_areas.mtl";

std::string material_name(int area);
bool faces_up(Vec3 a, Vec3 b, Vec3 c);

std::string to_obj(const Model& model);
/// The materials of all areas, for `material_file`.
std::string obj_materials();
Result<std::string> to_glb(const Model& model);

}  // namespace wend::io
