#include "io/grids/marks.hpp"

#include <algorithm>

#include "io/refusal.hpp"
#include "io/source_text.hpp"
#include "io/typed_text.hpp"

namespace wend::io::detail {
namespace {

/// So that `Is_Solid` is `solid`.
std::string mark_key(std::string_view name) {
    std::string key = lower_case(trim(name));
    std::erase_if(key, [](char letter) { return letter == '_' || letter == '-' || letter == ' '; });
    return key.starts_with("is") ? key.substr(2) : key;
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

std::optional<bool> mark_truth(std::string_view value) {
    const std::string word = lower_case(trim(value));
    if (is_among(word, {"true", "yes"})) return true;
    if (is_among(word, {"false", "no", "none"})) return false;
    const std::optional<double> number = parse_number(word);
    return number ? std::optional(*number != 0) : std::nullopt;
}

}  // namespace

bool means_solid(std::string_view name) {
    return is_among(mark_key(name),
                    {"collides", "collide", "collision", "collisions", "collidable", "collider", "solid",
                     "blocked", "blocking", "impassable", "unwalkable", "obstacle"});
}

void Marks::read(std::string_view name, std::string_view value, bool basic) {
    const std::string key = basic ? lower_case(trim(name)) : mark_key(name);
    if (basic && !is_among(key, {"collides", "walkable", "cost"})) return;
    Marks said;
    if (key == "cost") {
        said.cost = parse_number(trim(value));
        if (said.cost > UINT32_MAX) said.cost.reset();
    } else if (is_among(key, {"walkable", "passable"})) {
        said.walkable = mark_truth(value);
    } else if (means_solid(key)) {
        // Some engines look only for the name, and an enum may name the kind.
        said.collides = trim(value).empty() || means_solid(value) ? true : mark_truth(value);
    } else {
        return;
    }
    if (said == Marks{}) {
        said.fault = Error(ErrorCode::bad_data, "has the ", trim(name), " ", in_quotes(value),
                           ", which is not ", key == "cost" ? "a number up to 4294967295" : "true or false")
                         .message();
    }
    join(said);
}

void Marks::join(const Marks& other) { *this = other.solid() ? other.over(*this) : over(other); }

Marks Marks::over(const Marks& inherited) const {
    return {collides ? collides : inherited.collides, walkable ? walkable : inherited.walkable,
            cost ? cost : inherited.cost, fault.empty() ? inherited.fault : fault};
}

}  // namespace wend::io::detail
