#include "cli/map.hpp"

#include "io/output.hpp"

namespace wend::cli {

Result<std::unique_ptr<Map>> open_map(const Path& file) {
    const std::string extension = io::format_extension(file);
    if (extension == ".wend") return open_mesh_map(file);
    if (extension == ".gr" || extension == ".geojson") return open_graph_map(file);
    return Error(ErrorCode::unsupported, file.string(),
                 ": a map's name ends in .wend; to make one from a level, run wend bake LEVEL -o OUT.wend");
}

}  // namespace wend::cli
