#include "scenes/roads_file.hpp"

#include <array>
#include <fstream>

namespace wend::scenes {
namespace {

using IntegerPair = std::array<std::int32_t, 2>;

/// Empty if the file cannot be read.
std::vector<IntegerPair> read_pairs(const std::string& file) {
    std::ifstream stream(file, std::ios::binary);
    std::vector<IntegerPair> pairs;
    for (std::array<char, 8> bytes{}; stream.read(bytes.data(), bytes.size());) {
        const auto number_at = [&](std::size_t first) {
            std::uint32_t value = 0;
            for (std::size_t i = 4; i-- > 0;)
                value = value << 8U | static_cast<std::uint8_t>(bytes[first + i]);
            return static_cast<std::int32_t>(value);
        };
        pairs.push_back({number_at(0), number_at(4)});
    }
    return pairs;
}

}  // namespace

Result<Roads> read_binary_roads(const std::filesystem::path& stem) {
    Roads roads;
    for (const auto [x, y] : read_pairs(stem.string() + ".co.bin"))
        roads.nodes.push_back({1.0 * x, 0, 1.0 * y});
    for (const auto [from, to] : read_pairs(stem.string() + ".gr.bin"))
        roads.edges.push_back({static_cast<NodeIndex>(from) - 1, static_cast<NodeIndex>(to) - 1});
    if (roads.nodes.empty() || roads.edges.empty())
        return Error(ErrorCode::file, stem.string(), ": its .co.bin and .gr.bin cannot both be read");
    return roads;
}

}  // namespace wend::scenes
