#include "bake/steps/specks.hpp"

namespace wend::detail {
namespace {

bool is_wider(const Extent& box, double cells) {
    const auto most = static_cast<float>(cells);
    return any(box.max - box.min > Float4{most, open_sky, most, 0});
}

}  // namespace

/// Adds the rest of the patch, as specks. It stops, and gives false, if that proves to be too wide.
bool Specks::flood(Extent& all) {
    for (std::size_t next = 0; next < patch_.size(); ++next) {
        for (const std::uint32_t facet : edges_.across(patch_[next])) {
            if (facet >= OpenEdges::repeated || verdicts_[facet] >= Verdict::speck) continue;
            const Extent more = facets_[facet].extent();
            all = {min(all.min, more.min), max(all.max, more.max)};
            if (verdicts_[facet] == Verdict::ground || is_wider(all, frame_.radius)) return false;
            verdicts_[facet] = Verdict::speck;
            patch_.push_back(facet);
        }
    }
    return true;
}

/// Cobbles and bricks make a floor between them.
bool Specks::is_in_a_floor(const Extent& patch) const {
    const Rect plan{{patch.min[0], patch.min[2]}, {patch.max[0], patch.max[2]}};
    if (!frame_.columns.holds(cell_under(plan.min)) || !frame_.columns.holds(cell_under(plan.max)))
        return true;
    const CellRange cells = frame_.stored.under(plan.grown(1));
    const Levels level{patch.min[1] - frame_.climb / 4, patch.max[1] + frame_.climb / 4};
    int cobbles = 0;
    const auto count = [&](const Sample& sample) {
        if (!level.holds(sample.y) || is_wider(facets_[sample.tag.facet()].extent(), frame_.radius)) return;
        cobbles += std::ranges::find(patch_, sample.tag.facet()) != patch_.end() ? 2 : 1;
    };
    for (Point cell = cells.low; cell.z <= cells.high.z && cobbles < 2; ++cell.z) {
        for (cell.x = cells.low.x; cell.x <= cells.high.x; ++cell.x)
            raster_.for_each(frame_.column(cell), count);
    }
    return cobbles >= 2;
}

void Specks::note_cover(std::uint32_t facet) {
    if (!hold(facet)) return;
    const auto add = [&](std::uint32_t member) {
        if (member >= OpenEdges::repeated || verdicts_[member] != Verdict::speck) return;
        verdicts_[member] = Verdict::cover;
        covers_.push_back(member);
    };
    std::size_t next = covers_.size();
    for (add(facet); next < covers_.size(); ++next) std::ranges::for_each(edges_.across(covers_[next]), add);
}

bool Specks::hold(std::uint32_t facet) {
    if (verdicts_[facet] != Verdict::unknown) return verdicts_[facet] != Verdict::ground;
    Extent all = facets_[facet].extent();
    if (is_wider(all, frame_.radius)) return false;
    patch_.assign(1, facet);
    verdicts_[facet] = Verdict::speck;
    if (flood(all) && !is_in_a_floor(all)) return true;
    for (const std::uint32_t member : patch_) verdicts_[member] = Verdict::ground;
    return false;
}

}  // namespace wend::detail
