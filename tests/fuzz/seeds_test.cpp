#include <gtest/gtest.h>

#include "fuzz/target.hpp"

namespace wend::fuzz {
namespace {

using FuzzTarget = ::testing::TestWithParam<Target>;

TEST_P(FuzzTarget, AcceptsItsSeedsAndRefusesSomeOfThemCutShort) {
    std::size_t refused = 0;
    for (const std::string& seed : GetParam().seeds()) {
        const Result<> outcome = GetParam().run(seed);
        EXPECT_TRUE(outcome.ok()) << outcome.error().message();
        for (const std::size_t size : {std::size_t{0}, seed.size() / 2})
            refused += GetParam().run(std::string_view(seed).substr(0, size)).ok() ? 0 : 1;
    }
    EXPECT_GT(refused, 0U);
}

INSTANTIATE_TEST_SUITE_P(Each, FuzzTarget, ::testing::ValuesIn(all_targets()),
                         [](const auto& each) { return std::string(each.param.name); });

}  // namespace

}  // namespace wend::fuzz
