// TMX maps, TSX tilesets and TX templates. No DTD is fetched, and no entity of one is expanded.
#include <algorithm>
#include <cmath>
#include <pugixml.hpp>

#include "io/grids/tiled/tiled_ids.hpp"
#include "io/source_text.hpp"
#include "io/typed_text.hpp"

namespace wend::io::detail {
namespace {

struct XmlFile {
    std::string text;
    pugi::xml_document document;

    [[nodiscard]] std::string line_at(std::ptrdiff_t offset) const {
        const auto end = text.begin() + std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(text));
        return "line " + std::to_string(std::count(text.begin(), end, '\n') + 1);
    }
};

/// Comments and CDATA split it into pieces.
std::string text_within(pugi::xml_node element) {
    std::string text;
    for (const pugi::xml_node piece : element.children()) text += piece.value();
    return text;
}

class XmlNode final : public TiledNode {
public:
    XmlNode(std::shared_ptr<const XmlFile> file, pugi::xml_node element)
        : file_(std::move(file)), element_(element) {}

    [[nodiscard]] std::string place() const override { return file_->line_at(element_.offset_debug()); }

    [[nodiscard]] std::string kind() const override {
        return tag() == "layer" ? "tilelayer" : std::string(tag());
    }

    [[nodiscard]] std::optional<std::string> field(const char* name) const override {
        const pugi::xml_attribute attribute = element_.attribute(name);
        return attribute.empty() ? std::nullopt : std::optional<std::string>(attribute.value());
    }

    [[nodiscard]] List children(std::string_view name) const override {
        List found;
        pugi::xml_node holder = element_;
        if (name == "chunk") holder = element_.child("data");
        if (name == "wangset") holder = element_.child("wangsets");
        if (name == "terrain") holder = element_.child("terraintypes");
        for (const pugi::xml_node child : holder.children()) {
            std::string_view child_name = child.name();
            if (child_name == "objectgroup" || child_name == "imagelayer" || child_name == "group")
                child_name = "layer";
            if (child_name == name) found.push_back(std::make_shared<XmlNode>(file_, child));
        }
        return found;
    }

    [[nodiscard]] Pointer child(const char* name) const override {
        const pugi::xml_node found = element_.child(name);
        return found.empty() ? nullptr : std::make_shared<XmlNode>(file_, found);
    }

    [[nodiscard]] std::map<std::uint32_t, Pointer> tiles() const override {
        std::map<std::uint32_t, Pointer> found;
        for (const Pointer& tile : children("tile"))
            found[static_cast<std::uint32_t>(tile->whole("id", 0, tile_id_mask))] = tile;
        return found;
    }

    [[nodiscard]] Properties properties() const override {
        return properties_in(tag() == "objecttype" ? element_ : element_.child("properties"), 0);
    }

    [[nodiscard]] std::optional<VecXZ> image_size() const override {
        const Pointer image = child("image");
        return image && image->field("source") != "" ? std::optional(image->pair("width", "height"))
                                                     : std::nullopt;
    }

    [[nodiscard]] ObjectForm form() const override {
        for (const auto& [name, kind] : ObjectForm::names) {
            const pugi::xml_node marker = element_.child(name);
            if (!marker.empty()) return {kind, points_in(marker.attribute("points").value())};
        }
        return {};
    }

    void read_ids(const TakeIds& take) const override {
        const pugi::xml_node holder = tag() == "chunk" ? element_ : element_.child("data");
        const pugi::xml_node data = tag() == "chunk" ? element_.parent() : holder;
        const std::string encoding = lower_case(data.attribute("encoding").value());
        if (encoding == "csv") {
            read_csv_ids(text_within(holder), take, *this);
        } else if (encoding == "base64") {
            read_base64_ids(text_within(holder), lower_case(data.attribute("compression").value()), take,
                            *this);
        } else if (encoding.empty()) {
            std::vector<std::uint32_t> ids;
            for (const pugi::xml_node tile : holder.children("tile"))
                ids.push_back(
                    static_cast<std::uint32_t>(XmlNode(file_, tile).whole("gid", 0, UINT32_MAX, 0)));
            take(ids);
        } else {
            reject("the encoding ", in_quotes(encoding), " is not csv or base64");
        }
    }

private:
    [[nodiscard]] std::string_view tag() const { return element_.name(); }

    // NOLINTNEXTLINE(misc-no-recursion): its depth is limited.
    [[nodiscard]] Properties properties_in(pugi::xml_node list, int depth) const {
        if (depth > TiledProperty::max_depth)
            reject("its properties are nested more than ", TiledProperty::max_depth, " deep");
        Properties all;
        for (const pugi::xml_node one : list.children("property")) {
            const char* value = one.attribute("default").as_string(one.child_value());
            const std::string_view type = one.attribute("type").value();
            all.push_back({one.attribute("name").value(), one.attribute("value").as_string(value),
                           one.attribute("propertytype").value(), type == "object" || type == "file"});
            if (type == "class") all.back().members = properties_in(one.child("properties"), depth + 1);
        }
        return all;
    }

    [[nodiscard]] std::vector<VecXZ> points_in(std::string_view text) const {
        std::vector<VecXZ> points;
        for (std::string_view first; !(first = take_word(text, ", ")).empty();) {
            const std::optional<double> x = parse_number(first);
            const std::optional<double> y = parse_number(take_word(text, ", "));
            if (!x || !y || std::max(std::abs(*x), std::abs(*y)) > max_number)
                reject("point ", points.size() + 1, " is not two numbers within 1e12 of 0");
            points.push_back({*x, *y});
        }
        return points;
    }

    std::shared_ptr<const XmlFile> file_;
    pugi::xml_node element_;
};

}  // namespace

TiledNode::Pointer parse_tiled_xml(std::string text) {
    const auto file = std::make_shared<XmlFile>();
    file->text = std::move(text);
    const pugi::xml_parse_result parsed = file->document.load_buffer(file->text.data(), file->text.size());
    if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!parsed)
        refuse(ErrorCode::bad_data, file->line_at(parsed.offset), ": not valid XML: ", parsed.description());
    return std::make_shared<XmlNode>(file, file->document.document_element());
}

}  // namespace wend::io::detail
