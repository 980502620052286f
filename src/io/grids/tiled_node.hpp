// One view of Tiled's XML and JSON, which mostly share their names (doc.mapeditor.org, Reference).
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "io/refusal.hpp"

namespace wend::io::detail {

/// Of an object. A rectangle is one that names no other.
struct ObjectForm {
    enum class Kind : std::uint8_t { rectangle, ellipse, point, polygon, polyline, text };

    static constexpr std::array<std::pair<const char*, Kind>, 5> names{{{"ellipse", Kind::ellipse},
                                                                        {"point", Kind::point},
                                                                        {"polygon", Kind::polygon},
                                                                        {"polyline", Kind::polyline},
                                                                        {"text", Kind::text}}};

    Kind kind = Kind::rectangle;
    std::vector<VecXZ> points;  ///< Of a polygon or a polyline.
};

/// Is given tile ids with their flip bits, some at a time. It returns false to stop.
using TakeIds = std::function<bool(std::span<const std::uint32_t>)>;

/// A map, tileset, tile, layer, chunk, template or object. It keeps its document alive.
class TiledNode {
public:
    using Pointer = std::shared_ptr<const TiledNode>;
    using List = std::vector<Pointer>;
    using Properties = std::vector<std::pair<std::string, std::string>>;

    static constexpr double max_number = 1e12;

    virtual ~TiledNode() = default;

    /// Where it is in its file. This may be slow.
    [[nodiscard]] virtual std::string place() const = 0;
    /// As JSON has it: `map`, `tileset`, `template`, `tilelayer`, `objectgroup`, `imagelayer` or `group`.
    [[nodiscard]] virtual std::string kind() const = 0;
    [[nodiscard]] virtual std::optional<std::string> field(const char* name) const = 0;
    /// Those of a `layer` of any kind, `tileset`, `chunk` or `object`.
    [[nodiscard]] virtual List children(std::string_view name) const = 0;
    /// A tileset's custom properties, by the id of their tile.
    [[nodiscard]] virtual std::map<std::uint32_t, Properties> tile_properties() const = 0;
    [[nodiscard]] virtual ObjectForm form() const = 0;
    /// Gives `take` the ids in a tile layer or a chunk.
    virtual void read_ids(const TakeIds& take) const = 0;

    [[nodiscard]] std::string text(const char* name) const { return field(name).value_or(""); }
    /// Within `max_number` of 0.
    [[nodiscard]] std::optional<double> number(const char* name) const;
    /// Without a fallback it must be there.
    [[nodiscard]] std::int64_t whole(const char* name, std::int64_t low, std::int64_t high,
                                     std::optional<std::int64_t> fallback = {}) const;

    template <class... Parts>
    [[noreturn]] void reject(const Parts&... parts) const {
        refuse(ErrorCode::bad_data, place(), ": ", parts...);
    }
};

/// The root of a file in either format, whatever its extension.
TiledNode::Pointer open_tiled_file(const std::filesystem::path& file);
TiledNode::Pointer parse_tiled_xml(std::string text);
TiledNode::Pointer parse_tiled_json(std::string_view text);

/// `true`, `yes` and `1`, or `false`, `no` and `0`, in any case.
std::optional<bool> parse_truth(std::string_view text);

}  // namespace wend::io::detail
