// Checked access to JSON. Every refusal names the value, as in `nodes[3].scale`.
#pragma once

#include <initializer_list>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/refusal.hpp"

namespace wend::io::detail {

/// A value in a `JsonDocument`, or the absence of one. Asking it for the wrong type refuses.
class JsonValue {
public:
    JsonValue(const nlohmann::json* value, std::string place) : value_(value), place_(std::move(place)) {}

    /// False when it is absent or null.
    explicit operator bool() const { return value_ != nullptr; }
    [[nodiscard]] const std::string& place() const { return place_; }

    /// A member of an object. What is absent has only absent members, and no keys or items.
    [[nodiscard]] JsonValue operator[](std::string_view key) const;
    [[nodiscard]] std::vector<std::string_view> keys() const;
    /// Refuses an object with any other key, or with a null, which is how JavaScript writes NaN.
    void allow_only(std::initializer_list<std::string_view> known) const;

    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] JsonValue item(std::size_t index) const;
    [[nodiscard]] std::vector<JsonValue> items() const;
    /// This value as an index into `list`.
    [[nodiscard]] std::size_t index_in(const JsonValue& list) const;
    /// The item of `list` that this value is the index of.
    [[nodiscard]] JsonValue item_of(const JsonValue& list) const { return list.item(index_in(list)); }

    [[nodiscard]] bool is_list() const;
    [[nodiscard]] bool is_object() const;
    [[nodiscard]] bool is_text() const;
    /// Text as it is, and any other value as JSON spells it.
    [[nodiscard]] std::string spelling() const;
    [[nodiscard]] std::string_view text() const;
    [[nodiscard]] std::string_view text_or(std::string_view absent) const { return *this ? text() : absent; }
    [[nodiscard]] double number() const;
    [[nodiscard]] double number_or(double absent) const { return *this ? number() : absent; }
    /// A whole number from 0 to 2^32 - 1, so that the product of two cannot overflow.
    [[nodiscard]] std::uint64_t whole() const;
    [[nodiscard]] std::uint64_t whole_or(std::uint64_t absent) const { return *this ? whole() : absent; }
    /// A list of such numbers.
    [[nodiscard]] std::vector<std::uint32_t> wholes() const;
    /// False when absent.
    [[nodiscard]] bool flag() const;
    /// An array of exactly `count` numbers.
    [[nodiscard]] std::vector<double> numbers(std::size_t count) const;
    [[nodiscard]] Vec3 point() const;

    /// Refuses the value as malformed. The parts follow its place.
    template <class... Parts>
    [[noreturn]] void reject(const Parts&... parts) const {
        refuse(ErrorCode::bad_data, place_.empty() ? "the top level" : place_.c_str(), " ", parts...);
    }

private:
    [[noreturn]] void reject_type(std::string_view wanted) const;

    const nlohmann::json* value_;
    std::string place_;
};

enum class RepeatedKeys : std::uint8_t { refused, last_wins };

/// Parsed JSON, in which comments are allowed.
class JsonDocument {
public:
    static constexpr std::size_t max_depth = 256;

    JsonDocument(std::string_view text, RepeatedKeys repeats);

    [[nodiscard]] JsonValue root() const { return {root_.get(), ""}; }

private:
    std::shared_ptr<const nlohmann::json> root_;
};

}  // namespace wend::io::detail
