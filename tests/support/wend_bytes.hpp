// Edits `.wend` files by docs/wend-format.md, and so holds that page to the code.
#pragma once

#include <algorithm>

#include "base/bytes.hpp"
#include "base/hash.hpp"

namespace wend::testing::wend_bytes {

using File = std::pmr::vector<std::byte>;

inline constexpr std::size_t table_start = 16;
inline constexpr std::size_t entry_size = 24;
inline constexpr std::size_t index_entry_size = 20;
inline constexpr std::size_t index_section = 1;
inline constexpr std::size_t atlas_section = 2;
inline constexpr std::size_t tiles_section = 3;
inline constexpr std::size_t landmarks_section = 4;
inline constexpr std::size_t distances_section = 5;

/// As much of the range as the file holds.
inline std::span<const std::byte> range(const File& file, std::uint64_t at, std::uint64_t size) {
    const auto rest = std::span(file).subspan(std::min<std::uint64_t>(at, file.size()));
    return rest.first(std::min<std::uint64_t>(size, rest.size()));
}

inline std::uint64_t read(const File& file, std::size_t at, std::size_t size) {
    return detail::little_endian(range(file, at, size));
}

inline void write(File& file, std::size_t at, std::uint64_t value, std::size_t size = 8) {
    for (std::size_t i = 0; i < range(file, at, size).size(); ++i)
        file[at + i] = static_cast<std::byte>(value >> (8 * i));
}

inline std::uint64_t checksum(const File& file, std::size_t at, std::size_t size) {
    return detail::hash_bytes(range(file, at, size));
}

inline std::size_t section_count(const File& file) { return std::min<std::size_t>(read(file, 12, 4), 256); }

inline std::size_t table_end(const File& file) { return table_start + entry_size * section_count(file); }

inline std::size_t section_size(const File& file, std::size_t section) {
    return read(file, table_start + section * entry_size + 8, 8);
}

inline std::size_t section_start(const File& file, std::size_t section) {
    std::size_t at = table_end(file) + 8;
    for (std::size_t i = 0; i < section; ++i) at += section_size(file, i);
    return at;
}

inline std::span<const std::byte> section_bytes(const File& file, std::size_t section) {
    return range(file, section_start(file, section), section_size(file, section));
}

/// Makes the checksums of the header, the sections and the tiles' records right again, whatever the bytes.
inline void reseal(File& file) {
    std::size_t record = section_start(file, tiles_section);
    const std::size_t index = section_start(file, index_section);
    for (std::size_t at = 0; at < section_bytes(file, index_section).size(); at += index_entry_size) {
        const std::size_t size = read(file, index + at + 8, 4);
        write(file, index + at + 12, checksum(file, record, size));
        record += size;
    }
    for (std::size_t section = 0; section < section_count(file); ++section) {
        if (section == tiles_section || section == distances_section) continue;
        write(file, table_start + section * entry_size + 16,
              detail::hash_bytes(section_bytes(file, section)));
    }
    write(file, table_end(file), checksum(file, 0, table_end(file)));
}

}  // namespace wend::testing::wend_bytes
