#include "cli/map.hpp"

#include "io/output.hpp"

namespace wend::cli {

Result<std::unique_ptr<Map>> open_map(const Path& file) {
    if (io::format_extension(file) == ".wend") return open_mesh_map(file);
    return Error(ErrorCode::unsupported, file.string(),
                 ": a map's name ends in .wend; to make one from a level, run wend bake LEVEL -o OUT.wend");
}

}  // namespace wend::cli
