#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>

namespace wend::testing {

/// The folder that WEND_DATA names, or an empty path.
inline std::filesystem::path public_data() {
    const char* folder = std::getenv("WEND_DATA");
    return folder == nullptr ? std::filesystem::path{} : std::filesystem::path{folder};
}

}  // namespace wend::testing

#define SKIP_WITHOUT_PUBLIC_DATA() \
    if (wend::testing::public_data().empty()) GTEST_SKIP() << "set WEND_DATA to the folder of public maps"
