// Each function reduces its argument to a short range, as Cody and Waite do, then sums a Taylor series.
#include <wend/base/maths.hpp>

#include <array>
#include <bit>
#include <cfloat>
#include <cmath>
#include <limits>
#include <numbers>

#include "base/geometry.hpp"

static_assert(FLT_EVAL_METHOD == 0 || FLT_EVAL_METHOD == 16,
              "x87 arithmetic would change Wend's results; compile with -msse2 -mfpmath=sse");
static_assert(std::numeric_limits<double>::is_iec559);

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

/// A constant to more places than one double holds.
struct Split {
    double head;
    double tail;
};

/// The head is short enough that its product with an exponent is exact.
constexpr Split log_of_two{0x1.62e42feep-1, 0x1.a39ef35793c76p-33};  // NOLINT(modernize-use-std-numbers)
constexpr Split eighth_turn{0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55};
constexpr Split arctangent_of_half{0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56};

/// The sum of ratio^k / (2k + 3) over `Terms` terms.
template <int Terms>
double odd_series(double ratio) {
    constexpr auto terms = [] {
        std::array<double, Terms> inverse{};
        for (int k = 0; k < Terms; ++k) inverse[Terms - 1 - k] = 1.0 / (2 * k + 3);
        return inverse;
    }();
    double sum = 0;
    for (const double term : terms) sum = term + ratio * sum;
    return sum;
}

/// For a slope from 0 to 1.
Split arctangent(double slope) {
    const auto beyond_first_term = [](double x) { return -x * (x * x) * odd_series<23>(-x * x); };
    if (slope < 7.0 / 16) return {slope, beyond_first_term(slope)};
    const double pivot = slope < 11.0 / 16 ? 0.5 : 1;
    const Split base = pivot == 1 ? eighth_turn : arctangent_of_half;
    const double rest = (slope - pivot) / (1 + pivot * slope);
    return {base.head, rest + (beyond_first_term(rest) + base.tail)};
}

/// For an exponent from -1022 to 1023.
double power_of_two(int exponent) {
    return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52U);
}

}  // namespace

double radians(double degrees) { return degrees * (tau / 360); }

double degrees(double radians) { return radians * (360 / tau); }

double clamp(double value, double low, double high) { return std::max(std::min(value, high), low); }

double lerp(double a, double b, double t) { return t <= 0.5 ? a + (b - a) * t : b - (b - a) * (1 - t); }

Vec3 lerp(Vec3 a, Vec3 b, double t) { return {lerp(a.x, b.x, t), lerp(a.y, b.y, t), lerp(a.z, b.z, t)}; }

double smoothstep(double from, double to, double value) {
    if (from == to && value == to) return 1;
    const double t = clamp((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

double maths::sin(double angle) {
    return in_range(angle) ? sine_of(reduce(angle)) : std::numeric_limits<double>::quiet_NaN();
}

double maths::cos(double angle) {
    if (!in_range(angle)) return std::numeric_limits<double>::quiet_NaN();
    Reduced reduced = reduce(angle);
    ++reduced.quarters;
    return sine_of(reduced);
}

double maths::atan2(double y, double x) {
    if (std::isnan(x) || std::isnan(y)) return std::numeric_limits<double>::quiet_NaN();
    if (y == 0) return x < 0 ? tau / 2 : 0;
    const double across = std::abs(x);
    const double up = std::abs(y);
    const Split part = arctangent(up == across ? 1 : std::min(up, across) / std::max(up, across));
    // The angle is measured from the nearest axis, forwards or back.
    const bool steep = up > across;
    const double flat_eighths = x < 0 ? 4 : 0;
    const double eighths = steep ? 2 : flat_eighths;
    const double sign = steep == (x < 0) ? 1 : -1;
    const double axis = eighths * eighth_turn.head;
    const double rough = axis + sign * part.head;
    const double lost = (axis - rough) + sign * part.head;
    return std::copysign(rough + (lost + (eighths * eighth_turn.tail + sign * part.tail)), y);
}

double maths::exp(double power) {
    if (std::isnan(power)) return std::numeric_limits<double>::quiet_NaN();
    power = clamp(power, -750, 710);  // These give 0 and infinity.
    const int doublings = detail::round_to_int(power * std::numbers::log2e);
    const double head = power - doublings * log_of_two.head;
    const double tail = doublings * log_of_two.tail;
    const double x = head - tail;
    const double higher_terms = x * x * (alternating_series<2>(-x * x) + x * alternating_series<3>(-x * x));
    const double near_one = 1 + (head + (higher_terms - tail));
    return near_one * power_of_two(doublings / 2) * power_of_two(doublings - doublings / 2);
}

double maths::log(double value) {
    if (std::isnan(value) || value < 0) return std::numeric_limits<double>::quiet_NaN();
    if (value == 0) return -detail::infinity;
    if (value == detail::infinity) return value;
    int doublings = 0;
    double near_one = std::frexp(value, &doublings);
    if (near_one < std::numbers::sqrt2 / 2) {
        near_one *= 2;
        --doublings;
    }
    // log(1 + x) is 2 artanh(s), arranged so that x itself, which is exact, carries most of it.
    const double x = near_one - 1;
    const double s = x / (2 + x);
    const double half_square = x * x / 2;
    const double rest = s * (half_square + 2 * s * s * odd_series<11>(s * s)) + doublings * log_of_two.tail;
    return doublings * log_of_two.head + (x - (half_square - rest));
}

}  // namespace wend
