#pragma once

#include <cstdint>

namespace wend {

/// A seeded generator (SplitMix64) that gives the same numbers everywhere. Copy it to save its state.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next();
    /// Uniform in [0, 1).
    double unit();
    /// Uniform from `low` to `high`.
    double between(double low, double high);
    /// Uniform in [0, count); 0 when count is 0.
    std::uint32_t below(std::uint32_t count);

private:
    std::uint64_t state_;
};

}  // namespace wend
