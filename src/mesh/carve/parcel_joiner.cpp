#include "mesh/carve/parcel_joiner.hpp"

#include "mesh/tile/heights.hpp"

namespace wend::detail {
namespace {

class ParcelJoiner {
public:
    ParcelJoiner(const Layout& layout, TileShape& shape, Vector<Piece>& pieces)
        : layout_(layout),
          shape_(shape),
          pieces_(pieces),
          baked_surfaces_(count_of(shape.surfaces)),
          corners_(pieces.get_allocator()),
          rims_(pieces.get_allocator()),
          joins_(pieces.get_allocator()),
          stretches_(pieces.get_allocator()),
          numbers_(pieces.get_allocator()) {}

    void run(std::span<const Parcel* const> leaves) {
        std::size_t corners = 0;
        std::size_t polygons = 0;
        for (const Parcel* leaf : leaves) {
            corners += leaf->corners.size();
            polygons += leaf->polygons.size();
        }
        corners_.reserve(corners);
        shape_.polygons.reserve(polygons);
        pieces_.reserve(polygons);
        for (const Parcel* leaf : leaves) append(*leaf);
        pair_rims();
        split_sides();
    }

private:
    /// A side that lies on a line between parcels.
    struct Rim {
        std::int32_t line;  ///< Twice its x, or one more than twice its z.
        std::int32_t low;
        std::int32_t high;
        std::uint32_t corner;
        bool rising;  ///< Those that face each other run in opposite directions.
    };
    struct Join {
        std::array<std::uint32_t, 2> rims;
        std::int32_t low;
        std::int32_t high;
        double mismatch;  ///< Metres between the two floors; -1 between pieces of one polygon.
    };
    /// The part of a side that one join covers.
    struct Stretch {
        std::uint32_t corner;
        std::int32_t start;  ///< Along the line, and negated if the side runs down it.
        std::uint32_t join;
        std::uint32_t end_of_join;
    };

    static Point point_on(const Rim& rim, std::int32_t along) {
        return rim.line % 2 == 0 ? Point{rim.line / 2, along} : Point{along, rim.line / 2};
    }

    std::uint32_t painted_surface(const Surface& painted) {
        const auto found = std::find_if(
            shape_.surfaces.begin() + baked_surfaces_, shape_.surfaces.end(), [&](const Surface& one) {
                return one.first_patch == painted.first_patch && one.area == painted.area;
            });
        const auto number = static_cast<std::uint32_t>(found - shape_.surfaces.begin());
        if (found == shape_.surfaces.end()) shape_.surfaces.push_back(painted);
        return number;
    }

    /// Only on the tile's own edge does it stay a seam.
    void note_seam(const Parcel& leaf, std::uint32_t corner, Point to) {
        const Point from = corners_[corner].at;
        const bool along_z = from.x == to.x && (from.x == leaf.low.x || from.x == leaf.high.x);
        const bool along_x = from.z == to.z && (from.z == leaf.low.z || from.z == leaf.high.z);
        const std::int32_t across = along_z ? from.x : from.z;
        const bool on_edge = along_x || along_z;
        if (on_edge && (across == 0 || across == layout_.tile_quanta)) {
            if (!layout_.is_baked()) corners_[corner].twin = Corner::wall;
            return;
        }
        corners_[corner].twin = Corner::wall;
        if (!on_edge) return;
        const std::int32_t start = along_z ? from.z : from.x;
        const std::int32_t end = along_z ? to.z : to.x;
        rims_.push_back({2 * across + (along_z ? 0 : 1), std::min(start, end), std::max(start, end), corner,
                         start < end});
    }

    void append(const Parcel& leaf) {
        const std::uint32_t first_corner = count_of(corners_);
        const std::uint32_t first_polygon = count_of(shape_.polygons);
        corners_.insert(corners_.end(), leaf.corners.begin(), leaf.corners.end());
        for (Corner& corner : std::span(corners_).subspan(first_corner)) {
            corner.twin += corner.twin < Corner::seam ? first_corner : 0;
            corner.polygon += first_polygon;
        }
        for (Polygon polygon : leaf.polygons) {
            polygon.first_corner += first_corner;
            if (polygon.surface >= baked_surfaces_)
                polygon.surface = painted_surface(leaf.surfaces[polygon.surface - baked_surfaces_]);
            shape_.polygons.push_back(polygon);
        }
        for (std::uint32_t corner = first_corner; corner < corners_.size(); ++corner) {
            if (corners_[corner].twin == Corner::seam) note_seam(leaf, corner, end_of(corner));
        }
        pieces_.insert(pieces_.end(), leaf.pieces.begin(), leaf.pieces.end());
    }

    [[nodiscard]] Point end_of(std::uint32_t corner) const {
        const Polygon& polygon = shape_.polygons[corners_[corner].polygon];
        return corners_[corner + 1 < polygon.first_corner + polygon.corner_count ? corner + 1
                                                                                 : polygon.first_corner]
            .at;
    }

    /// Metres between two rims' floors at a point.
    [[nodiscard]] double mismatch_of(const Rim& one, const Rim& other, std::int32_t along) const {
        const std::uint32_t first = corners_[one.corner].polygon;
        const std::uint32_t second = corners_[other.corner].polygon;
        if (pieces_[first].source == pieces_[second].source) return -1;
        const auto height = [&](std::uint32_t polygon) {
            return surface_height(shape_, shape_.surfaces[shape_.polygons[polygon].surface],
                                  point_on(one, along).vec(), layout_);
        };
        return std::abs(height(first) - height(second));
    }

    /// Where storeys are close enough to be confused, the nearest in height wins.
    void offer(const Join& join, std::size_t settled) {
        const auto conflicts = [&](const Join& other) {
            return other.low < join.high && join.low < other.high &&
                   std::ranges::find_first_of(other.rims, join.rims) != other.rims.end();
        };
        const std::span<Join> recent = std::span(joins_).subspan(settled);
        for (const Join& other : recent) {
            if (conflicts(other) && other.mismatch <= join.mismatch) return;
        }
        for (Join& other : recent) {
            if (conflicts(other)) other.high = other.low;
        }
        joins_.push_back(join);
    }

    void pair_rims() {
        const MeshSettings& settings = layout_.settings;
        const double tolerance =
            std::max(layout_.cell_rise, settings.walker.climb) + 2 * settings.height_error;
        std::ranges::sort(rims_, {}, [](const Rim& rim) {
            return std::pair(std::int64_t{rim.line} << 32U | rim.low, rim.corner);
        });
        joins_.reserve(rims_.size());
        std::size_t settled = 0;  // No join before this one reaches as far as the rim in hand.
        for (std::uint32_t one = 0; one < rims_.size(); ++one) {
            const Rim& rim = rims_[one];
            while (settled < joins_.size() &&
                   (rims_[joins_[settled].rims[0]].line != rim.line || joins_[settled].high <= rim.low))
                ++settled;
            for (std::uint32_t other = one + 1;
                 other < rims_.size() && rims_[other].line == rim.line && rims_[other].low < rim.high;
                 ++other) {
                if (rims_[other].rising == rim.rising) continue;
                Join join{{one, other}, rims_[other].low, std::min(rim.high, rims_[other].high), 0};
                join.mismatch = mismatch_of(rim, rims_[other], (join.low + join.high) / 2);
                if (join.mismatch <= tolerance) offer(join, settled);
            }
        }
    }

    void list_stretches() {
        stretches_.reserve(2 * joins_.size() + 1);
        for (std::uint32_t number = 0; number < joins_.size(); ++number) {
            const Join& join = joins_[number];
            for (std::uint32_t end = 0; end < 2 && join.low < join.high; ++end) {
                const Rim& rim = rims_[join.rims[end]];
                stretches_.push_back({rim.corner, rim.rising ? join.low : -join.high, number, end});
            }
        }
        std::ranges::sort(stretches_, {},
                          [](const Stretch& one) { return (std::int64_t{one.corner} << 32U) + one.start; });
        stretches_.push_back({.corner = none});
    }

    /// Writes a side as its stretches, with walls between them, and notes where each stretch starts.
    void split_side(std::uint32_t corner, const Stretch*& stretch,
                    Vector<std::array<std::uint32_t, 2>>& twins) {
        Corner next = corners_[corner];
        for (; stretch->corner == corner; ++stretch) {
            const Join& join = joins_[stretch->join];
            const Rim& rim = rims_[join.rims[stretch->end_of_join]];
            const Point start = point_on(rim, rim.rising ? join.low : join.high);
            if (start != next.at) shape_.corners.push_back(next);
            twins[stretch->join][stretch->end_of_join] = count_of(shape_.corners);
            next.at = start;
            shape_.corners.push_back(next);
            next.at = point_on(rim, rim.rising ? join.high : join.low);
        }
        if (next.at != end_of(corner)) shape_.corners.push_back(next);
    }

    void split_sides() {
        list_stretches();
        Vector<std::array<std::uint32_t, 2>> twins(joins_.size(), {none, none}, joins_.get_allocator());
        numbers_.resize(corners_.size() + 1);
        shape_.corners.reserve(corners_.size() + 2 * stretches_.size());
        const Stretch* stretch = stretches_.data();
        for (std::uint32_t corner = 0; corner < corners_.size(); ++corner) {
            numbers_[corner] = count_of(shape_.corners);
            if (stretch->corner == corner) {
                split_side(corner, stretch, twins);
            } else {
                shape_.corners.push_back(corners_[corner]);
            }
        }
        numbers_.back() = count_of(shape_.corners);
        for (Corner& corner : shape_.corners) {
            if (corner.twin < Corner::seam) corner.twin = numbers_[corner.twin];
        }
        for (const auto [one, other] : twins) {
            if (one == none) continue;
            shape_.corners[one].twin = other;
            shape_.corners[other].twin = one;
        }
        for (Polygon& polygon : shape_.polygons) {
            const std::uint32_t end = numbers_[polygon.first_corner + polygon.corner_count];
            polygon.first_corner = numbers_[polygon.first_corner];
            polygon.corner_count = end - polygon.first_corner;
        }
    }

    const Layout& layout_;
    TileShape& shape_;
    Vector<Piece>& pieces_;
    std::uint32_t baked_surfaces_;
    Vector<Corner> corners_;  ///< Before any side is split.
    Vector<Rim> rims_;
    Vector<Join> joins_;
    Vector<Stretch> stretches_;      ///< By corner, and ended by one of corner `none`.
    Vector<std::uint32_t> numbers_;  ///< Of each of `corners_`, in the shape.
};

}  // namespace

void join_parcels(std::span<const Parcel* const> leaves, const Layout& layout, TileShape& shape,
                  Vector<Piece>& pieces) {
    ParcelJoiner(layout, shape, pieces).run(leaves);
}

}  // namespace wend::detail
