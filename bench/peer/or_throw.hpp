#pragma once

#include <wend/base/result.hpp>

#include <stdexcept>
#include <string>

namespace wend::peer {

/// A comparison cannot go on without both sides, so a refusal ends it with the cause.
template <class T>
T or_throw(Result<T> result) {
    if (!result) throw std::runtime_error(std::string(result.error().message()));
    return std::move(result).value();
}

}  // namespace wend::peer
