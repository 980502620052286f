// Ground that is covered twice ends where a face does, so only the rims are searched. The rest of an overlap
// is found by spreading from there.
#include "mesh/polygons/overlaps.hpp"

#include "mesh/polygons/face_heights.hpp"
#include "mesh/polygons/facet_tree.hpp"

namespace wend::detail {
namespace {

/// Whether `other` reaches more than `depth` quanta past every side of `one`. A negative depth is a gap.
bool passes_sides(const ReliefFacet& one, const ReliefFacet& other, double depth) {
    for (std::size_t i = 0; i < 3; ++i) {
        const Point a = one.at[i];
        const Point b = one.at[(i + 1) % 3];
        const auto inside = static_cast<double>(
            std::max({turn(a, b, other.at[0]), turn(a, b, other.at[1]), turn(a, b, other.at[2])}));
        if (inside * std::abs(inside) <= depth * std::abs(depth) * static_cast<double>(dot_from(a, b, b)))
            return false;
    }
    return true;
}

/// Facets side by side, with the face of each.
struct Facets {
    explicit Facets(const Draft& draft) : all(draft.memory), faces(draft.memory) {
        FaceHeights heights(draft);
        all.reserve(draft.rings.size());
        for (std::uint32_t face = 0; face < draft.rings.size(); ++face) {
            if (draft.rings[face] == none) continue;
            heights.append_facets(face, all);
            faces.resize(all.size(), face);
        }
    }

    Vector<ReliefFacet> all;
    Vector<std::uint32_t> faces;
};

class OverlapFinder {
public:
    explicit OverlapFinder(const Draft& draft)
        : draft_(draft),
          unit_(draft.layout.settings.cell_height),
          facets_(draft),
          tree_(facets_.all, unit_ * draft.layout.quanta_per_metre, draft.memory),
          taken_(facets_.all.size(), false, draft.memory),
          queue_(draft.memory),
          near_(draft.memory) {}

    Result<> run(Overlaps& out) {
        for (std::uint32_t face = 0; face < draft_.rings.size(); ++face) {
            if (draft_.rings[face] == none) continue;
            draft_.for_each_side(face, [&](std::uint32_t side) {
                if (is_rim(side)) search_along(side);
            });
        }
        // The queue grows as it is read.
        for (std::size_t next = 0; next < queue_.size();) {
            const std::uint32_t facet = queue_[next++];
            spread_from(facet, out);
            if (out.pairs.size() > spare_pairs + pairs_for_each * next) {
                return Error(ErrorCode::over_limit, draft_.name_of(facets_.faces[facet]).message(),
                             " is one of too many that overlap one another; remove some, or bake the level");
            }
        }
        if (!queue_.empty()) write_plates(out);
        return {};
    }

private:
    /// A pile of faces costs the cube of their number.
    static constexpr std::size_t spare_pairs = 1'000'000;
    static constexpr std::size_t pairs_for_each = 128;

    [[nodiscard]] bool is_level(std::uint32_t side) const {
        const double y = draft_.sides[side].y;
        for (std::uint32_t next = draft_.sides[side].next; next != side; next = draft_.sides[next].next) {
            if (std::abs(draft_.sides[next].y - y) > draft_.flatness()) return false;
        }
        return true;
    }

    /// A wall, or the brink of a plateau.
    [[nodiscard]] bool is_rim(std::uint32_t index) const {
        const Draft::Side& side = draft_.sides[index];
        if (side.twin == none) return true;
        const Draft::Side& beyond = draft_.sides[draft_.sides[draft_.sides[side.twin].next].next];
        return std::abs(beyond.y - side.y) > draft_.flatness() && is_level(index);
    }

    void find_near(FacetTree::Bounds box) {
        const std::array margins{draft_.reach(), draft_.reach(), plane_margin(draft_) / unit_};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            box.low[axis] = floor_within(box.low[axis] - margins[axis], -INT32_MAX, INT32_MAX);
            box.high[axis] = floor_within(box.high[axis] + margins[axis] + 1, -INT32_MAX, INT32_MAX);
        }
        tree_.find(box, near_);
    }

    [[nodiscard]] bool lies_on(const ReliefFacet& one, const ReliefFacet& plane) const {
        for (std::size_t i = 0; i < 3; ++i) {
            if (std::abs(plane.height(one.at[i].vec()) - one.heights[i]) * unit_ > plane_margin(draft_))
                return false;
        }
        return true;
    }

    /// Whether two facets share a plane, and overlap by more than `depth` quanta. A small facet's plane is
    /// too rough to be followed to a large one's corners, so either plane will do.
    [[nodiscard]] bool overlap(std::uint32_t first, std::uint32_t second, double depth) const {
        const ReliefFacet& one = facets_.all[first];
        const ReliefFacet& other = facets_.all[second];
        return passes_sides(one, other, depth) && passes_sides(other, one, depth) &&
               (lies_on(one, other) || lies_on(other, one));
    }

    /// Queues all of a facet's face.
    void take(std::uint32_t facet) {
        if (taken_[facet]) return;
        const std::uint32_t face = facets_.faces[facet];
        while (facet > 0 && facets_.faces[facet - 1] == face) --facet;
        for (; facet < facets_.faces.size() && facets_.faces[facet] == face; ++facet) {
            taken_[facet] = true;
            queue_.push_back(facet);
        }
    }

    void search_along(std::uint32_t index) {
        const Draft::Side& side = draft_.sides[index];
        FacetTree::Bounds box;
        for (const Draft::Side* end : {&side, &draft_.sides[side.next]})
            box.include({end->from.x, end->from.z, round_to_int(end->y / unit_)});
        find_near(box);
        for (const std::uint32_t own : near_) {
            if (facets_.faces[own] != side.face || taken_[own]) continue;
            const auto covers = [&](std::uint32_t other) {
                return facets_.faces[other] != side.face && overlap(own, other, draft_.reach());
            };
            if (std::ranges::any_of(near_, covers)) take(own);
        }
    }

    /// Lists what a facet touches, and queues that too if the facet overlaps any of it.
    void spread_from(std::uint32_t facet, Overlaps& out) {
        find_near(FacetTree::Bounds::of(facets_.all[facet]));
        std::erase_if(near_, [&](std::uint32_t other) {
            return other == facet || !overlap(facet, other, -draft_.reach());
        });
        const bool overlaps = std::ranges::any_of(
            near_, [&](std::uint32_t other) { return overlap(facet, other, draft_.reach()); });
        for (const std::uint32_t other : near_) {
            out.pairs.emplace_back(facet, other);
            if (overlaps) take(other);
        }
    }

    void write_plates(Overlaps& out) {
        std::ranges::sort(queue_, {}, [&](std::uint32_t facet) {
            return std::pair(draft_.ranks[facets_.faces[facet]], facet);
        });
        Vector<std::uint32_t> numbers(facets_.all.size(), none, draft_.memory);
        for (const std::uint32_t facet : queue_) {
            numbers[facet] = count_of(out.plates);
            out.plates.push_back({facets_.all[facet], facets_.faces[facet]});
        }
        std::erase_if(out.pairs, [&](const auto& pair) { return !taken_[pair.second]; });
        for (auto& pair : out.pairs) pair = {numbers[pair.first], numbers[pair.second]};
        std::ranges::sort(out.pairs);
    }

    const Draft& draft_;
    double unit_;  ///< Metres, of a facet's heights.
    Facets facets_;
    FacetTree tree_;
    Vector<bool> taken_;  ///< For each facet, whether it has been queued.
    Vector<std::uint32_t> queue_;
    Vector<std::uint32_t> near_;
};

}  // namespace

Result<> find_overlaps(const Draft& draft, Overlaps& out) { return OverlapFinder(draft).run(out); }

}  // namespace wend::detail
