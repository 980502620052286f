#include <wend/base/debug_draw.hpp>

#include <array>

namespace wend {

Color default_color(Ink ink) {
    // Area 1, the ordinary ground, is green; the others take turns at colours that stand apart from it.
    constexpr Color ordinary{126, 184, 122};
    constexpr std::array<Color, 10> others{{{92, 164, 222},
                                            {186, 140, 92},
                                            {232, 202, 96},
                                            {168, 132, 204},
                                            {84, 200, 196},
                                            {230, 150, 176},
                                            {160, 164, 172},
                                            {236, 158, 88},
                                            {112, 126, 206},
                                            {190, 204, 92}}};
    switch (ink.feature) {
        case Feature::ground:
            return ink.area <= 1 ? ordinary : others[(ink.area - 2U) % others.size()];
        case Feature::portal:
            return {70, 96, 84};
        case Feature::road:
            return {104, 116, 132};
        case Feature::wall:
            return {28, 32, 40};
        case Feature::link:
            return {150, 30, 200};
        case Feature::route:
            return {226, 44, 52};
        case Feature::start:
            return {24, 88, 220};
        case Feature::end:
            return {255, 170, 0};
        case Feature::cramped:
            return {138, 98, 110};
    }
    return {};
}

}  // namespace wend
