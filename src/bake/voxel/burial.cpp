// Going up, the first shell that is left without having been entered is the one that holds the point.
// It is solid if it is left through an upward face, and a room if through a downward one.
#include "bake/voxel/burial.hpp"

namespace wend::detail {
namespace {

/// The shells whose faces overhead do not cancel out. A shell's faces usually come together, so few are
/// open at once; past the capacity, the rest are taken to be hollow.
class OpenShells {
public:
    /// `exit` is 1 for an upward face and -1 for a downward one.
    void cross(std::uint64_t shell, int exit, float y) {
        std::size_t at = 0;
        while (at < count_ && entries_[at].shell != shell) ++at;
        if (at == entries_.size()) return;
        if (at == count_) entries_[count_++] = {shell, 0, y};
        Entry& entry = entries_[at];
        entry = {shell, entry.exits + exit, std::min(entry.lowest, y)};
        if (entry.exits == 0) entry = entries_[--count_];
    }

    [[nodiscard]] bool nearest_is_solid(float below) const {
        bool solid = false;
        for (const Entry& entry : std::span(entries_).first(count_)) {
            if (entry.lowest < below) solid = entry.exits > 0;
            below = std::min(below, entry.lowest);
        }
        return solid;
    }

private:
    struct Entry {
        std::uint64_t shell;
        int exits;
        float lowest;
    };

    std::array<Entry, 32> entries_;  // Only the first `count_` are set.
    std::size_t count_ = 0;
};

}  // namespace

bool is_buried(const Frame& frame, const Raster& raster, Point cell, float y) {
    OpenShells shells;
    float loose_ceiling = std::numeric_limits<float>::max();  // Taken for a room's.
    raster.for_each(frame.column(cell), [&](const Fragment& fragment) {
        const Tag tag = fragment.tag;
        if (fragment.high <= y + frame.climb || (!tag.is(Tag::in_shell) && !tag.is(Tag::downward))) return;
        const Facet& facet = raster.facet(tag);
        // Lower than its bottom, a point is under a shell even if the shell is open there.
        if ((tag.is(Tag::in_shell) && y < facet.shell_bottom - frame.climb) ||
            !facet.covers(probe_point(cell)))
            return;
        if (tag.is(Tag::in_shell)) {
            shells.cross(facet.shell, tag.is(Tag::downward) ? -1 : 1, fragment.low);
        } else {
            loose_ceiling = std::min(loose_ceiling, fragment.low);
        }
    });
    // What stands on a solid is not its ceiling.
    return shells.nearest_is_solid(loose_ceiling + height_slack);
}

}  // namespace wend::detail
