#include "bake/contour/contours.hpp"

#include <utility>

namespace wend::detail {
namespace {

/// Turns each so that the zone with more headroom is on its left.
void mark_lintels(std::span<const Zone> zones, Contours& contours) {
    // For each arc, the lowness on its left less that on its right.
    Vector<int> excess(contours.arcs.size(), 0, contours.arcs.get_allocator());
    for (std::uint32_t zone = 0; zone < zones.size(); ++zone) {
        for (const Loop& loop : contours.loops_of(zone)) {
            for (const ArcUse use : contours.uses_of(loop)) {
                if (contours.arcs[use.arc].is_shared())
                    excess[use.arc] += use.reversed ? -zones[zone].lowness : zones[zone].lowness;
            }
        }
    }
    for (std::size_t index = 0; index < excess.size(); ++index) {
        ContourArc& arc = contours.arcs[index];
        if (excess[index] != 0) arc.kind = ContourArc::Kind::lintel;
        if (excess[index] > 0)
            std::ranges::reverse(std::span(contours.points).subspan(arc.first, arc.last - arc.first + 1));
    }
    for (ArcUse& use : contours.uses) use.reversed = use.reversed != (excess[use.arc] > 0);
}

}  // namespace

ArcUse ContourTracer::add_arc(std::uint32_t region, std::uint32_t beyond, std::span<const Point> turns,
                              Contours& out) {
    if (beyond < region) {
        for (std::uint32_t* offer = &first_offers_[region]; *offer != none; offer = &offers_[*offer].next) {
            const Offer found = offers_[*offer];
            const std::uint32_t last = out.arcs[found.arc].last;
            if (found.from_region != beyond || out.points[last] != turns[0] ||
                out.points[last - 1] != turns[1])
                continue;
            *offer = found.next;
            return {found.arc, true};
        }
    }
    ContourArc arc{count_of(out.points), count_of(out.points) + count_of(turns) - 1, ContourArc::Kind::portal,
                   walker_.is_closed()};
    if (beyond >= beyond_seam) {
        arc.kind = beyond == beyond_seam ? ContourArc::Kind::seam : ContourArc::Kind::wall;
    } else {
        offers_.push_back(
            {count_of(out.arcs), region, std::exchange(first_offers_[beyond], count_of(offers_))});
    }
    out.points.insert(out.points.end(), turns.begin(), turns.end());
    out.arcs.push_back(arc);
    return {count_of(out.arcs) - 1, false};
}

void ContourTracer::cut_into_arcs(std::uint32_t region, Contours& out) {
    const std::span<const LoopWalker::Junction> junctions = walker_.junctions();
    out.loops.push_back({count_of(out.uses), count_of(junctions) - 1, walker_.is_hole()});
    for (std::size_t i = 1; i < junctions.size(); ++i) {
        const auto [from, beyond] = junctions[i - 1];
        out.uses.push_back(
            add_arc(region, beyond, walker_.turns().subspan(from, junctions[i].turn - from + 1), out));
    }
}

void ContourTracer::start(std::size_t regions, Contours& out) {
    out.points.clear();
    out.arcs.clear();
    out.uses.clear();
    out.loops.clear();
    out.region_starts.assign(1, 0);
    offers_.clear();
    first_offers_.assign(regions, none);
}

void ContourTracer::trace(Contours& out) {
    start(regions_.count(), out);
    walker_.reset();
    for (std::uint32_t region = 0; region < regions_.count(); ++region) {
        walker_.for_each_loop(region, [&] { cut_into_arcs(region, out); });
        out.region_starts.push_back(count_of(out.loops));
    }
}

void ContourTracer::trace(const Zones& zones, Contours& out) {
    start(zones.all().size(), out);
    walker_.reset_for_zones();
    for (std::uint32_t zone = 0; zone < zones.all().size(); ++zone) {
        walker_.for_each_loop(zones, zone, [&] { cut_into_arcs(zone, out); });
        out.region_starts.push_back(count_of(out.loops));
    }
    mark_lintels(zones.all(), out);
}

}  // namespace wend::detail
