#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <wend/base.hpp>

#include <cmath>
#include <string>

#include "base/bytes.hpp"
#include "base/hash.hpp"
#include "base/heap.hpp"
#include "base/parallel.hpp"

namespace wend {
namespace {

TEST(Random, GivesThePublishedSequenceOfSplitMix64) {
    Random random(1234567);
    EXPECT_EQ(random.next(), 6457827717110365317U);
    EXPECT_EQ(random.next(), 3203168211198807973U);
    EXPECT_EQ(random.below(0), 0U);
}

TEST(Transform, ComposesInOrderAndKnowsAMirror) {
    const Transform both =
        Transform::z_up().then(Transform::scaling(0.5)).then(Transform::translation({1, 0, 0}));
    EXPECT_EQ(both.apply({2, 4, 6}), (Vec3{2, 3, -2}));
    EXPECT_FALSE(both.mirrors());
    EXPECT_TRUE(Transform::scaling(-1).mirrors());
}

TEST(Error, JoinsTextNumbersAndPoints) {
    const Error error(ErrorCode::bad_data, "at ", Vec3{1, 0.25, NAN}, ": ", -3, " of ", std::size_t{7},
                      std::string(" m"));
    EXPECT_EQ(error.message(), "at (1, 0.25, NaN): -3 of 7 m");
}

TEST(Error, KeepsBothEndsOfALongMessage) {
    const Error error(ErrorCode::file, "start", std::string(2000, '/'), "the cause");
    EXPECT_TRUE(error.message().starts_with("start/"));
    EXPECT_TRUE(error.message().ends_with("/the cause"));
}

TEST(ResultDeathTest, TakingTheValueOfAFailureSaysWhy) {
    const Result<int> failed = Error(ErrorCode::bad_argument, "the reason");
    EXPECT_DEATH(static_cast<void>(failed.value()), "the reason");
}

TEST(CountingResource, CountsBytesPeakAndAllocations) {
    CountingResource memory;
    void* first = memory.allocate(100);
    void* second = memory.allocate(50);
    memory.deallocate(first, 100);
    EXPECT_EQ(memory.bytes(), 50U);
    memory.deallocate(second, 50);
    EXPECT_EQ(memory.bytes(), 0U);
    EXPECT_EQ(memory.peak_bytes(), 150U);
    EXPECT_EQ(memory.allocations(), 2U);
}

TEST(ThreadPool, RunsEachIndexOnceWithNoWorkerShared) {
    ThreadPool pool(4);
    for (const std::size_t count : {0, 1, 3, 1000}) {
        std::vector<int> runs(count);
        std::array<std::atomic<int>, 4> busy{};
        detail::parallel_for(pool, count, [&](std::size_t index, std::size_t worker) {
            runs[index] += ++busy.at(worker);
            --busy.at(worker);
        });
        EXPECT_EQ(runs, std::vector<int>(count, 1));
    }
}

RC_GTEST_PROP(Heap, PopsByKeyThenItem, (const std::vector<std::uint8_t>& keys)) {
    detail::Heap heap(std::pmr::get_default_resource());
    std::vector<std::pair<int, std::uint32_t>> expected;
    for (const std::uint8_t key : keys) {
        expected.emplace_back(key % 8, static_cast<std::uint32_t>(keys.size() - expected.size()));
        heap.push({static_cast<double>(expected.back().first), expected.back().second});
    }
    std::ranges::sort(expected);
    for (const auto& entry : expected) RC_ASSERT(heap.pop().item == entry.second);
    RC_ASSERT(heap.empty());
}

RC_GTEST_PROP(Bytes, ReadBackAndFailPastTheEnd, (std::uint64_t whole, std::int32_t small)) {
    std::pmr::vector<std::byte> bytes;
    detail::ByteWriter out(bytes);
    out.u64(whole);
    out.varint(whole >> 1U);
    out.signed_varint(small);
    detail::ByteReader in(bytes);
    RC_ASSERT(in.u64() == whole);
    RC_ASSERT(in.varint() == whole >> 1U);
    RC_ASSERT(in.signed_varint() == small);
    RC_ASSERT(!in.failed());
    RC_ASSERT(in.u8() == 0);
    RC_ASSERT(in.failed());
}

TEST(Hash, TellsTrailingZerosApart) {
    const std::array<std::byte, 9> zeros{};
    EXPECT_NE(detail::hash_bytes(zeros), detail::hash_bytes(std::span(zeros).first(8)));
    EXPECT_NE(detail::hash_bytes(std::span(zeros).first(1)), detail::hash_bytes({}));
}

}  // namespace
}  // namespace wend
