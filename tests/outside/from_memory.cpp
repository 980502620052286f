#include <array>

#include "walk.hpp"

int main() {
    const std::array<float, 4> heights{};
    wend::Ground floor;
    floor.add_heightmap({.heights = heights, .columns = 2, .rows = 2, .spacing = {20, 20}}).value();
    return walks_round_a_post(std::move(floor)) ? 0 : 1;
}
