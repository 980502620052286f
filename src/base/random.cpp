// Steele, Lea and Flood, "Fast splittable pseudorandom number generators" (2014).
#include <wend/base/random.hpp>

#include "base/hash.hpp"

namespace wend {

std::uint64_t Random::next() {
    state_ += 0x9e3779b97f4a7c15U;
    return detail::mix(state_);
}

double Random::unit() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

double Random::between(double low, double high) { return low + (high - low) * unit(); }

std::uint32_t Random::below(std::uint32_t count) {
    return count == 0 ? 0 : static_cast<std::uint32_t>(next() % count);
}

}  // namespace wend
