#pragma once

#include <string>

#include "level.hpp"

/// Stands in for a game's renderer: it paints in the order that it is told to, into an SVG.
class Drawing {
public:
    explicit Drawing(const wend::iso::Camera& camera);

    void tile(wend::TilePos tile, Colour colour);
    void route(const wend::Route& route, Colour colour);
    void box(const Thing& thing);
    /// A ring at a screen point, with a line of plain words.
    void label(wend::iso::Point at, std::string_view words);
    [[nodiscard]] std::string svg() const { return text_ + "</svg>\n"; }

private:
    void face(std::initializer_list<wend::iso::Point> corners, Colour colour, double light);

    wend::iso::Camera camera_;
    std::string text_;
};
