#pragma once

#include <span>

#include "bench/row.hpp"

namespace wend::bench {

struct Measured {
    const Row* row = nullptr;
    Outcome outcome;
};

/// Everything that was measured, then the ratios beside their floors and goals.
std::string to_text(std::span<const Measured> results);
std::string to_json(std::span<const Measured> results);

}  // namespace wend::bench
