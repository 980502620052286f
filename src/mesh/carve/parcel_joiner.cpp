#include "mesh/carve/parcel_joiner.hpp"

#include <bit>
#include <numeric>
#include <utility>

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
          rims_(pieces.get_allocator()),
          joins_(pieces.get_allocator()),
          starts_(pieces.get_allocator()),
          stretches_(pieces.get_allocator()),
          numbers_(pieces.get_allocator()) {}

    void run(std::span<const Parcel* const> leaves) {
        std::size_t corners = 0;
        std::size_t polygons = 0;
        std::size_t rims = 0;
        std::int32_t narrowest = layout_.tile_quanta;
        for (const Parcel* leaf : leaves) {
            corners += leaf->corners.size();
            polygons += leaf->polygons.size();
            rims += leaf->rims.size();
            narrowest = std::min(narrowest, leaf->high.x - leaf->low.x);
        }
        shape_.polygons.reserve(polygons);
        pieces_.reserve(polygons);
        rims_.reserve(rims);
        for (const Parcel* leaf : leaves) take_polygons(*leaf);
        pair_rims(narrowest - 1);  // Halving may round down.
        list_stretches();
        shape_.corners.resize(corners + 2 * stretches_.size());
        for (const Parcel* leaf : leaves) write_corners(*leaf);
        shape_.corners.resize(corners_written_);
        for (const Join& join : joins_) {
            if (join.low >= join.high) continue;
            shape_.corners[join.corners[0]].twin = join.corners[1];
            shape_.corners[join.corners[1]].twin = join.corners[0];
        }
    }

private:
    struct Rim : Parcel::Rim {
        std::uint32_t polygon;  ///< In the shape.
    };
    /// A stretch that two rims share.
    struct Join {
        std::array<std::uint32_t, 2> rims;
        std::int32_t low;
        std::int32_t high;  ///< No more than `low` once a better join has taken its place.
        double mismatch;    ///< Metres between the two floors; -1 between pieces of one polygon.
        std::array<std::uint32_t, 2> corners{};
    };

    static Point point_on(const Rim& rim, std::int32_t along) {
        return rim.line % 2 == 0 ? Point{rim.line / 2, along} : Point{along, rim.line / 2};
    }

    std::uint32_t painted_surface(const Surface& painted) {
        const auto found = std::find_if(shape_.surfaces.begin() + baked_surfaces_, shape_.surfaces.end(),
                                        [&](const Surface& one) { return are_painted_alike(one, painted); });
        const auto number = static_cast<std::uint32_t>(found - shape_.surfaces.begin());
        if (found == shape_.surfaces.end()) shape_.surfaces.push_back(painted);
        return number;
    }

    void take_polygons(const Parcel& leaf) {
        const std::uint32_t first = count_of(shape_.polygons);
        for (const Parcel::Rim& rim : leaf.rims)
            rims_.push_back({rim, first + leaf.corners[rim.corner].polygon});
        shape_.polygons.insert(shape_.polygons.end(), leaf.polygons.begin(), leaf.polygons.end());
        pieces_.insert(pieces_.end(), leaf.pieces.begin(), leaf.pieces.end());
        if (leaf.surfaces.empty()) return;
        for (Polygon& polygon : std::span(shape_.polygons).subspan(first)) {
            if (polygon.surface >= baked_surfaces_)
                polygon.surface = painted_surface(leaf.surfaces[polygon.surface - baked_surfaces_]);
        }
    }

    [[nodiscard]] double mismatch_of(const Rim& one, const Rim& other, std::int32_t along) const {
        if (pieces_[one.polygon].source == pieces_[other.polygon].source) return -1;
        const auto height = [&](const Rim& rim) {
            return surface_height(shape_, shape_.surfaces[shape_.polygons[rim.polygon].surface],
                                  point_on(one, along).vec(), layout_);
        };
        return std::abs(height(one) - height(other));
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

    /// The rims' numbers by line, and along each line. Parallel lines are at least `gap` quanta apart.
    [[nodiscard]] Vector<std::uint64_t> rims_in_order(std::uint32_t gap) const {
        const auto shift = static_cast<int>(std::bit_width(gap));
        const auto bin_of = [&](std::int32_t line) { return 2 * (line >> shift) + line % 2; };
        Vector<std::uint64_t> order(rims_.size(), rims_.get_allocator());
        Vector<std::uint32_t> ends(bin_of(2 * layout_.tile_quanta + 1) + 1, rims_.get_allocator());
        for (const Rim& rim : rims_) ++ends[bin_of(rim.line)];
        std::uint32_t sum = 0;
        for (std::uint32_t& end : ends) sum += std::exchange(end, sum);
        for (std::uint32_t number = 0; number < rims_.size(); ++number) {
            const Rim& rim = rims_[number];
            order[ends[bin_of(rim.line)]++] = static_cast<std::uint64_t>(rim.low) << 32U | number;
        }
        std::uint32_t start = 0;
        for (const std::uint32_t end : ends)
            std::ranges::sort(order.begin() + std::exchange(start, end), order.begin() + end);
        return order;
    }

    void pair_rims(std::uint32_t gap) {
        const double tolerance = std::max(layout_.cell_rise, layout_.step_height());
        const Vector<std::uint64_t> order = rims_in_order(gap);
        joins_.reserve(rims_.size());
        std::size_t settled = 0;  // No join before this one reaches as far as the rim in hand.
        for (auto first = order.begin(); first != order.end(); ++first) {
            const auto one = static_cast<std::uint32_t>(*first);
            const Rim& rim = rims_[one];
            while (settled < joins_.size() &&
                   (rims_[joins_[settled].rims[0]].line != rim.line || joins_[settled].high <= rim.low))
                ++settled;
            for (auto second = first + 1; second != order.end(); ++second) {
                const auto other = static_cast<std::uint32_t>(*second);
                if (rims_[other].line != rim.line || rims_[other].low >= rim.high) break;
                if (rims_[other].rising == rim.rising) continue;
                Join join{{one, other}, rims_[other].low, std::min(rim.high, rims_[other].high), 0};
                join.mismatch = mismatch_of(rim, rims_[other], (join.low + join.high) / 2);
                if (join.mismatch <= tolerance) offer(join, settled);
            }
        }
    }

    void list_stretches() {
        starts_.assign(rims_.size() + 1, 0);
        const auto for_each_stretch = [&](auto visit) {
            for (std::uint32_t number = 0; number < 2 * joins_.size(); ++number) {
                const Join& join = joins_[number / 2];
                if (join.low < join.high) visit(starts_[join.rims[number % 2]], number);
            }
        };
        for_each_stretch([](std::uint32_t& start, std::uint32_t) { ++start; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        stretches_.resize(starts_.back());
        for_each_stretch([&](std::uint32_t& start, std::uint32_t number) { stretches_[--start] = number; });
    }

    /// Writes a rim as its stretches, with walls between them. Its first corner has been written.
    void split_rim(std::uint32_t number) {
        const Rim& rim = rims_[number];
        const std::span own =
            std::span(stretches_).subspan(starts_[number], starts_[number + 1] - starts_[number]);
        const auto start_of = [&](std::uint32_t stretch) {
            return rim.rising ? joins_[stretch / 2].low : -joins_[stretch / 2].high;
        };
        if (own.size() > 1) std::ranges::sort(own, {}, start_of);
        std::int32_t reached = rim.rising ? rim.low : rim.high;
        const auto go_on_to = [&](std::int32_t along) {
            if (std::exchange(reached, along) != along && along != (rim.rising ? rim.high : rim.low))
                shape_.corners[corners_written_++] = {point_on(rim, along), Corner::wall, rim.polygon};
        };
        for (const std::uint32_t stretch : own) {
            Join& join = joins_[stretch / 2];
            go_on_to(rim.rising ? join.low : join.high);
            join.corners[stretch % 2] = corners_written_ - 1;
            go_on_to(rim.rising ? join.high : join.low);
        }
    }

    void write_corners(const Parcel& leaf) {
        const std::uint32_t first = corners_written_;
        grow_to(numbers_, leaf.corners.size() + 1);
        std::uint32_t corner = 0;
        const auto copy_up_to = [&](std::uint32_t end) {
            Corner* const out = shape_.corners.data();
            std::uint32_t next = corners_written_;
            for (const std::uint32_t offset = polygons_written_; corner < end; ++corner) {
                (out[numbers_[corner] = next++] = leaf.corners[corner]).polygon += offset;
            }
            corners_written_ = next;
        };
        for (const Parcel::Rim& rim : leaf.rims) {
            copy_up_to(rim.corner + 1);
            split_rim(rims_written_++);
        }
        copy_up_to(count_of(leaf.corners));
        numbers_[corner] = corners_written_;
        for (Corner& written : std::span(shape_.corners).subspan(first, corners_written_ - first)) {
            const std::uint32_t renumbered = numbers_[std::min(written.twin, corner)];
            written.twin = written.twin < Corner::seam ? renumbered : written.twin;
        }
        for (Polygon& polygon : std::span(shape_.polygons).subspan(polygons_written_, leaf.polygons.size())) {
            const std::uint32_t end = numbers_[polygon.first_corner + polygon.corner_count];
            polygon.first_corner = numbers_[polygon.first_corner];
            polygon.corner_count = end - polygon.first_corner;
        }
        polygons_written_ += count_of(leaf.polygons);
    }

    const Layout& layout_;
    TileShape& shape_;
    Vector<Piece>& pieces_;
    std::uint32_t baked_surfaces_;
    Vector<Rim> rims_;
    Vector<Join> joins_;
    Vector<std::uint32_t> starts_;     ///< Of each rim's stretches.
    Vector<std::uint32_t> stretches_;  ///< Twice a join's number, plus which of its rims this is.
    Vector<std::uint32_t> numbers_;    ///< In the shape, of each corner of the leaf in hand.
    std::uint32_t corners_written_ = 0;
    std::uint32_t polygons_written_ = 0;
    std::uint32_t rims_written_ = 0;
};

}  // namespace

void join_parcels(std::span<const Parcel* const> leaves, const Layout& layout, TileShape& shape,
                  Vector<Piece>& pieces) {
    ParcelJoiner(layout, shape, pieces).run(leaves);
}

}  // namespace wend::detail
