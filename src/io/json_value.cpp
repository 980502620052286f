#include "io/json_value.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "io/source_text.hpp"

namespace wend::io::detail {
namespace {

using Json = nlohmann::json;

/// Refuses bad syntax, deep nesting and repeated keys before a tree is built.
class Screen final : public nlohmann::json_sax<Json> {
public:
    Screen(std::string_view text, RepeatedKeys repeats) : text_(text), repeats_(repeats) {}

    bool null() override { return true; }
    bool boolean(bool /*value*/) override { return true; }
    bool number_integer(number_integer_t /*value*/) override { return true; }
    bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
    bool string(string_t& /*value*/) override { return true; }
    bool binary(binary_t& /*value*/) override { return true; }
    bool start_object(std::size_t /*size*/) override { return enter(); }
    bool start_array(std::size_t /*size*/) override { return enter(); }
    bool end_object() override { return leave(); }
    bool end_array() override { return leave(); }

    bool key(string_t& name) override {
        if (repeats_ == RepeatedKeys::refused && !open_.back().insert(name).second)
            refuse(ErrorCode::bad_data, "the key ", in_quotes(name), " appears twice in one object");
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const Json::exception& error) override {
        std::string_view cause = error.what();
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
        const std::string_view before = text_.substr(0, position == 0 ? 0 : position - 1);
        const std::size_t column = before.size() - (before.rfind('\n') + 1) + 1;
        refuse(ErrorCode::bad_data, "line ", std::ranges::count(before, '\n') + 1, ", column ", column,
               ": not valid JSON: ", cause);
    }

private:
    bool enter() {
        if (open_.size() == JsonDocument::max_depth)
            refuse(ErrorCode::over_limit, "its JSON is nested more than ", JsonDocument::max_depth, " deep");
        open_.emplace_back();
        return true;
    }

    bool leave() {
        open_.pop_back();
        return true;
    }

    std::string_view text_;
    RepeatedKeys repeats_;
    std::vector<std::set<std::string>> open_;  ///< The keys so far of each unclosed object or array.
};

const Json* unless_null(const Json& value) { return value.is_null() ? nullptr : &value; }

}  // namespace

JsonDocument::JsonDocument(std::string_view text, RepeatedKeys repeats) {
    Screen screen(text, repeats);
    Json::sax_parse(text, &screen, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
    root_ = std::make_shared<const Json>(
        Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true));
}

void JsonValue::reject_type(std::string_view wanted) const {
    if (value_ == nullptr) reject("is missing; it must be ", wanted);
    if (value_->is_string())
        reject("must be ", wanted, ", not the text ", in_quotes(value_->get_ref<const std::string&>()));
    if (value_->is_array()) reject("must be ", wanted, ", not a list of ", value_->size());
    reject("must be ", wanted, ", not ", value_->is_object() ? "an object" : value_->dump());
}

JsonValue JsonValue::operator[](std::string_view key) const {
    std::string place = place_;
    place.append(place.empty() ? "" : ".").append(key);
    if (value_ == nullptr) return {nullptr, std::move(place)};
    if (!value_->is_object()) reject_type("an object");
    const auto member = value_->find(std::string(key));
    return {member == value_->end() ? nullptr : unless_null(*member), std::move(place)};
}

std::vector<std::string_view> JsonValue::keys() const {
    std::vector<std::string_view> names;
    if (value_ == nullptr) return names;
    if (!value_->is_object()) reject_type("an object");
    for (const auto& member : value_->get_ref<const Json::object_t&>()) names.emplace_back(member.first);
    return names;
}

void JsonValue::allow_only(std::initializer_list<std::string_view> known) const {
    for (const std::string_view key : keys()) {
        if (std::ranges::find(known, key) == known.end())
            reject("has the unknown key ", in_quotes(key), "; it may have ", nearest_names(key, known));
        if (!(*this)[key]) (*this)[key].reject("is null; give it a value or leave it out");
    }
}

std::size_t JsonValue::size() const {
    if (value_ == nullptr) return 0;
    if (!value_->is_array()) reject_type("a list");
    return value_->size();
}

JsonValue JsonValue::item(std::size_t index) const {
    std::string place = place_;
    place.append("[").append(std::to_string(index)).append("]");
    return {index < size() ? unless_null((*value_)[index]) : nullptr, std::move(place)};
}

std::vector<JsonValue> JsonValue::items() const {
    std::vector<JsonValue> all;
    all.reserve(size());
    for (std::size_t i = 0; i < size(); ++i) all.push_back(item(i));
    return all;
}

std::size_t JsonValue::index_in(const JsonValue& list) const {
    const std::uint64_t index = whole();
    if (index >= list.size()) reject("is ", index, ", but there are ", list.size(), " ", list.place());
    return index;
}

bool JsonValue::is_list() const { return value_ != nullptr && value_->is_array(); }

bool JsonValue::is_object() const { return value_ != nullptr && value_->is_object(); }

std::string JsonValue::spelling() const {
    if (value_ == nullptr) return "null";
    return is_text() ? std::string(text()) : value_->dump();
}

bool JsonValue::is_text() const { return value_ != nullptr && value_->is_string(); }

std::string_view JsonValue::text() const {
    if (!is_text()) reject_type("text");
    return value_->get_ref<const std::string&>();
}

double JsonValue::number() const {
    if (value_ == nullptr || !value_->is_number()) reject_type("a number");
    return value_->get<double>();
}

std::uint64_t JsonValue::whole() const {
    const double value = value_ != nullptr && value_->is_number() ? number() : -1;
    if (value < 0 || value > UINT32_MAX || value != std::floor(value))
        reject_type("a whole number from 0 to 4,294,967,295");
    return static_cast<std::uint64_t>(value);
}

std::vector<std::uint32_t> JsonValue::wholes() const {
    std::vector<std::uint32_t> all(size());
    for (std::size_t i = 0; i < all.size(); ++i) {
        const Json& value = (*value_)[i];
        const bool plain = value.is_number_unsigned() && value.get<std::uint64_t>() <= UINT32_MAX;
        all[i] = static_cast<std::uint32_t>(plain ? value.get<std::uint64_t>() : item(i).whole());
    }
    return all;
}

bool JsonValue::flag() const {
    if (value_ != nullptr && !value_->is_boolean()) reject_type("true or false");
    return value_ != nullptr && value_->get<bool>();
}

std::vector<double> JsonValue::numbers(std::size_t count) const {
    if (value_ == nullptr || !value_->is_array() || value_->size() != count)
        reject_type(std::string("a list of ").append(std::to_string(count)).append(" numbers"));
    std::vector<double> all(count);
    for (std::size_t i = 0; i < count; ++i) all[i] = item(i).number();
    return all;
}

Vec3 JsonValue::point() const {
    const std::vector<double> xyz = numbers(3);
    return {xyz[0], xyz[1], xyz[2]};
}

}  // namespace wend::io::detail
