#include <wend/base/debug_draw.hpp>
#include <wend/mesh/filter.hpp>

#include "io/decimal.hpp"
#include "io/export/model.hpp"

namespace wend::io {
namespace {

void append_triple(std::string& out, std::string_view keyword, Vec3 values, int places) {
    out += keyword;
    for (const double value : {values.x, values.y, values.z}) out.append(" ").append(decimal(value, places));
    out += '\n';
}

}  // namespace

std::string to_obj(const Model& model) {
    std::string out = "# A Wend navigation mesh: metres, y up.\n";
    out.append("mtllib ").append(material_file).append("\no navmesh\n");
    for (const Vec3 vertex : model.vertices) append_triple(out, "v", vertex, 6);
    for (const auto& [area, faces] : model.faces_by_area) {
        const std::string name = material_name(area);
        out.append("g ").append(name).append("\nusemtl ").append(name).append("\n");
        for (const Model::Face& face : faces) {
            out += 'f';
            for (const std::uint32_t index : face) out.append(" ").append(std::to_string(index + 1));
            out += '\n';
        }
    }
    return out;
}

std::string obj_materials() {
    std::string out = "# The colours of Wend's areas.\n";
    for (std::uint8_t area = 1; area <= max_area; ++area) {
        const Color color = default_color({Feature::ground, area});
        out.append("newmtl ").append(material_name(area)).append("\n");
        append_triple(out, "Kd", {color.red / 255.0, color.green / 255.0, color.blue / 255.0}, 3);
    }
    return out;
}

}  // namespace wend::io
