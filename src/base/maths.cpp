// Cody and Waite's reduction to an eighth of a turn, then Taylor series.
#include <wend/base/maths.hpp>

#include <array>
#include <cmath>
#include <limits>

#include "base/geometry.hpp"

namespace wend {
namespace {

/// An angle as whole quarter turns plus a remainder, whose rounding error is `tail`.
struct Reduced {
    int quarters;
    double head;
    double tail;
};

Reduced reduce(double angle) {
    // A quarter turn in pieces short enough that their products with a 20-bit count are exact.
    constexpr double first = 0x1.921fb544p+0;
    constexpr double second = 0x1.0b4611a6p-34;
    constexpr double third = 0x1.3198a2e037073p-69;
    const int quarters = detail::round_to_int(angle * (4 / tau));
    const double coarse = angle - quarters * first;
    const double fine = quarters * second;
    const double rough = coarse - fine;
    const double lost = rough - coarse;
    const double rest = ((coarse - (rough - lost)) - (fine + lost)) - quarters * third;
    const double head = rough + rest;
    return {quarters, head, (rough - head) + rest};
}

/// The sum of (-1)^k square^k / (first_power + 2k)! over eight terms.
template <int FirstPower>
double alternating_series(double square) {
    constexpr auto terms = [] {
        std::array<double, 8> inverse{};
        double factorial = 1;
        for (int n = 1; n < FirstPower + 16; ++n) {
            factorial *= n;
            if (n >= FirstPower && (n - FirstPower) % 2 == 0)
                inverse[7 - (n - FirstPower) / 2] = 1 / factorial;
        }
        return inverse;
    }();
    double sum = 0;
    for (const double term : terms) sum = term - square * sum;
    return sum;
}

double sine_of(Reduced angle) {
    const double x = angle.head;
    const double square = x * x;
    double value = 0;
    if ((angle.quarters & 1) == 0) {
        value = x + (angle.tail * (1 - square / 2) - x * square * alternating_series<3>(square));
    } else {
        const double half = square / 2;
        const double lead = 1 - half;
        value =
            lead + (((1 - lead) - half) + (square * square * alternating_series<4>(square) - x * angle.tail));
    }
    return (angle.quarters & 2) == 0 ? value : -value;
}

bool in_range(double angle) { return std::abs(angle) <= 1e9; }

}  // namespace

double radians(double degrees) { return degrees * (tau / 360); }

double sin(double angle) {
    return in_range(angle) ? sine_of(reduce(angle)) : std::numeric_limits<double>::quiet_NaN();
}

double cos(double angle) {
    if (!in_range(angle)) return std::numeric_limits<double>::quiet_NaN();
    Reduced reduced = reduce(angle);
    ++reduced.quarters;
    return sine_of(reduced);
}

}  // namespace wend
