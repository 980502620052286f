#pragma once

#include <gtest/gtest.h>
#include <wend/base/result.hpp>

namespace wend::testing {

template <class T>
::testing::AssertionResult refused_with(const Result<T>& result, ErrorCode code, std::string_view words) {
    if (result.ok()) return ::testing::AssertionFailure() << "it was accepted";
    const Error& error = result.error();
    if (error.code() == code && error.message().find(words) != std::string_view::npos)
        return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << to_string(error.code()) << ": " << error.message();
}

}  // namespace wend::testing
