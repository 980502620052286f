#pragma once

#include <cstdint>
#include <vector>

#include "bake/houses/building.hpp"

namespace wend::testing {

/// What a vertical line meets: one height of a face that it pierces, or a stretch of an upright one beside
/// it.
struct Hit {
    float low = 0;
    float high = 0;
    float up = 0;            ///< The y of the face's unit normal; 0 for an upright face.
    bool solid = false;      ///< The face bounds a solid.
    std::int32_t next = -1;  ///< On the same line.
};

/// A building's triangles, met by vertical lines on a square lattice. The outermost lines meet nothing.
class Lattice {
public:
    Lattice(const Building& building, double spacing);

    [[nodiscard]] double spacing() const { return spacing_; }
    [[nodiscard]] int line_count() const { return static_cast<int>(first_.size()); }
    /// What to add to a line's number to go towards +x, -x, +z and -z. `side ^ 1` is the opposite of `side`.
    [[nodiscard]] int stride(int side) const { return std::array{1, -1, columns_, -columns_}[side]; }
    [[nodiscard]] bool is_outermost(int line) const;
    [[nodiscard]] Vec3 position(int line, double y) const;
    /// The four lines round a point; none if it is outside the lattice.
    [[nodiscard]] std::vector<int> lines_round(Vec3 point) const;

    template <class Visit>
    void for_each_hit(int line, Visit visit) const {
        for (int i = first_[line]; i >= 0; i = hits_[i].next) visit(hits_[i]);
    }

private:
    /// In steps of the lattice from its first line, but with y in metres.
    using Corners = std::array<Vec3, 3>;

    void pierce(const Corners& corners, double up, bool solid);
    void trace_upright(const Corners& corners);
    void add(int x, int z, Hit hit);

    double spacing_;
    Vec3 origin_;
    int columns_ = 0;
    int rows_ = 0;
    std::vector<std::int32_t> first_;
    std::vector<Hit> hits_;
};

}  // namespace wend::testing
