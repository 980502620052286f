#include "io/roads/line_tags.hpp"

#include <algorithm>
#include <array>

#include "io/source_text.hpp"
#include "io/typed_text.hpp"

namespace wend::io::detail {
namespace {

/// As JSON, pandas and Python write a missing value once it has become text.
bool spells_null(std::string_view value) {
    return value == "null" || value == "NULL" || value == "nan" || value == "NaN" || value == "None";
}

/// Removes `mark` and the spaces before it, if it comes next.
bool take_mark(std::string_view& text, std::string_view mark) {
    text = trim(text);
    if (!text.starts_with(mark)) return false;
    text.remove_prefix(mark.size());
    return true;
}

std::optional<std::string> take_hstore_text(std::string_view& text) {
    if (take_mark(text, "NULL")) return "";
    if (!take_mark(text, "\"")) return std::nullopt;
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '"') {
            text.remove_prefix(i + 1);
            return plain;
        }
        if (text[i] == '\\' && i + 1 < text.size()) ++i;
        plain += text[i];
    }
    return std::nullopt;
}

}  // namespace

LineTags::LineTags(const JsonValue& properties) {
    if (properties.is_list()) return;  // As PHP and Lua write an empty object.
    add_members(properties);
    for (const std::string_view key : properties.keys()) {
        const std::string name = lower_case(key);
        if (name == "tags" || name == "other_tags" || name == "all_tags") unpack(properties[key]);
    }
}

void LineTags::add(std::string_view key, std::string_view value) {
    value = trim(value);
    tags_.push_back({lower_case(trim(key)), std::string(spells_null(value) ? "" : value)});
}

void LineTags::add_members(const JsonValue& object) {
    for (const std::string_view key : object.keys()) add(key, object[key].spelling());
}

/// An object; or as text, JSON or PostgreSQL's hstore, which ogr2ogr writes. Anything else is a plain tag.
void LineTags::unpack(const JsonValue& packed) {
    const std::string text = packed.spelling();
    if (!packed.is_text()) {
        if (text.starts_with('{')) add_members(packed);
    } else if (text.starts_with('{')) {
        const auto unpacked =
            guarded({}, [&] { add_members(JsonDocument(text, RepeatedKeys::last_wins).root()); });
        if (!unpacked) damaged_ = packed.place();
    } else if (text.starts_with('"') && text.find("=>") != std::string::npos && !unpack_hstore(text)) {
        damaged_ = packed.place();
    }
}

bool LineTags::unpack_hstore(std::string_view text) {
    for (bool more = true; more; more = take_mark(text, ",")) {
        const std::optional<std::string> key = take_hstore_text(text);
        if (!key || !take_mark(text, "=>")) return false;
        const std::optional<std::string> value = take_hstore_text(text);
        if (!value) return false;
        add(*key, *value);
    }
    return text.empty();
}

std::string_view LineTags::operator[](std::string_view key) const {
    for (const LineTag& tag : tags_) {
        if (tag.key == key && !tag.value.empty()) return tag.value;
    }
    return {};
}

bool LineTags::affirms(std::string_view key) const {
    constexpr std::array<std::string_view, 7> denials{"", "no", "n", "false", "f", "0", "none"};
    return std::ranges::find(denials, lower_case((*this)[key])) == denials.end();
}

std::vector<std::string_view> tag_items(std::string_view value) {
    std::string_view separators = ";";
    if (value.starts_with('[') && value.ends_with(']')) {
        separators = "[],;'\"";
    } else if (value.starts_with('(') && value.ends_with(')') && value.find(':') != std::string_view::npos) {
        value.remove_prefix(value.find(':') + 1);
        separators = ",;)";
    }
    std::vector<std::string_view> items;
    for (std::string_view item; !(item = take_word(value, separators)).empty();) {
        if (!trim(item).empty() && !spells_null(trim(item))) items.push_back(trim(item));
    }
    return items;
}

}  // namespace wend::io::detail
