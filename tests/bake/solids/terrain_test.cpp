#include "bake/solids/terrain.hpp"

#include <gtest/gtest.h>

namespace wend::detail::solids {
namespace {

/// How many faces are kept of upward runs of these lengths, each of which ends at a downward face.
std::size_t kept_of(std::initializer_list<std::size_t> runs) {
    Memory* const memory = std::pmr::get_default_resource();
    TriangleSet set(memory);
    set.vertices = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}};
    for (const std::size_t run : runs) {
        set.faces.insert(set.faces.end(), run, {0, 1, 2});
        set.faces.push_back({0, 2, 1});
    }
    return faces_but_terrain(set, memory).size();
}

TEST(Terrain, IsALongRunOfUpwardFacesWhereverItStarts) {
    constexpr std::size_t least = 65'536;
    for (const std::size_t before : {std::size_t{0}, std::size_t{7}, least - 2, least - 1}) {
        EXPECT_EQ(kept_of({before, least}), before + 2);
        EXPECT_EQ(kept_of({before, least - 1}), before + least + 1);
        EXPECT_EQ(kept_of({3 * least, before, least}), before + 3);
    }
}

}  // namespace
}  // namespace wend::detail::solids
