// A feature's properties as OpenStreetMap's tags, wherever the exporter put them.
#pragma once

#include "io/json_value.hpp"

namespace wend::io::detail {

struct LineTag {
    std::string key;    ///< In lower case.
    std::string value;  ///< Trimmed, and as JSON spells it if it is not text. Empty for a null.
};

class LineTags {
public:
    LineTags() = default;
    explicit LineTags(const JsonValue& properties);

    /// The feature's own, and then those packed in `tags`, `other_tags` or `all_tags`.
    [[nodiscard]] std::span<const LineTag> all() const { return tags_; }
    /// The first value that a key in lower case has; empty if there is none.
    [[nodiscard]] std::string_view operator[](std::string_view key) const;
    /// Whether it has a value, and that is not a way of saying no.
    [[nodiscard]] bool affirms(std::string_view key) const;
    /// The place of packed tags that are cut short or damaged; empty if there are none such.
    [[nodiscard]] const std::string& damaged() const { return damaged_; }

private:
    void add(std::string_view key, std::string_view value);
    void add_members(const JsonValue& object);
    void unpack(const JsonValue& packed);
    bool unpack_hstore(std::string_view text);

    std::vector<LineTag> tags_;
    std::string damaged_;
};

/// The items of `a;b`, of a list as JSON or Python writes it, or of OGR's `(2:a,b)`. Any other value is one.
std::vector<std::string_view> tag_items(std::string_view value);

}  // namespace wend::io::detail
