// Going up, the first shell that is left without having been entered is the one that holds the point.
// It is solid if it is left through an upward face, and a room if through a downward one.
#include "bake/voxel/burial.hpp"

namespace wend::detail {

void Burial::cross(const Sample& sample) {
    const Facet& facet = facets_[sample.tag];
    std::size_t at = 0;
    while (at < count_ && open_[at].name != facet.shell) {
        if (sample.y < open_[at].bottom - frame_.climb) {
            open_[at] = open_[--count_];
        } else {
            ++at;
        }
    }
    if (at == open_.size()) return;
    if (at == count_) open_[count_++] = {facet.shell, 0, 0, facet.shell_bottom};
    open_[at].exits += sample.tag.is(Tag::downward) ? -1 : 1;
    open_[at].lowest = sample.y;
    if (open_[at].exits == 0) open_[at] = open_[--count_];
}

bool Burial::nearest_is_solid(float y) const {
    bool solid = false;
    float nearest = loose_ceiling_ + height_slack;  // What stands on a solid is not its ceiling.
    for (const OpenShell& shell : std::span(open_).first(count_)) {
        // Lower than its bottom, a point is under a shell even if the shell is open there.
        if (shell.lowest >= nearest || y < shell.bottom - frame_.climb) continue;
        solid = shell.exits > 0;
        nearest = shell.lowest;
    }
    return solid;
}

}  // namespace wend::detail
