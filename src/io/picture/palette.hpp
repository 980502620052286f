#pragma once

#include <wend/base/debug_draw.hpp>

namespace wend::io::drawing {

inline constexpr Color white{255, 255, 255};
inline constexpr Color black{0, 0, 0};

/// `from` moved `part` of the way to `to`.
Color mix(Color from, Color to, double part);

/// The smallest of 1, 2 or 5 times a power of ten that is no less than `least`, which is positive.
double round_step(double least);

/// Cuts a range of heights into bands at round numbers. Ground is lighter in each band than in the last,
/// and the bands' edges are the contour lines.
class HeightBands {
public:
    HeightBands(double lowest, double highest);

    /// From 1 to 16.
    [[nodiscard]] int count() const { return count_; }
    [[nodiscard]] double highest() const { return highest_; }
    /// The height at which a band starts.
    [[nodiscard]] double start(int band) const { return (first_ + band) * step_; }
    [[nodiscard]] int band_of(double height) const;
    /// With a single band, that is `default_color`.
    [[nodiscard]] Color color(Ink ink, int band) const;

private:
    double highest_;
    double step_;   ///< Metres from one band to the next.
    double first_;  ///< Steps from height 0 to the first band.
    int count_;
};

}  // namespace wend::io::drawing
