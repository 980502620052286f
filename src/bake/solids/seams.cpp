// A crack starts at a vertex that both its sides share, so it is closed from there like a zip, with no
// search in space: of two rims that leave a vertex along one line, the longer is cut where the shorter ends.
#include "bake/solids/seams.hpp"

#include <bit>

#include "base/hash.hpp"

namespace wend::detail::solids {
namespace {

/// Makes one node of the vertices that are within `seam_slack` of its first, on each axis.
class Nodes {
public:
    Nodes(std::span<const Vec3> vertices, std::size_t expected, Memory* memory)
        : vertices_(vertices),
          of_vertex_(vertices.size(), none, memory),
          firsts_(memory),
          entries_(memory),
          heads_(std::bit_ceil(2 * expected + 1), none, memory) {
        firsts_.reserve(expected);
        entries_.reserve(2 * expected);
    }

    std::uint32_t of(std::uint32_t vertex) {
        if (of_vertex_[vertex] == none) of_vertex_[vertex] = find_or_add(vertex);
        return of_vertex_[vertex];
    }
    [[nodiscard]] std::uint32_t count() const { return count_of(firsts_); }
    [[nodiscard]] std::uint32_t vertex(std::uint32_t node) const { return firsts_[node]; }
    [[nodiscard]] Vec3 at(std::uint32_t node) const { return vertices_[firsts_[node]]; }

private:
    using Cell = std::array<std::uint64_t, 3>;
    struct Entry {
        std::uint32_t node;
        std::uint32_t next;
    };

    /// Cells are a quarter of a metre, and placed so that round coordinates are far from their borders.
    static Cell cell_of(Vec3 at, double shift) {
        const auto along = [&](double value) {
            return static_cast<std::uint64_t>(static_cast<std::int64_t>(value * 4 + (shift * 4 + 1e8 + 0.1)));
        };
        return {along(at.x), along(at.y), along(at.z)};
    }

    std::uint32_t& head(const Cell& cell) {
        return heads_[mix(cell[0] + (cell[1] << 21U) + (cell[2] << 42U)) & (heads_.size() - 1)];
    }

    /// A node is listed in every cell that it reaches, so a search reads only one.
    std::uint32_t find_or_add(std::uint32_t vertex) {
        const Vec3 point = vertices_[vertex];
        for (std::uint32_t i = head(cell_of(point, 0)); i != none; i = entries_[i].next) {
            const Vec3 gap = at(entries_[i].node) - point;
            if (std::max({std::abs(gap.x), std::abs(gap.y), std::abs(gap.z)}) <= seam_slack)
                return entries_[i].node;
        }
        const Cell low = cell_of(point, -seam_slack);
        const Cell high = cell_of(point, seam_slack);
        for (std::uint64_t x = low[0]; x <= high[0]; ++x) {
            for (std::uint64_t y = low[1]; y <= high[1]; ++y) {
                for (std::uint64_t z = low[2]; z <= high[2]; ++z) {
                    std::uint32_t& first = head({x, y, z});
                    entries_.push_back({count(), first});
                    first = count_of(entries_) - 1;
                }
            }
        }
        firsts_.push_back(vertex);
        return count() - 1;
    }

    std::span<const Vec3> vertices_;
    Vector<std::uint32_t> of_vertex_;
    Vector<std::uint32_t> firsts_;
    Vector<Entry> entries_;
    Vector<std::uint32_t> heads_;
};

class Zipper {
public:
    Zipper(std::span<const Vec3> vertices, std::span<const Rim> rims, Memory* memory)
        : rims_(rims),
          nodes_(vertices, rims.size(), memory),
          strands_(memory),
          heads_(2 * rims.size(), none, memory),
          here_(memory) {
        strands_.reserve(2 * rims.size());
        for (std::uint32_t rim = 0; rim < rims.size(); ++rim) {
            const std::uint32_t from = nodes_.of(rims[rim].from);
            const std::uint32_t to = nodes_.of(rims[rim].to);
            // No modelled edge is likely to be square to this.
            const bool forward = dot(nodes_.at(to) - nodes_.at(from), {0.3371, 0.9137, 0.2269}) > 0;
            if (from != to) add(forward ? from : to, {forward ? to : from, rim, none, forward});
        }
    }

    void zip() {
        Vector<std::uint32_t> waiting(heads_.get_allocator());
        for (std::uint32_t node = 0; node < nodes_.count(); ++node) {
            for (waiting.push_back(node); !waiting.empty();) {
                const std::uint32_t next = waiting.back();
                waiting.pop_back();
                cut_at(next, node, waiting);
            }
        }
    }

    void write(Seams& seams) {
        seams.rims.reserve(strands_.size());
        seams.starts.reserve(strands_.size() + 1);
        for (std::uint32_t node = 0; node < nodes_.count(); ++node) {
            list(node, SIZE_MAX);
            std::ranges::sort(here_, {},
                              [&](std::uint32_t i) { return std::uint64_t{strands_[i].end} << 32U | i; });
            for (std::size_t i = 0; i < here_.size(); ++i) {
                const Strand& strand = strands_[here_[i]];
                Rim rim = rims_[strand.rim];
                rim.from = nodes_.vertex(strand.forward ? node : strand.end);
                rim.to = nodes_.vertex(strand.forward ? strand.end : node);
                seams.rims.push_back(rim);
                if (i + 1 == here_.size() || strands_[here_[i + 1]].end != strand.end)
                    seams.starts.push_back(count_of(seams.rims));
            }
        }
    }

private:
    /// Limits that keep the work linear. What they leave uncut stays open.
    static constexpr std::size_t max_at_node = 32;
    static constexpr std::size_t max_strands_a_rim = 8;

    /// Part of a rim, listed at the node where it starts. Those along one line all run the same way.
    struct Strand {
        std::uint32_t end;
        std::uint32_t rim;
        std::uint32_t next;
        bool forward;  ///< It runs as its rim does.
    };

    void add(std::uint32_t node, Strand strand) {
        strand.next = heads_[node];
        heads_[node] = count_of(strands_);
        strands_.push_back(strand);
    }

    void list(std::uint32_t node, std::size_t most) {
        here_.clear();
        for (std::uint32_t i = heads_[node]; i != none && here_.size() < most; i = strands_[i].next)
            here_.push_back(i);
    }

    /// The nearest end of a strand in `here_` that lies on the way from `start` to `end`, or else `end`.
    [[nodiscard]] std::uint32_t first_stop(Vec3 start, std::uint32_t end) const {
        const Vec3 span = nodes_.at(end) - start;
        const double size = dot(span, span);
        double nearest = size;
        std::uint32_t stop = end;
        for (const std::uint32_t other : here_) {
            const Vec3 offset = nodes_.at(strands_[other].end) - start;
            const double along = dot(offset, span);
            if (along <= 0 || along >= nearest) continue;
            const Vec3 off = cross(offset, span);
            if (dot(off, off) > 3 * seam_slack * seam_slack * size) continue;
            nearest = along;
            stop = strands_[other].end;
        }
        return stop;
    }

    /// The rest of a cut strand moves on to another node, which must wait again if it is not after `reached`.
    void cut_at(std::uint32_t node, std::uint32_t reached, Vector<std::uint32_t>& waiting) {
        if (heads_[node] == none || strands_[heads_[node]].next == none) return;
        list(node, max_at_node);
        for (const std::uint32_t i : here_) {
            const std::uint32_t stop = first_stop(nodes_.at(node), strands_[i].end);
            if (stop == strands_[i].end || strands_.size() >= max_strands_a_rim * rims_.size()) continue;
            add(stop, strands_[i]);
            strands_[i].end = stop;
            if (stop <= reached) waiting.push_back(stop);
        }
    }

    std::span<const Rim> rims_;
    Nodes nodes_;
    Vector<Strand> strands_;
    Vector<std::uint32_t> heads_;  ///< For each node.
    Vector<std::uint32_t> here_;   ///< The strands of the node in hand.
};

}  // namespace

Seams find_seams(std::span<const Vec3> vertices, std::span<const Rim> rims, Memory* memory) {
    Seams seams(memory);
    if (rims.empty()) return seams;
    Zipper zipper(vertices, rims, memory);
    zipper.zip();
    zipper.write(seams);
    return seams;
}

}  // namespace wend::detail::solids
