#include "cli/map.hpp"

namespace wend::cli {

Result<std::unique_ptr<Map>> open_graph_map(const Path& file) {
    return Error(ErrorCode::unsupported, file.string(), ": graphs cannot be read");
}

}  // namespace wend::cli
