#include "io/grids/ldtk/ldtk_words.hpp"

#include <array>
#include <vector>

#include "io/grids/marks.hpp"
#include "io/source_text.hpp"

namespace wend::io::detail {
namespace {

constexpr std::array<std::pair<Meaning, std::string_view>, 8> vocabulary{{
    {Meaning::wall, " wall block barrier "},
    {Meaning::barrier,
     " water sea ocean lake river lava pit hole chasm void cliff mountain rock tree fence building "},
    {Meaning::surface, " grass dirt sand mud snow ice stone swamp road path carpet "},
    {Meaning::ground, " ground land "},
    {Meaning::way, " ladder stair door doorway empty air open spawn "},
    {Meaning::floor, " floor walkable passable "},
    {Meaning::bridge, " bridge "},
    {Meaning::cost, " cost weight "},
}};

bool is_listed(const std::string& word, std::string_view words) {
    return words.find(" " + word + " ") != std::string_view::npos;
}

Meaning meaning_of_word(const std::string& word) {
    const std::string singular = word.ends_with('s') ? word.substr(0, word.size() - 1) : word;
    if (means_solid(word) || means_solid(singular)) return Meaning::wall;
    for (const auto& [meaning, words] : vocabulary) {
        if (is_listed(word, words) || is_listed(singular, words)) return meaning;
    }
    return Meaning::unknown;
}

/// As in `not_walkable`. What a `non_solid` thing is, is known; what `no_water` is, is not.
Meaning negated(Meaning meaning) {
    if (meaning == Meaning::floor) return Meaning::wall;
    return meaning == Meaning::wall ? Meaning::way : Meaning::unknown;
}

/// One for each word, except those that only say what holds it.
std::vector<Meaning> meanings_in(std::string_view identifier) {
    const auto is_lower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    const auto is_upper = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    std::vector<Meaning> meanings;
    bool denied = false;
    for (std::size_t start = 0, end = 0; start < identifier.size(); start = std::max(end, start + 1)) {
        for (end = start; end < identifier.size() && is_upper(identifier[end]);) ++end;
        while (end < identifier.size() && is_lower(identifier[end])) ++end;
        if (end == start) continue;
        const std::string word = lower_case(identifier.substr(start, end - start));
        if (is_listed(word, " layer int grid intgrid map tile tiles ")) continue;
        meanings.push_back(denied ? negated(meaning_of_word(word)) : meaning_of_word(word));
        denied = is_listed(word, " no not non ");
    }
    return meanings;
}

}  // namespace

Meaning meaning_of(std::string_view value) {
    std::vector<Meaning> meanings = meanings_in(value);
    std::erase(meanings, Meaning::unknown);
    return meanings.empty() ? Meaning::unknown : meanings.back();
}

Meaning kind_of(std::string_view name) {
    const std::vector<Meaning> meanings = meanings_in(name);
    return meanings.empty() ? Meaning::unknown : meanings.back();
}

}  // namespace wend::io::detail
