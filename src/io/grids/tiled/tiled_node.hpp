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
    enum class Kind : std::uint8_t { rectangle, ellipse, capsule, point, polygon, polyline, text };

    static constexpr std::array<std::pair<const char*, Kind>, 6> names{{{"ellipse", Kind::ellipse},
                                                                        {"capsule", Kind::capsule},
                                                                        {"point", Kind::point},
                                                                        {"polygon", Kind::polygon},
                                                                        {"polyline", Kind::polyline},
                                                                        {"text", Kind::text}}};

    Kind kind = Kind::rectangle;
    std::vector<VecXZ> points;  ///< Of a polygon or a polyline.
};

/// A custom property. One whose type is a class has, for a value, the members that it overrides.
struct TiledProperty {
    static constexpr int max_depth = 64;

    std::string name;
    std::string value;
    std::string type_name;      ///< Of its class or enum.
    bool is_reference = false;  ///< To an object or a file.
    std::optional<std::vector<TiledProperty>> members;
};

/// Is given tile ids with their flip bits, some at a time. It returns false to stop.
using TakeIds = std::function<bool(std::span<const std::uint32_t>)>;

/// A map, tileset, tile, layer, chunk, template or object. It keeps its document alive.
class TiledNode {
public:
    using Pointer = std::shared_ptr<const TiledNode>;
    using List = std::vector<Pointer>;
    using Properties = std::vector<TiledProperty>;

    static constexpr double max_number = 1e12;

    virtual ~TiledNode() = default;

    /// Where it is in its file. This may be slow.
    [[nodiscard]] virtual std::string place() const = 0;
    /// As JSON has it: `map`, `tileset`, `template`, `tilelayer`, `objectgroup`, `imagelayer` or `group`.
    [[nodiscard]] virtual std::string kind() const = 0;
    [[nodiscard]] virtual std::optional<std::string> field(const char* name) const = 0;
    /// By their XML tag, or `layer` for those of any kind.
    [[nodiscard]] virtual List children(std::string_view name) const = 0;
    /// Of a kind that it has at most one of; null without.
    [[nodiscard]] virtual Pointer child(const char* name) const = 0;
    /// Those of a tileset that say anything, by their ids.
    [[nodiscard]] virtual std::map<std::uint32_t, Pointer> tiles() const = 0;
    [[nodiscard]] virtual Properties properties() const = 0;
    /// Nothing without an image, and 0 where its size is not stated.
    [[nodiscard]] virtual std::optional<VecXZ> image_size() const = 0;
    [[nodiscard]] virtual ObjectForm form() const = 0;
    /// Gives `take` the ids in a tile layer or a chunk.
    virtual void read_ids(const TakeIds& take) const = 0;

    [[nodiscard]] std::string text(const char* name) const { return field(name).value_or(""); }
    /// Within `max_number` of 0.
    [[nodiscard]] std::optional<double> number(const char* name) const;
    /// Two numbers, each with its own fallback.
    [[nodiscard]] VecXZ pair(const char* x, const char* y, VecXZ fallback = {}) const {
        return {number(x).value_or(fallback.x), number(y).value_or(fallback.z)};
    }
    /// The index of the field's value among `words`. The first is the default.
    [[nodiscard]] std::size_t one_of(const char* name, std::initializer_list<std::string_view> words) const;
    [[nodiscard]] bool flag(const char* name, bool fallback = false) const;
    /// Without a fallback it must be there.
    [[nodiscard]] std::int64_t whole(const char* name, std::int64_t low, std::int64_t high,
                                     std::optional<std::int64_t> fallback = {}) const;

    template <class... Parts>
    [[noreturn]] void reject(const Parts&... parts) const {
        refuse(ErrorCode::bad_data, place(), ": ", parts...);
    }
};

bool is_xml(std::string_view text);
/// The root of a file in either format, whatever its extension.
TiledNode::Pointer open_tiled_file(const std::filesystem::path& file);
TiledNode::Pointer parse_tiled_xml(std::string text);
TiledNode::Pointer parse_tiled_json(std::string_view text);

class JsonValue;
/// From a list of names and values, or from an object.
TiledNode::Properties json_properties(const JsonValue& all);

}  // namespace wend::io::detail
