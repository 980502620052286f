#include "bake/contour/contours.hpp"

#include <bit>
#include <utility>

namespace wend::detail {
namespace {

/// What lies beyond a side, if not a region.
constexpr std::uint32_t beyond_wall = none;
constexpr std::uint32_t beyond_seam = none - 1;

/// Where the side of a pixel starts when it is followed with each heading, the pixel on the left.
constexpr std::array<Point, 4> side_starts{{{0, 0}, {0, 1}, {1, 1}, {1, 0}}};

int left_turn(int heading) { return (heading + 1) & 3; }
int right_turn(int heading) { return (heading + 3) & 3; }

Point in_quanta(Point pixel) { return {pixel.x * pixel_quanta, pixel.z * pixel_quanta}; }

/// The pixels along each side of a cell, by direction.
constexpr std::array<Pixels, 4> rims{Pixels{0xff} << 56U, first_pixels << 7U, 0xff, first_pixels};

Point last_in_cell(Point pixel, int heading) {
    const std::int32_t end = heading < minus_z ? cell_pixels - 1 : 0;
    return heading % 2 == plus_z ? Point{pixel.x, (pixel.z & -cell_pixels) + end}
                                 : Point{(pixel.x & -cell_pixels) + end, pixel.z};
}

/// A pixel and those ahead of it in its cell.
Pixels pixels_from(Point pixel, int heading) {
    const Pixels line =
        heading % 2 == plus_z ? first_pixels << (pixel.x & 7) : rims[minus_z] << (pixel.z & 7) * cell_pixels;
    const Pixels bit = bit_of(pixel);
    return line & (heading < minus_z ? ~(bit - 1) : bit | (bit - 1));
}

/// The pixels of a cell that have none on their -x side, given the cell before it.
Pixels left_edges(Pixels pixels, Pixels before) {
    return pixels & ~((pixels << 1U & ~first_pixels) | (before >> (cell_pixels - 1) & first_pixels));
}

}  // namespace

std::uint32_t ContourTracer::beyond_side(const Input& in, Point pixel, int heading) const {
    const Point outside = pixel + steps[right_turn(heading)];
    const std::uint32_t floor =
        in.floors.neighbors[right_turn(heading)][floor_at_[frame_.column(cell_holding(pixel))]];
    if (floor == none || (in.floors.pixels[floor] & bit_of(outside)) == 0) return beyond_wall;
    return frame_.tile.holds(cell_holding(outside)) ? in.regions.region_of(floor) : beyond_seam;
}

/// At a left turn with the same thing beyond both sides: whether the region there sees two arcs.
bool ContourTracer::is_junction(const Input& in, Point pixel, int heading, std::uint32_t beyond) const {
    if (beyond >= beyond_seam) return beyond == beyond_seam;
    const std::uint32_t beside =
        in.floors.neighbors[right_turn(heading)][floor_at_[frame_.column(cell_holding(pixel))]];
    const std::uint32_t diagonal = in.floors.neighbors[heading][beside];
    const Point corner = pixel + steps[heading] + steps[right_turn(heading)];
    return diagonal == none || (in.floors.pixels[diagonal] & bit_of(corner)) == 0 ||
           in.regions.region_of(diagonal) != beyond;
}

/// Whether a line of pixels in a cell are all inside, and have the same thing on their right.
inline bool ContourTracer::is_plain_side(const Input& in, Pixels line, Point pixel, int heading,
                                         std::uint32_t beyond) const {
    constexpr std::array<int, 4> turns{cell_pixels, 1, -cell_pixels, -1};
    constexpr std::array<int, 4> turns_over_rim{-56, -7, 56, 7};
    const std::uint32_t column = frame_.column(cell_holding(pixel));
    const int right = right_turn(heading);
    if ((picture_[column] & line) != line) return false;
    if ((rims[right] & line) == 0) return (picture_[column] & std::rotl(line, turns[right])) == 0;
    const Pixels outside = std::rotl(line, turns_over_rim[right]);
    const std::uint32_t floor = in.floors.neighbors[right][floor_at_[column]];
    return (picture_[column + frame_.column_step(right)] & outside) == 0 &&
           ((floor == none ? 0 : in.floors.pixels[floor]) & outside) == (beyond == beyond_wall ? 0 : outside);
}

/// Lists the turns of the loop that runs along the -x side of `start`.
void ContourTracer::follow(const Input& in, Point start) {
    const std::int32_t stride = frame_.stride;
    const Pixels* const picture = &picture_[frame_.column({0, 0})];
    Pixels* const started = &started_[frame_.column({0, 0})];
    const auto column_of = [&](Point pixel) {
        return cell_holding(pixel).z * stride + cell_holding(pixel).x;
    };
    const auto is_inside = [&](Point pixel) { return (picture[column_of(pixel)] & bit_of(pixel)) != 0; };
    const auto beyond_of = [&](Point pixel, int heading) {
        return (rims[right_turn(heading)] & bit_of(pixel)) == 0 ? beyond_wall
                                                                : beyond_side(in, pixel, heading);
    };
    turns_.clear();
    Point pixel = start;
    int heading = plus_z;
    std::uint32_t beyond = beyond_of(pixel, heading);
    do {
        const int was_heading = heading;
        Pixels passed = bit_of(pixel);
        // A side that runs straight to the end of its cell, with one thing beyond, is passed in one go.
        if (const Pixels run = pixels_from(pixel, heading);
            run != passed && is_plain_side(in, run, pixel, heading, beyond) &&
            (heading != plus_z || cell_holding(start) != cell_holding(pixel))) {
            passed = run;
            pixel = last_in_cell(pixel, heading);
        }
        if (heading == plus_z) started[column_of(pixel)] |= passed;
        const Point last = pixel;
        const Point ahead = pixel + steps[heading];
        if (!is_inside(ahead)) {
            heading = left_turn(heading);
        } else if (const Point round = ahead + steps[right_turn(heading)]; is_inside(round)) {
            pixel = round;
            heading = right_turn(heading);
        } else {
            pixel = ahead;
        }
        const bool changes = std::exchange(beyond, beyond_of(pixel, heading)) != beyond;
        if (!changes && heading == was_heading) continue;
        const bool junction = changes || (pixel == last && is_junction(in, pixel, was_heading, beyond));
        turns_.push_back({pixel + side_starts[heading], beyond, junction});
    } while (pixel != start || heading != plus_z);
}

ArcUse ContourTracer::add_arc(std::uint32_t region, std::span<const Turn> turns, bool closed, Contours& out) {
    const std::uint32_t beyond = turns.front().beyond;
    if (beyond < region) {
        for (std::uint32_t* offer = &first_offers_[region]; *offer != none; offer = &offers_[*offer].next) {
            const Offer found = offers_[*offer];
            const std::uint32_t last = out.arcs[found.arc].last;
            if (found.from_region != beyond || out.points[last] != in_quanta(turns[0].at) ||
                out.points[last - 1] != in_quanta(turns[1].at))
                continue;
            *offer = found.next;
            return {found.arc, true};
        }
    }
    ContourArc arc{count_of(out.points), count_of(out.points) + count_of(turns) - 1, ContourArc::Kind::portal,
                   closed};
    if (beyond >= beyond_seam) {
        arc.kind = beyond == beyond_seam ? ContourArc::Kind::seam : ContourArc::Kind::wall;
    } else {
        offers_.push_back(
            {count_of(out.arcs), region, std::exchange(first_offers_[beyond], count_of(offers_))});
    }
    for (const Turn& turn : turns) out.points.push_back(in_quanta(turn.at));
    out.arcs.push_back(arc);
    return {count_of(out.arcs) - 1, false};
}

void ContourTracer::cut_into_arcs(std::uint32_t region, Contours& out) {
    auto first = std::ranges::find(turns_, true, &Turn::junction);
    const bool closed = first == turns_.end();
    if (closed) first = std::ranges::min_element(turns_, {}, &Turn::at);  // The same from either side.
    std::ranges::rotate(turns_, first);
    turns_.push_back(turns_.front());
    Loop loop{count_of(out.uses), 0, false};
    std::int64_t area = 0;
    for (std::size_t from = 0, to = 1; to < turns_.size(); ++to) {
        area += turn(turns_[0].at, turns_[to - 1].at, turns_[to].at);
        if (!turns_[to].junction && to + 1 < turns_.size()) continue;
        out.uses.push_back(add_arc(region, std::span(turns_).subspan(from, to - from + 1), closed, out));
        ++loop.use_count;
        from = to;
    }
    loop.hole = area < 0;
    out.loops.push_back(loop);
}

void ContourTracer::trace_region(const Input& in, Contours& out) {
    in.regions.for_each_run(in.region, [&](Point start, std::span<const std::uint32_t> floors) {
        std::uint32_t column = frame_.column(start);
        for (const std::uint32_t floor : floors) {
            picture_[column] = in.floors.pixels[floor];
            floor_at_[column++] = floor;
        }
    });
    in.regions.for_each_run(in.region, [&](Point cell, std::span<const std::uint32_t> floors) {
        const std::uint32_t end = frame_.column(cell) + count_of(floors);
        for (std::uint32_t column = frame_.column(cell); column < end; ++column, ++cell.x) {
            if ((picture_[column] & picture_[column - 1]) == all_pixels) continue;
            const Pixels edges = left_edges(picture_[column], picture_[column - 1]);
            while (edges != 0 && edges != started_[column]) {
                const int bit = std::countr_zero(edges & ~started_[column]);
                follow(in,
                       {cell.x * cell_pixels + bit % cell_pixels, cell.z * cell_pixels + bit / cell_pixels});
                cut_into_arcs(in.region, out);
            }
        }
    });
    in.regions.for_each_run(in.region, [&](Point start, std::span<const std::uint32_t> floors) {
        std::fill_n(&picture_[frame_.column(start)], floors.size(), 0);
        std::fill_n(&started_[frame_.column(start)], floors.size(), 0);
    });
}

void ContourTracer::trace(const Floors& floors, const Regions& regions, Contours& out) {
    out.points.clear();
    out.arcs.clear();
    out.uses.clear();
    out.loops.clear();
    out.region_starts.assign(1, 0);
    offers_.clear();
    first_offers_.assign(regions.count(), none);
    for (std::uint32_t region = 0; region < regions.count(); ++region) {
        trace_region({floors, regions, region}, out);
        out.region_starts.push_back(count_of(out.loops));
    }
}

}  // namespace wend::detail
