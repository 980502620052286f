#pragma once

#include <initializer_list>
#include <string_view>

namespace wend::detail {

/// The name of an enumerator, from the names of all in order.
template <class Enum>
std::string_view name_of(Enum value, std::initializer_list<std::string_view> names) {
    const auto index = static_cast<std::size_t>(value);
    return index < names.size() ? names.begin()[index] : "unknown";
}

}  // namespace wend::detail
