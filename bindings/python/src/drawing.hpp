#pragma once

#include "scope.hpp"

namespace wend::python {

/// The corners of what `draw` gives for one feature of a map, and the area under each shape.
template <class Map>
std::tuple<List<Vec3>, List<std::uint8_t>> drawn(const Map& map, Feature feature) {
    struct Collector final : DebugDraw {
        void triangle(Vec3 a, Vec3 b, Vec3 c, Ink ink) override { add({a, b, c}, ink); }
        void line(Vec3 from, Vec3 to, Ink ink) override { add({from, to}, ink); }
        void point(Vec3 /*at*/, Ink /*ink*/) override {}

        void add(std::initializer_list<Vec3> shape, Ink ink) {
            if (ink.feature != wanted) return;
            corners.insert(corners.end(), shape);
            areas.push_back(ink.area);
        }

        Feature wanted{};
        List<Vec3> corners;
        List<std::uint8_t> areas;
    } collector;
    collector.wanted = feature;
    draw(map, collector);
    return {std::move(collector.corners), std::move(collector.areas)};
}

}  // namespace wend::python
