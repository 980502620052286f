// A doorway is known by the underside of its lintel.
#include "bake/survey/doorways.hpp"

#include "bake/survey/probes.hpp"

namespace wend::detail {
namespace {

// In metres.
constexpr double lowest_door = 1.88;
constexpr double highest_door = 2.5;
constexpr double highest_ceiling = 4.5;

struct Lintel {
    Vec3 middle;  ///< Just under it.
    Vec3 along;   ///< A metre long, as are the next two.
    Vec3 through;
    Vec3 up;
    double width = 0;  ///< Metres, as is the next.
    double depth = 0;
};

/// If the facet is half of a narrow oblong that looks straight down.
std::optional<Lintel> as_lintel(const LevelTriangle& facet, double metres) {
    const Vec3 normal = facet.normal();
    if (normal.y >= 0 || -normal.y <= level_cosine * length(normal)) return std::nullopt;
    const Vec3 up{0, 1 / metres, 0};
    for (std::size_t i = 0; i < 3; ++i) {
        Vec3 along = facet.at[(i + 1) % 3] - facet.at[i];
        Vec3 through = facet.at[(i + 2) % 3] - facet.at[i];
        if (length(along) < length(through)) std::swap(along, through);
        const auto [width, depth] = std::pair(length(along) * metres, length(through) * metres);
        const bool square = std::abs(dot(along, through)) < 0.05 * length(along) * length(through);
        if (!square || width < 0.7 || width > 1.8 || depth < 0.03 || depth > 0.6) continue;
        return Lintel{facet.at[i] + (along + through) * 0.5 - up * 0.01,
                      along * (1 / width),
                      through * (1 / depth),
                      up,
                      width,
                      depth};
    }
    return std::nullopt;
}

/// What is found towards one side of the wall, and one jamb.
struct Side {
    static constexpr std::size_t probes = 5;

    static std::array<Probe, probes> aim(const Lintel& lintel, double sign) {
        const Vec3 waist = lintel.middle - lintel.up;
        const Vec3 out = lintel.through * (sign * (lintel.depth / 2 + 0.3));
        const Vec3 aside = lintel.along * (sign * (lintel.width / 2 + 0.2));
        return {{{waist, out},
                 {waist, aside},
                 {waist + out + aside, out * -1},
                 {waist + out, lintel.up * (1 - highest_door)},
                 {waist + out, lintel.up * (highest_ceiling - 1)}}};
    }

    Side(const Probes& cast, std::size_t first)
        : is_framed(cast[first].reached > 1 && cast[first + 1].met_front && cast[first + 2].met_front),
          has_floor(cast[first + 3].met_front &&
                    1 + cast[first + 3].reached * (highest_door - 1) >= lowest_door),
          is_room(has_floor && cast[first + 4].met_front) {}

    bool is_framed;  ///< The way through is clear, and the wall goes on past the jamb.
    bool has_floor;
    bool is_room;
};

}  // namespace

Doorways find_doorways(std::span<const LevelPart> level, bool z_up, double metres) {
    constexpr std::size_t most = std::tuple_size_v<Probes>;
    std::array<Lintel, most> lintels;
    Probes drops;
    std::size_t count = 0;
    for_each_facet(level, z_up, [&](const LevelTriangle& facet) {
        const std::optional<Lintel> lintel = count < most ? as_lintel(facet, metres) : std::nullopt;
        if (!lintel) return;
        drops[count] = {lintel->middle, lintel->up * -highest_door};
        lintels[count++] = *lintel;
    });
    if (count == 0) return {};
    cast_probes(level, z_up, drops);

    Probes probes;
    std::size_t aimed = 0;
    for (std::size_t i = 0; i < count && aimed + 2 * Side::probes <= most; ++i) {
        if (!drops[i].met_front || drops[i].reached * highest_door < lowest_door) continue;
        for (const double sign : {-1, 1}) {
            std::ranges::copy(Side::aim(lintels[i], sign), &probes[aimed]);
            aimed += Side::probes;
        }
    }
    if (aimed == 0) return {};
    cast_probes(level, z_up, probes);
    Doorways found;
    for (std::size_t first = 0; first < aimed; first += 2 * Side::probes) {
        const Side one(probes, first);
        const Side other(probes, first + Side::probes);
        if (!one.is_framed || !other.is_framed || !(one.has_floor || other.has_floor)) continue;
        found = {true, found.into_a_room || one.is_room || other.is_room};
    }
    return found;
}

}  // namespace wend::detail
