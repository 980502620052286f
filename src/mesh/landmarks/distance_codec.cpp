#include "mesh/landmarks/distance_codec.hpp"

#include "base/simd.hpp"

namespace wend::detail {
namespace {

using Steps = std::array<std::uint16_t, landmark_count>;

/// For each byte, its bits, each as a number of its own.
alignas(Int4) constexpr auto spread_bits = [] {
    std::array<std::array<std::uint16_t, 8>, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
        for (unsigned bit = 0; bit < 8; ++bit) table[byte][bit] = byte >> bit & 1U;
    }
    return table;
}();

/// Takes eight distances by their steps. Each lane holds two, and neither carries into the other.
Int4 after_steps(Int4 distances, Int4 steps) {
    constexpr std::int32_t lowest_bits = 0x0001'0001;
    const Int4 distance_bits = splat(lowest_bits * (distance_limit - 1));
    const Int4 odd = steps & splat(lowest_bits);
    const Int4 negative = shift_left<std::countr_zero(std::uint32_t{distance_limit})>(odd) - odd;
    return (distances + ((shift_right<1>(steps) & distance_bits) ^ negative)) & distance_bits;
}

/// `PlaneSize` is the bytes in a plane, one for each eight landmarks.
template <std::size_t PlaneSize>
bool decode_planes(std::span<const std::byte> coded, std::span<Distances> distances) {
    std::size_t at = (distances.size() + 1) / 2;
    if (coded.size() < at) return false;
    std::array<Int4, landmark_count / 8> now{};
    for (std::size_t vertex = 0; vertex < distances.size(); ++vertex) {
        const std::size_t width = std::to_integer<unsigned>(coded[vertex / 2]) >> (vertex % 2 * 4) & 15U;
        const std::size_t end = at + width * PlaneSize;
        if (end > coded.size()) return false;
        std::array<Int4, PlaneSize> steps{};
        for (; at < end; at += PlaneSize) {
            for (std::size_t i = 0; i < PlaneSize; ++i) {
                const auto& bits = spread_bits[std::to_integer<std::size_t>(coded[at + i])];
                steps[i] = steps[i] + steps[i] + std::bit_cast<Int4>(bits);
            }
        }
        for (std::size_t i = 0; i < PlaneSize; ++i) now[i] = after_steps(now[i], steps[i]);
        for (std::size_t i = 0; i < now.size(); ++i)
            std::memcpy(&distances[vertex][8 * i], &now[i], sizeof(Int4));
    }
    return at == coded.size();
}

/// From one vertex to the next, spelling 0, -1, 1, -2 as 0, 1, 2, 3.
Steps steps_between(const Distances& before, const Distances& now, int shift) {
    Steps steps;
    for (std::size_t i = 0; i < landmark_count; ++i) {
        const int step = (now[i] >> shift) - (before[i] >> shift);
        steps[i] = static_cast<std::uint16_t>(step < 0 ? -2 * step - 1 : 2 * step);
    }
    return steps;
}

unsigned width_of(const Steps& steps) {
    std::uint16_t all = 0;
    for (const std::uint16_t step : steps) all |= step;
    return std::bit_width(all);
}

/// Calls `visit` with the steps to each vertex.
template <class Visit>
void for_each_step(std::span<const Distances> distances, int shift, Visit visit) {
    Distances before{};
    for (const Distances& now : distances) visit(steps_between(std::exchange(before, now), now, shift));
}

}  // namespace

std::size_t coded_size(std::span<const Distances> distances, std::uint32_t landmarks, int shift) {
    std::size_t planes = 0;
    for_each_step(distances, shift, [&](const Steps& steps) { planes += width_of(steps); });
    return (distances.size() + 1) / 2 + planes * (landmarks / 8);
}

void encode_distances(std::span<const Distances> distances, std::uint32_t landmarks, ByteWriter out) {
    unsigned widths = 0;
    std::size_t count = 0;
    for_each_step(distances, 0, [&](const Steps& steps) {
        widths |= width_of(steps) << (count % 2 * 4);
        ++count;
        if (count % 2 == 0 || count == distances.size())
            out.u8(static_cast<std::uint8_t>(std::exchange(widths, 0)));
    });
    for_each_step(distances, 0, [&](const Steps& steps) {
        for (unsigned bit = width_of(steps); bit-- > 0;) {
            unsigned plane = 0;
            for (std::size_t i = 0; i < landmark_count; ++i) plane |= (steps[i] >> bit & 1U) << i;
            for (std::uint32_t first = 0; first < landmarks; first += 8)
                out.u8(static_cast<std::uint8_t>(plane >> first));
        }
    });
}

bool decode_distances(std::span<const std::byte> coded, std::uint32_t landmarks,
                      std::span<Distances> distances) {
    return landmarks == landmark_count ? decode_planes<2>(coded, distances)
                                       : decode_planes<1>(coded, distances);
}

}  // namespace wend::detail
