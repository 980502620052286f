#pragma once

#include <wend/mesh/link.hpp>

#include <map>

#include "base/containers.hpp"
#include "base/geometry.hpp"

namespace wend::detail {

struct TriangleSet;
struct Volume;

/// Finds the faces, volumes and links near a place, by listing them in the squares of a grid.
class GroundIndex {
public:
    struct Entry {
        enum class Kind : std::uint8_t { faces, volume, link };

        Kind kind = Kind::faces;
        std::uint64_t serial = 0;  ///< For a link, its place among the ground's.
        std::uint32_t first = 0;   ///< Of a run of a set's faces.
        std::uint32_t end = 0;

        friend auto operator<=>(const Entry&, const Entry&) = default;
    };

    explicit GroundIndex(Memory* memory) : squares_(memory), large_(memory) {}

    void add(const TriangleSet& set);
    void add(const Volume& volume);
    void add(const Link& link, std::size_t place);
    /// For a set or a volume within those bounds, in metres.
    void remove(std::uint64_t serial, const Rect& bounds);

    /// Sorted, and each face once: all that touch a rectangle, and some more.
    [[nodiscard]] Vector<Entry> near(const Rect& rect, Memory* memory) const;

private:
    /// Inclusive.
    using Block = std::pair<Point, Point>;

    static Block block_under(const Rect& rect);
    void list(const Block& block, const Entry& entry);
    template <class Self, class Visit>
    static void for_each_square(Self& self, const Block& block, Visit visit);

    std::pmr::map<Point, Vector<Entry>> squares_;
    Vector<std::pair<Entry, Block>> large_;  ///< Those that cover too many squares to be listed in each.
};

}  // namespace wend::detail
