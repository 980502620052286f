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

TEST(Error, IsACStringThatElidesOnlyWholeCharacters) {
    for (std::size_t shift = 0; shift < 4; ++shift) {
        Error error(ErrorCode::file, std::string(shift, 'x'));
        for (int i = 0; i < 200; ++i) error = Error(ErrorCode::file, error.message(), "\xf0\x9f\x98\x80");
        std::string text(error.message().data());  // NOLINT(bugprone-suspicious-stringview-data-usage)
        ASSERT_EQ(text, error.message());
        for (std::size_t at = 0; (at = text.find("\xf0\x9f\x98\x80")) != std::string::npos;)
            text.erase(at, 4);
        EXPECT_EQ(text.find_first_not_of("x."), std::string::npos) << shift;
    }
}

TEST(ErrorCode, IsSpelledAsItIsDeclared) {
    EXPECT_EQ(to_string(ErrorCode::bad_argument), "bad_argument");
    EXPECT_EQ(to_string(ErrorCode::budget_spent), "budget_spent");
}

TEST(Result, OfABoolDoesNotPassForItsAnswer) {
    static_assert(!std::is_constructible_v<bool, Result<bool>> && std::is_constructible_v<bool, Result<int>>);
    EXPECT_FALSE(Result<bool>(false).value_or(true));
    EXPECT_TRUE(Result<bool>(Error(ErrorCode::stale)).value_or(true));
}

TEST(Vec3, MovesTowardsAPointWithoutPassingIt) {
    EXPECT_EQ(move_towards({1, 0, 0}, {7, 0, 8}, 5), (Vec3{4, 0, 4}));
    EXPECT_EQ(move_towards({1, 0, 0}, {7, 0, 8}, 11), (Vec3{7, 0, 8}));
    EXPECT_EQ(move_towards({1, 0, 0}, {1, 0, 0}, -1), (Vec3{1, 0, 0}));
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

TEST(Bytes, ReadManyVarintsAsTheyReadOneAtATime) {
    Random random(1);
    for (int round = 0; round < 2000; ++round) {
        std::vector<std::byte> bytes(random.below(600));
        const auto rarity = 2 + random.below(12);
        for (std::byte& byte : bytes)
            byte = static_cast<std::byte>(random.below(0x80) + (random.below(rarity) == 0 ? 0x80 : 0));
        detail::ByteReader many(bytes);
        detail::ByteReader single(bytes);
        while (many.remaining() != 0) {
            std::vector<std::int64_t> numbers(1 + random.below(300));
            numbers.resize(many.signed_varints(numbers));
            ASSERT_FALSE(numbers.empty());
            for (const std::int64_t number : numbers) ASSERT_EQ(number, single.signed_varint());
            ASSERT_EQ(many.remaining(), single.remaining());
        }
        ASSERT_EQ(many.failed(), single.failed());
    }
}

RC_GTEST_PROP(Hash, OfTwoAtOnceIsThatOfEach, (const std::string& one, const std::string& other)) {
    const auto first = std::as_bytes(std::span(one));
    const auto second = std::as_bytes(std::span(other));
    RC_ASSERT(detail::hash_both(first, second)[0] == detail::hash_bytes(first));
    RC_ASSERT(detail::hash_both(first, second)[1] == detail::hash_bytes(second));
}

TEST(Hash, TellsTrailingZerosApart) {
    const std::array<std::byte, 9> zeros{};
    EXPECT_NE(detail::hash_bytes(zeros), detail::hash_bytes(std::span(zeros).first(8)));
    EXPECT_NE(detail::hash_bytes(std::span(zeros).first(1)), detail::hash_bytes({}));
}

}  // namespace
}  // namespace wend
