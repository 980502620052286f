#pragma once

#include <wend/base/vec.hpp>

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <utility>
#include <vector>

namespace wend::cli {

/// A JSON value to print. It keeps the library's large header to one file.
class Json {
public:
    using Member = std::pair<std::string_view, Json>;

    /// Null.
    Json();
    Json(bool value);
    Json(int value);
    Json(std::size_t value);
    Json(double value);
    Json(std::string_view value);
    Json(const char* value) : Json(std::string_view(value)) {}
    Json(const std::string& value) : Json(std::string_view(value)) {}
    /// As `[x, y, z]`.
    Json(Vec3 point);
    Json(const Json& other);
    Json& operator=(const Json& other) = delete;
    ~Json();

    /// Members keep their order.
    static Json object(std::initializer_list<Member> members);
    static Json array(const std::vector<Json>& items);
    template <class Items>
    static Json array_of(const Items& items) {
        return array(std::vector<Json>(items.begin(), items.end()));
    }

    void set(std::string_view key, const Json& value);
    /// On one line. Every double reads back exactly.
    [[nodiscard]] std::string text() const;
    /// That line, on standard output.
    void print() const;

private:
    std::unique_ptr<nlohmann::ordered_json> value_;
};

}  // namespace wend::cli
