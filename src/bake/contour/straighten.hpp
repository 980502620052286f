// Stage 10: replaces each arc's staircase of pixels by a few straight sides.
#pragma once

#include "bake/contour/contours.hpp"

namespace wend::detail {

class Straightener {
public:
    struct Vertex {
        Point at;
        std::uint32_t
            first;  ///< With `last`, the traced points that it stands for; one, unless it is a mitre.
        std::uint32_t last;
        float bite = 0;  ///< Quanta of ground that a mitre gives up.
    };

    /// Where straightening gave up ground.
    struct Bite {
        VecXZ at;
        double depth = 0;  ///< Quanta.
        VecXZ inward{};    ///< Of length 1; 0 at a mitre.
    };

    Straightener(const Contours& contours, std::int32_t tile_quanta, Memory* memory)
        : contours_(contours),
          tile_quanta_(tile_quanta),
          states_(memory),
          places_(memory),
          vertices_(memory),
          counts_(memory),
          stack_(memory),
          kept_(memory) {}

    /// Straightens every arc. With `exact`, keeps every turn.
    void run(bool exact);

    /// An arc's vertices, both ends included, are these many from index `Arc::first`.
    [[nodiscard]] std::uint32_t vertex_count(std::uint32_t arc) const { return counts_[arc]; }
    [[nodiscard]] Point at(std::uint32_t vertex) const { return vertices_[vertex].at; }

    /// At a vertex of a wall, and the deepest along the side that starts there.
    [[nodiscard]] std::array<Bite, 2> bites(std::uint32_t arc, std::uint32_t vertex) const;
    /// Gives back some of one of those.
    void mend(std::uint32_t arc, std::uint32_t vertex, bool mitre);
    /// Asks for the side that starts at a vertex to follow its arc more closely. False if it cannot.
    bool refine(std::uint32_t arc, std::uint32_t vertex);
    /// Brings an arc's vertices up to date after `refine`.
    void rebuild(std::uint32_t arc);

private:
    enum State : std::uint8_t { dropped, kept, kept_close, kept_unmitred };

    struct Stray {
        std::uint32_t point = none;
        float excess = 0;  ///< The square of its distance from the side over what is allowed.

        [[nodiscard]] bool too_far() const { return excess > 1; }
    };

    [[nodiscard]] Stray farthest_stray(const ContourArc& arc, std::uint32_t from, std::uint32_t to) const;
    void keep_strays(const ContourArc& arc, std::uint32_t from, std::uint32_t to);
    [[nodiscard]] std::uint32_t kept_after(std::uint32_t point) const;
    [[nodiscard]] std::array<std::uint32_t, 4> sides_at(const ContourArc& arc, std::uint32_t point) const;
    void place(const ContourArc& arc, std::uint32_t point, Point at);
    bool draw_in(const ContourArc& arc, std::uint32_t point);
    bool put_back(const ContourArc& arc, std::uint32_t point);
    bool can_join(const ContourArc& arc, std::uint32_t from, std::uint32_t to);
    void drop_needless(const ContourArc& arc);
    [[nodiscard]] bool find_mitre(Point before, std::span<const std::uint32_t> replaced, Point after,
                                  Vertex& mitre) const;
    [[nodiscard]] std::pair<std::uint32_t, Bite> deepest_bite(std::uint32_t arc, std::uint32_t vertex) const;
    std::uint32_t cut_mitres(const ContourArc& arc);

    const Contours& contours_;
    std::int32_t tile_quanta_;
    Vector<State> states_;  ///< For each traced point.
    Vector<Point> places_;  ///< Where each would be as a vertex. There are more, for loading lanes.
    Vector<Vertex> vertices_;
    Vector<std::uint32_t> counts_;
    Vector<std::uint32_t> stack_;
    Vector<std::uint32_t> kept_;
};

}  // namespace wend::detail
