// Heightmaps with no header. What the caller does not state is taken from the extension and the size, and
// then held against the samples, since terrain that is read in the wrong way is noise.
#include <algorithm>
#include <bit>
#include <bitset>
#include <cmath>

#include "io/levels/height_samples.hpp"

namespace wend::io::detail {
namespace {

/// Fewer samples than this show nothing plainly.
constexpr std::size_t fewest_judged = 64;
/// How many times better the other reading must be for this one to be plainly wrong.
constexpr std::uint64_t plain_ratio = 4;

struct RawSamples {
    std::string_view bytes;
    std::size_t width = 2;  ///< Bytes a sample.
    ByteOrder order = ByteOrder::little;

    [[nodiscard]] std::size_t size() const { return bytes.size() / width; }

    std::uint32_t operator[](std::size_t index) const {
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < width; ++i) {
            const std::size_t byte = order == ByteOrder::big ? i : width - 1 - i;
            bits = bits << 8U | static_cast<std::uint8_t>(bytes[index * width + byte]);
        }
        return bits;
    }

    [[nodiscard]] RawSamples swapped() const {
        return {bytes, width, order == ByteOrder::big ? ByteOrder::little : ByteOrder::big};
    }
};

std::uint64_t step_between(std::uint32_t one, std::uint32_t other) {
    return one > other ? one - other : other - one;
}

/// The sum of the differences between bytes that are `apart`.
std::uint64_t byte_roughness(std::string_view bytes, std::size_t apart) {
    std::uint64_t sum = 0;
    for (std::size_t i = 4; i < bytes.size(); ++i)
        sum += step_between(static_cast<std::uint8_t>(bytes[i]), static_cast<std::uint8_t>(bytes[i - apart]));
    return sum;
}

/// As when 8 bits have been stretched to 16, and perhaps touched up since.
bool has_doubled_bytes(std::string_view bytes) {
    std::array<std::uint64_t, 2> steps{};  // Between samples, and within them.
    for (std::size_t i = 1; i < bytes.size(); ++i)
        steps[i % 2] +=
            step_between(static_cast<std::uint8_t>(bytes[i]), static_cast<std::uint8_t>(bytes[i - 1]));
    return 2 * steps[1] <= steps[0];
}

/// A byte of an 8-bit map is most like the next, and one of a wider sample like its place in the next sample.
bool is_plainly_narrow(std::string_view bytes) {
    return bytes.size() >= 4 * fewest_judged && !has_doubled_bytes(bytes) &&
           5 * byte_roughness(bytes, 1) < 4 * byte_roughness(bytes, 2);
}

bool is_plainly_wide(std::string_view bytes) {
    return bytes.size() >= fewest_judged &&
           4 * byte_roughness(bytes, 1) > 5 * std::min(byte_roughness(bytes, 2), byte_roughness(bytes, 4));
}

std::size_t whole_root(std::size_t count) {
    const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(count)));
    return side * side == count ? side : 0;
}

/// A `.raw` has 16 bits, unless its size fits 8 alone.
std::size_t width_by_size(std::string_view file, std::size_t columns) {
    const auto fits = [&](std::size_t width) {
        const std::size_t count = file.size() / width;
        return file.size() % width == 0 && (columns == 0 ? whole_root(count) != 0 : count % columns == 0);
    };
    // Terraces in 8 bits look like 16 that were stretched from 8, but their size is then a square of
    // `columns`.
    const bool square_of_bytes = file.size() == columns * columns && file.size() >= 4 * fewest_judged &&
                                 has_doubled_bytes(file) && byte_roughness(file, 1) > 0;
    if (fits(2) && (square_of_bytes || is_plainly_narrow(file)))
        refuse(ErrorCode::bad_data,
               "its samples seem to have 8 bits, not 16; give --bits 8, or --bits 16 to insist");
    if (fits(2) || !fits(1)) return 2;
    if (!is_plainly_wide(file)) return 1;
    refuse(ErrorCode::bad_data,
           "its size fits 8-bit samples, but they seem to be wider; give --bits and --columns, "
           "or check that the file is whole");
}

std::size_t sample_width(std::string_view file, Format format, const HeightmapOptions& options) {
    if (options.bits == 8 || options.bits == 16 || options.bits == 32)
        return static_cast<std::size_t>(options.bits) / 8;
    if (options.bits != 0)
        refuse(ErrorCode::bad_argument, "a sample has 8, 16 or 32 bits, not ", options.bits);
    if (format == Format::raw) return width_by_size(file, options.columns);
    if (format == Format::r8) return 1;
    return format == Format::r32 ? 4 : 2;
}

/// Only a step that changes both bytes tells the order. Flat terraces can favour either, so there must be
/// many heights too.
bool integers_are_swapped(const RawSamples& read, std::size_t columns) {
    constexpr std::uint64_t noisy_step = 8192;
    constexpr std::size_t fewest_heights = 16;
    const RawSamples other = read.swapped();
    std::array<std::uint64_t, 2> all{};
    std::array<std::uint64_t, 2> telling{};
    std::uint64_t telling_count = 0;
    std::bitset<1U << 16U> heights;
    for (std::size_t i = columns; i < read.size(); ++i) {
        heights[read[i]] = true;
        for (const std::size_t before : {i % columns == 0 ? i : i - 1, i - columns}) {
            const std::array steps{step_between(read[i], read[before]),
                                   step_between(other[i], other[before])};
            all = {all[0] + steps[0], all[1] + steps[1]};
            const std::uint32_t changed = read[i] ^ read[before];
            if (changed < 256 || changed % 256 == 0) continue;
            telling = {telling[0] + steps[0], telling[1] + steps[1]};
            ++telling_count;
        }
    }
    return heights.count() >= fewest_heights && all[0] > plain_ratio * all[1] &&
           telling[0] > plain_ratio * telling[1] && telling[0] > noisy_step * telling_count;
}

/// An even slope in the wrong order is a saw: less than noise, but kinked where the other order is straight.
bool slopes_are_swapped(const RawSamples& read, std::size_t columns) {
    constexpr std::uint64_t plainly_kinked = 16;
    constexpr std::size_t fewest_heights = 8;
    const RawSamples other = read.swapped();
    std::array<std::uint64_t, 2> kinks{};
    std::uint64_t steps = 0;
    std::uint64_t telling = 0;
    std::bitset<1U << 16U> heights;
    for (std::size_t i = 2 * columns; i < read.size(); ++i) {
        heights[read[i]] = true;
        for (const std::size_t apart : {i % columns < 2 ? 0 : std::size_t{1}, columns}) {
            kinks[0] += step_between(read[i] + read[i - 2 * apart], 2 * read[i - apart]);
            kinks[1] += step_between(other[i] + other[i - 2 * apart], 2 * other[i - apart]);
            const std::uint32_t changed = read[i] ^ read[i - apart];
            steps += changed != 0 ? 1 : 0;
            telling += changed >= 256 && changed % 256 != 0 ? 1 : 0;
        }
    }
    return heights.count() >= fewest_heights && 2 * telling > steps && kinks[0] > plainly_kinked * kinks[1];
}

/// Floats in the wrong order are mostly vast or next to nothing.
bool floats_are_swapped(const RawSamples& read) {
    const RawSamples other = read.swapped();
    const auto is_absurd = [](std::uint32_t bits) {
        const float size = std::abs(HeightSamples::or_hole(std::bit_cast<float>(bits)));
        return size > 1e12F || (size > 0 && size < 1e-20F);
    };
    std::uint64_t differing = 0;
    std::array<std::uint64_t, 2> absurd{};
    for (std::size_t i = 0; i < read.size(); ++i) {
        differing += read[i] != other[i] ? 1 : 0;
        absurd = {absurd[0] + (is_absurd(read[i]) ? 1 : 0), absurd[1] + (is_absurd(other[i]) ? 1 : 0)};
    }
    return absurd[0] > plain_ratio * absurd[1] && plain_ratio * absurd[0] > differing;
}

void check_byte_order(const RawSamples& read, std::size_t columns) {
    const bool swapped = read.width == 4 ? floats_are_swapped(read)
                                         : read.width == 2 && (integers_are_swapped(read, columns) ||
                                                               slopes_are_swapped(read, columns));
    if (!swapped) return;
    const std::string_view order = read.order == ByteOrder::little ? "big" : "little";
    refuse(ErrorCode::bad_data, "its samples are noise unless they are read as ", order,
           "-endian; give --byte-order ", order, R"( ("byte_order" in a scene or the options))");
}

std::size_t columns_of(const RawSamples& raw, std::size_t stated) {
    if (raw.bytes.size() % raw.width != 0) {
        refuse(ErrorCode::bad_data, "its ", raw.bytes.size(), " bytes are not a whole number of ",
               8 * raw.width, "-bit samples");
    }
    const std::size_t columns = stated != 0 ? stated : whole_root(raw.size());
    if (columns == 0) {
        refuse(ErrorCode::bad_data, "its ", raw.size(), " samples of ", 8 * raw.width,
               " bits do not make a square; give the number of columns, or check that the file is whole");
    }
    if (raw.size() % columns != 0)
        refuse(ErrorCode::bad_data, "its ", raw.size(), " samples are not whole rows of ", columns,
               " columns");
    return columns;
}

float raw_height(const RawSamples& raw, std::size_t index, bool is_signed) {
    if (raw.width == 4) return HeightSamples::or_hole(std::bit_cast<float>(raw[index]));
    if (is_signed) return HeightSamples::or_hole(static_cast<std::int16_t>(raw[index]));
    return static_cast<float>(raw[index]);
}

}  // namespace

HeightSamples decode_raw_heights(std::string_view file, Format format, const HeightmapOptions& options) {
    const bool is_hgt = format == Format::hgt;
    const RawSamples raw{file, sample_width(file, format, options),
                         options.byte_order.value_or(is_hgt ? ByteOrder::big : ByteOrder::little)};
    const std::size_t columns = columns_of(raw, options.columns);
    HeightSamples samples{.columns = columns, .rows = raw.size() / columns};
    HeightSamples::check_size(samples.columns, samples.rows);
    if (!options.byte_order) check_byte_order(raw, columns);
    samples.values.resize(raw.size());
    for (std::size_t i = 0; i < raw.size(); ++i) samples.values[i] = raw_height(raw, i, is_hgt);
    return samples;
}

}  // namespace wend::io::detail
