#include "cli/json.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace wend::cli {

using Value = nlohmann::ordered_json;

Json::Json() : value_(std::make_unique<Value>()) {}
Json::Json(bool value) : value_(std::make_unique<Value>(value)) {}
Json::Json(int value) : value_(std::make_unique<Value>(value)) {}
Json::Json(std::size_t value) : value_(std::make_unique<Value>(value)) {}
Json::Json(double value) : value_(std::make_unique<Value>(value)) {}
Json::Json(std::string_view value) : value_(std::make_unique<Value>(value)) {}
Json::Json(Vec3 point) : value_(std::make_unique<Value>(Value::array({point.x, point.y, point.z}))) {}
Json::Json(const Json& other) : value_(std::make_unique<Value>(*other.value_)) {}
Json::~Json() = default;

Json Json::object(std::initializer_list<Member> members) {
    Json made;
    *made.value_ = Value::object();
    for (const auto& [key, value] : members) made.set(key, value);
    return made;
}

Json Json::array(const std::vector<Json>& items) {
    Json made;
    *made.value_ = Value::array();
    for (const Json& item : items) made.value_->push_back(*item.value_);
    return made;
}

void Json::set(std::string_view key, const Json& value) { (*value_)[std::string(key)] = *value.value_; }

// Names from a level may be in any encoding, and JSON must be UTF-8. Escaping all but ASCII keeps DEL, C1
// and the marks that reorder text from a terminal.
std::string Json::text() const { return value_->dump(-1, ' ', true, Value::error_handler_t::replace); }

void Json::print() const { fmt::print("{}\n", text()); }

}  // namespace wend::cli
