// A ground as bytes, for pickling. They are for the same version of Wend, on machines of one byte order.
#pragma once

#include <wend/bake/ground.hpp>

#include <vector>

namespace wend::python {

std::pmr::vector<std::byte> ground_to_bytes(const Ground& ground);
/// Refuses damage, by a checksum. Like any pickle, the bytes must come from someone who is trusted.
Result<Ground> ground_from_bytes(std::span<const std::byte> bytes);

}  // namespace wend::python
