#include "mesh/clearance/fitted_links.hpp"

namespace wend::detail {

std::span<FittedLinks::Entry> FittedLinks::entries_of(const MeshView& view, const Tile& tile) {
    marks_.allow_for(view.mesh.tiles().slot_count());
    const std::uint32_t mark = marks_.first_of(tile, 1);
    if (marks_[mark] == none) {
        const std::size_t first = entries_.size();
        for_each_link_near(view, view.layout().extent_of(tile.shape.coord),
                           [&](const Tile& holder, const LinkArc& link) {
                               entries_.push_back({link.at.x, &holder, &link, count_of(entries_)});
                           });
        std::ranges::sort(std::span(entries_).subspan(first), {},
                          [](const Entry& entry) { return std::pair(entry.x, entry.order); });
        marks_.set(mark, count_of(runs_));
        runs_.push_back(count_of(entries_));
    }
    const std::uint32_t run = marks_[mark];
    return std::span(entries_).first(runs_[run]).subspan(run == 0 ? 0 : runs_[run - 1]);
}

/// It costs the walk between the two pairs of ends more, so that no bound on a path's cost is broken.
void FittedLinks::fit(const MeshView& view, Fitter& fitter, Entry& entry) {
    const LinkArc& link = *entry.link;
    const Place own{entry.tile, link.polygon};
    if (!view.filter.allows(own.face())) return;
    const Spot here = fitter.nearest(view, {own, link.at}, link_shift(view));
    if (here.place.tile == nullptr) return;
    const Spot there = fitter.nearest(view, {beyond(link), link.other_at}, link_shift(view));
    if (there.place.tile == nullptr) return;
    if (used_ == arcs_.size()) arcs_.push_back(make_owned<LinkArc>(arcs_.get_allocator().resource()));
    LinkArc& arc = *arcs_[used_] = link;
    arc.polygon = here.place.polygon;
    arc.at = here.at;
    arc.other_tile = there.place.tile;
    arc.other_polygon = there.place.polygon;
    arc.other_at = there.at;
    arc.cost += (length(here.at - link.at) + length(there.at - link.other_at)) * view.filter.cheapest /
                view.filter.rate(link.area);
    entry.start = here.place;
    entry.arc = used_++;
}

}  // namespace wend::detail
