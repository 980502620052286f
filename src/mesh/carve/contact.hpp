#pragma once

#include "mesh/tile/heights.hpp"

namespace wend::detail {

/// Finds where an obstacle reaches ground that rises and falls under it. Positions are in quanta from the
/// tile's low corner.
class Contact {
public:
    enum class Extent : std::uint8_t { nowhere, everywhere, in_parts };

    Contact(const TileShape& heights, const Layout& layout, Memory* memory)
        : shape_(heights),
          layout_(layout),
          regions_(memory),
          reached_(memory),
          missed_(memory),
          spare_(memory),
          parts_(memory) {}

    /// For a convex region of a surface, and the heights of the ground that the obstacle affects.
    Extent find(std::span<const VecXZ> region, const Surface& surface, HeightRange floors);
    /// After `in_parts`: convex rings that cover what it reaches, and a few quanta more.
    [[nodiscard]] std::span<const Vector<VecXZ>> parts() const { return parts_; }

private:
    enum class Level : std::uint8_t { below, within, above };

    [[nodiscard]] Level level_at(VecXZ point) const;
    [[nodiscard]] VecXZ last_at(Level level, VecXZ from, VecXZ to) const;
    void sample_line(VecXZ from, VecXZ to, double step);
    void sample_across(std::span<const VecXZ> region, double VecXZ::* axis, double at, double step);
    Rect sample(std::span<const VecXZ> region);
    [[nodiscard]] bool spans_a_gap(std::span<const VecXZ> hull) const;
    void cover(const Vector<VecXZ>& region, const Rect& bounds);

    const TileShape& shape_;
    const Layout& layout_;
    const Surface* surface_ = nullptr;
    HeightRange floors_;
    VecXZ middle_;
    Vector<Vector<VecXZ>> regions_;  ///< Yet to be sampled.
    Vector<VecXZ> reached_;
    Vector<VecXZ> missed_;
    Vector<VecXZ> spare_;
    Vector<Vector<VecXZ>> parts_;
};

}  // namespace wend::detail
