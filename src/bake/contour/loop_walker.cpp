// The walk keeps a pixel of the region on its left. Within a cell it goes from turn to turn by bit scans.
#include "bake/contour/loop_walker.hpp"

#include <bit>
#include <utility>

namespace wend::detail {
namespace {

constexpr int cell_bits = cell_pixels * cell_pixels;

/// By direction, what a step adds to a pixel's bit within a cell.
constexpr std::array<int, 4> moves{cell_pixels, 1, -cell_pixels, -1};

/// The side of a pixel that is followed with some heading.
struct PixelSide {
    Pixels ahead;          ///< The pixels after it in its cell.
    std::int16_t start_x;  ///< In quanta from the cell's corner.
    std::int16_t start_z;
    std::int32_t last_bit;  ///< Of the last pixel of its line.
};

constexpr auto pixel_sides = [] {
    constexpr std::array<Point, 4> starts{{{0, 0}, {0, 1}, {1, 1}, {1, 0}}};
    std::array<std::array<PixelSide, cell_bits>, 4> all{};
    for (int heading = 0; heading < 4; ++heading) {
        for (int bit = 0; bit < cell_bits; ++bit) {
            PixelSide& side = all[heading][bit];
            side = {0, static_cast<std::int16_t>((bit % cell_pixels + starts[heading].x) * pixel_quanta),
                    static_cast<std::int16_t>((bit / cell_pixels + starts[heading].z) * pixel_quanta), bit};
            while ((rims[heading] >> side.last_bit & 1U) == 0) {
                side.last_bit += moves[heading];
                side.ahead |= Pixels{1} << side.last_bit;
            }
        }
    }
    return all;
}();

int right_turn(int heading) { return (heading + 3) & 3; }
bool has(Pixels pixels, int bit) { return (pixels >> bit & 1U) != 0; }

/// Of some pixels in a line.
int first_met(Pixels pixels, int heading) {
    return heading < minus_z ? std::countr_zero(pixels) : cell_bits - 1 - std::countl_zero(pixels);
}

Point start_of_side(Point cell, int bit, int heading) {
    const PixelSide& side = pixel_sides[heading][bit];
    return {cell.x * quanta_per_cell + side.start_x, cell.z * quanta_per_cell + side.start_z};
}

}  // namespace

/// For a floor that has pixels.
inline std::uint32_t LoopWalker::owner(std::uint32_t floor, Point cell) const {
    const auto size = static_cast<std::uint32_t>(frame_.layout.tile_cells);
    const bool in_tile =
        std::max(static_cast<std::uint32_t>(cell.x), static_cast<std::uint32_t>(cell.z)) < size;
    return in_tile ? regions_.region_of(floor) : beyond_seam;
}

/// Moves to the next pixel, and says whether that is in the region.
inline bool LoopWalker::step(Spot& spot, int direction) const {
    if (has(rims[direction], spot.bit)) {
        spot.bit += moves_over_rim[direction];
        spot.cell = spot.cell + steps[direction];
        spot.floor = floors_.neighbors[direction][spot.floor];
        spot.pixels = spot.floor == none ? 0 : floors_.pixels[spot.floor];
        return has(spot.pixels, spot.bit) && owner(spot.floor, spot.cell) == region_;
    }
    spot.bit += moves[direction];
    return has(spot.pixels, spot.bit);
}

inline LoopWalker::Side LoopWalker::side_of(const Spot& spot) const {
    const int right = right_turn(heading());
    if (!has(rims[right], spot.bit)) return {beyond_wall, 0};
    const std::uint32_t floor = floors_.neighbors[right][spot.floor];
    const Pixels outside = floor == none ? 0 : std::rotr(floors_.pixels[floor], moves_over_rim[right]);
    if (!has(outside, spot.bit)) return {beyond_wall, spot.pixels & ~outside};
    return {owner(floor, spot.cell + steps[right]), spot.pixels & outside};
}

/// At a left turn with the same thing beyond both sides: whether the region there sees two arcs.
inline bool LoopWalker::is_junction(const Spot& spot, int was_heading, std::uint32_t beyond) const {
    if (beyond >= beyond_seam) return beyond == beyond_seam;
    const int right = right_turn(was_heading);
    const std::uint32_t diagonal = floors_.neighbors[was_heading][floors_.neighbors[right][spot.floor]];
    return diagonal == none ||
           !has(floors_.pixels[diagonal], spot.bit + moves_over_rim[was_heading] + moves_over_rim[right]) ||
           regions_.region_of(diagonal) != beyond;
}

/// Follows a wall from a side within a cell until the rim is ahead. False if it first comes to the -x side
/// of `last_bit`.
inline bool LoopWalker::cross_cell(Spot& spot, int last_bit) {
    const Pixels pixels = spot.pixels;
    Point* out = &turns_[turn_count_];
    Pixels traced = 0;
    int winding = winding_;
    int bit = spot.bit;
    bool goes_on = true;
    while (goes_on) {
        const int heading = winding & 3;
        const int to_right = moves[right_turn(heading)];
        traced |= static_cast<Pixels>(heading == plus_z) << bit;
        const Pixels stops = (~pixels | std::rotr(pixels, to_right)) & pixel_sides[heading][bit].ahead;
        if (stops == 0) break;
        const int stop = first_met(stops, heading);
        const int blocked = static_cast<int>(has(pixels, stop));
        bit = stop - moves[heading] + blocked * (moves[heading] + to_right);
        winding += 1 - 2 * blocked;
        *out++ = start_of_side(spot.cell, bit, winding & 3);
        goes_on = bit != last_bit || (winding & 3) != plus_z;
    }
    if (traced != 0) mark_traced(spot, traced);
    turn_count_ = static_cast<std::uint32_t>(out - turns_.data());
    winding_ = winding;
    spot.bit = pixel_sides[heading()][bit].last_bit;
    return goes_on;
}

/// Moves along a cell's rim for as long as the same thing is beyond it.
inline void LoopWalker::follow_rim(Spot& spot, Pixels alike) {
    if (heading() == plus_z) mark_traced(spot, Pixels{1} << spot.bit);
    const PixelSide& side = pixel_sides[heading()][spot.bit];
    const Pixels stops = side.ahead & ~alike;
    spot.bit = stops == 0 ? side.last_bit : first_met(stops, heading()) - moves[heading()];
}

/// If the side runs the whole way across its cell, passes the cells ahead that are just like it.
inline void LoopWalker::follow_straight(Spot& spot, Side side, std::uint32_t last_floor) {
    const int onward = heading();
    const Pixels line = pixel_sides[onward ^ 2][spot.bit].ahead | Pixels{1} << spot.bit;
    const Pixels alike =
        side.alike != 0 ? side.alike : spot.pixels & ~std::rotr(spot.pixels, moves[right_turn(onward)]);
    if (!has(rims[onward], spot.bit) || (alike & line) != line) return;
    for (Spot next = spot;; spot = next) {
        next.floor = floors_.neighbors[onward][next.floor];
        next.cell = next.cell + steps[onward];
        if (next.floor == none || next.floor == last_floor || floors_.pixels[next.floor] != next.pixels ||
            owner(next.floor, next.cell) != region_)
            return;
        if (side.alike != 0) {
            const Side there = side_of(next);
            if (there.beyond != side.beyond || there.alike != side.alike) return;
        }
        if (onward == plus_z) mark_traced(next, line);
    }
}

/// Lists the turns of the loop that runs along the -x side of `start`.
void LoopWalker::follow(Spot start) {
    constexpr std::size_t most_turns_a_cell = std::size_t{2} * cell_bits;
    turn_count_ = 0;
    junctions_.clear();
    winding_ = plus_z;
    Spot spot = start;
    Side side = side_of(spot);
    do {
        grow_to(turns_, turn_count_ + most_turns_a_cell);
        if (side.alike != 0) {
            follow_rim(spot, side.alike);
        } else if (!cross_cell(spot, spot.floor == start.floor ? start.bit : -1)) {
            break;
        }
        follow_straight(spot, side, start.floor);
        const int was_heading = heading();
        bool turns_left = false;
        if (Spot ahead = spot; !step(ahead, was_heading)) {
            turns_left = true;
            ++winding_;
        } else if (spot = ahead; step(ahead, right_turn(was_heading))) {
            spot = ahead;
            --winding_;
        }
        const std::uint32_t was_beyond = side.beyond;
        side = side_of(spot);
        const bool changes = side.beyond != was_beyond;
        if (changes ||
            (side.beyond != beyond_wall && turns_left && is_junction(spot, was_heading, side.beyond)))
            junctions_.push_back({turn_count_, side.beyond});
        turns_[turn_count_] = start_of_side(spot.cell, spot.bit, heading());
        turn_count_ += static_cast<std::uint32_t>(changes || heading() != was_heading);
    } while (spot.floor != start.floor || spot.bit != start.bit || heading() != plus_z);
    close(side.beyond);
}

/// Moves to the next pixel, and gives its zone or else what is there.
inline std::uint32_t LoopWalker::step(const Zones& zones, Spot& spot, int direction) const {
    if (has(rims[direction], spot.bit)) {
        spot.bit += moves_over_rim[direction];
        spot.cell = spot.cell + steps[direction];
        spot.floor = floors_.neighbors[direction][spot.floor];
        spot.pixels = spot.floor == none ? 0 : floors_.pixels[spot.floor];
    } else {
        spot.bit += moves[direction];
    }
    if (!has(spot.pixels, spot.bit)) return beyond_wall;
    return frame_.tile.holds(spot.cell) ? zones.zone_at(spot.floor, spot.bit) : beyond_seam;
}

/// Zones meet within cells, so this goes a pixel at a time. False if the -x side of `start` is on no loop.
bool LoopWalker::follow(const Zones& zones, std::uint32_t zone, Spot start) {
    Spot outside = start;
    std::uint32_t beyond = step(zones, outside, minus_x);
    if (beyond == zone) return false;
    turn_count_ = 0;
    junctions_.clear();
    winding_ = plus_z;
    Spot spot = start;
    do {
        const int was_heading = heading();
        if (was_heading == plus_z) traced_[spot.floor] |= Pixels{1} << spot.bit;
        bool is_parted = false;  // What is beyond a left turn does not go round it.
        if (Spot ahead = spot; step(zones, ahead, was_heading) != zone) {
            ++winding_;
            is_parted = beyond == beyond_seam ||
                        (beyond != beyond_wall && step(zones, outside, was_heading) != beyond);
        } else if (spot = ahead; step(zones, ahead, right_turn(was_heading)) == zone) {
            spot = ahead;
            --winding_;
        }
        outside = spot;
        const std::uint32_t was_beyond = std::exchange(beyond, step(zones, outside, right_turn(heading())));
        if (beyond != was_beyond || is_parted) junctions_.push_back({turn_count_, beyond});
        if (beyond == was_beyond && heading() == was_heading) continue;
        grow_to(turns_, std::size_t{turn_count_} + 1);
        turns_[turn_count_++] = start_of_side(spot.cell, spot.bit, heading());
    } while (spot.floor != start.floor || spot.bit != start.bit || heading() != plus_z);
    close(beyond);
    return true;
}

void LoopWalker::close(std::uint32_t beyond) {
    closed_ = junctions_.empty();
    if (closed_) {
        const auto key = [](Point at) { return std::int64_t{at.x} << 32U | at.z; };
        const auto least = std::ranges::min_element(turns(), {}, key);
        junctions_.push_back({static_cast<std::uint32_t>(least - turns().begin()), beyond});
    }
    const Junction first = junctions_.front();
    junctions_.push_back({first.turn + turn_count_, first.beyond});
    grow_to(turns_, turn_count_ + first.turn + 1);
    std::copy_n(turns_.data(), first.turn + 1, &turns_[turn_count_]);
    turn_count_ += first.turn + 1;
}

}  // namespace wend::detail
