#include "io/source_text.hpp"

#include <utf8.h>
#include <wend/io/files.hpp>

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include "io/refusal.hpp"

namespace wend::io::detail {
namespace {

constexpr std::size_t longest_shown = 60;
constexpr std::size_t names_shown = 8;

std::string from_utf16(std::string_view bytes, bool big_endian) {
    if (bytes.size() % 2 != 0) refuse(ErrorCode::bad_data, "its UTF-16 text ends in half a character");
    std::u16string units(bytes.size() / 2, 0);
    const std::size_t high = big_endian ? 0 : 1;
    for (std::size_t i = 0; i < units.size(); ++i) {
        units[i] = static_cast<char16_t>(static_cast<std::uint8_t>(bytes[2 * i + high]) << 8U |
                                         static_cast<std::uint8_t>(bytes[2 * i + 1 - high]));
    }
    return utf8::utf16to8(units);
}

/// Levenshtein's distance.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 0; i < to.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i] ? 0 : 1);
            diagonal = row[i + 1];
            row[i + 1] = std::min({replaced, row[i] + 1, diagonal + 1});
        }
    }
    return row.back();
}

/// Lower is more alike. Case is ignored, and a candidate that contains the name comes first.
std::size_t unlikeness(std::string_view name, std::string_view candidate) {
    const std::string wanted = lower_case(name.substr(0, longest_shown));
    const std::string offered = lower_case(candidate.substr(0, longest_shown));
    return edit_distance(wanted, offered) + (offered.find(wanted) == std::string::npos ? longest_shown : 0);
}

}  // namespace

std::string read_source(const std::filesystem::path& file) {
    std::string bytes = require(read_file(file));
    if (bytes.empty()) refuse(ErrorCode::bad_data, file.string(), ": the file is empty");
    if (bytes.starts_with("version https://git-lfs")) {
        refuse(ErrorCode::bad_data, file.string(), ": this is a Git LFS pointer; run `git lfs pull`");
    }
    return bytes;
}

std::string as_utf8(std::string bytes) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    const bool big_endian = bytes.starts_with("\xFE\xFF");
    if (big_endian || bytes.starts_with("\xFF\xFE")) {
        bytes = from_utf16(bytes, big_endian);
    } else if (bytes.size() >= 4 && (bytes[0] == 0) != (bytes[1] == 0) && bytes[bytes[0] == 0 ? 2 : 3] == 0) {
        refuse(ErrorCode::bad_data, "it seems to be UTF-16 with no byte order mark; save it as UTF-8");
    }
    std::size_t start = 0;
    while (std::string_view(bytes).substr(start).starts_with(mark)) start += mark.size();
    bytes.erase(0, start);
    if (bytes.ends_with('\x1A')) bytes.pop_back();  // Windows' copy ends the files that it joins with this.
    return bytes;
}

bool is_remote(std::string_view reference) {
    std::string name = lower_case(reference);
    std::ranges::replace(name, '\\', '/');
    // The second is Windows' own prefix, which can lead to a share too.
    constexpr auto starts =
        std::to_array<std::string_view>({"//", "/?\?/", "http:", "https:", "ftp:", "file:"});
    return name.find("://") != std::string::npos ||
           std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
}

std::filesystem::path path_beside(const std::filesystem::path& file, std::string_view relative) {
    std::u8string name(relative.begin(), relative.end());
    std::ranges::replace(name, u8'\\', u8'/');
    if (is_remote(relative))
        refuse(ErrorCode::unsupported, in_quotes(relative), " is not a local file, and nothing is fetched");
    if (name.find(u8'\0') != std::u8string::npos)
        refuse(ErrorCode::bad_data, in_quotes(relative), " has a zero byte, which no file's name can");
    return file.parent_path() / name;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::string in_quotes(std::string_view text) {
    std::size_t size = std::min(text.size(), longest_shown);
    const auto continues_character = [](char byte) { return (static_cast<std::uint8_t>(byte) >> 6U) == 2; };
    while (size > 0 && size < text.size() && continues_character(text[size])) --size;
    std::string shown = "\"";
    for (const char letter : text.substr(0, size))
        shown += static_cast<std::uint8_t>(letter) < ' ' ? '?' : letter;
    return shown + (size < text.size() ? "...\"" : "\"");
}

std::string nearest_names(std::string_view name, std::span<const std::string_view> candidates) {
    std::vector<std::pair<std::size_t, std::string_view>> ranked;
    ranked.reserve(candidates.size());
    for (const std::string_view candidate : candidates)
        ranked.emplace_back(unlikeness(name, candidate), candidate);
    std::ranges::sort(ranked);
    std::string list;
    for (std::size_t i = 0; i < std::min(ranked.size(), names_shown); ++i)
        list.append(i == 0 ? "" : ", ").append(in_quotes(ranked[i].second));
    if (ranked.size() > names_shown)
        list.append(" and ").append(std::to_string(ranked.size() - names_shown)).append(" more");
    return list;
}

}  // namespace wend::io::detail
