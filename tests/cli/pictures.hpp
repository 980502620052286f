// Pictures, read back with libpng and pugixml.
#pragma once

#include <png.h>

#include <wend/io/picture.hpp>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "cli/workspace.hpp"

namespace wend::testing {

struct Spot {
    double x = 0;
    double y = 0;
};

class Image {
public:
    explicit Image(const std::string& bytes) {
        png_image image{};
        image.version = PNG_IMAGE_VERSION;
        EXPECT_NE(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()), 0);
        image.format = PNG_FORMAT_RGB;
        width_ = image.width;
        pixels_.resize(width_ * image.height);
        EXPECT_NE(png_image_finish_read(&image, nullptr, pixels_.data(), 0, nullptr), 0);
    }

    [[nodiscard]] Color at(Spot spot) const {
        return pixels_.at(static_cast<std::size_t>(spot.y) * width_ + static_cast<std::size_t>(spot.x));
    }
    [[nodiscard]] long count(Color color) const { return std::ranges::count(pixels_, color); }

private:
    std::size_t width_ = 0;
    std::vector<Color> pixels_;
};

using Outline = std::vector<Spot>;

inline std::vector<Outline> outlines(pugi::xml_node path) {
    std::vector<Outline> found;
    std::istringstream data(path.attribute("d").value());
    for (char mark = 0; data >> mark;) {
        if (mark == 'M') found.emplace_back();
        if (mark != 'M' && mark != 'l') data.unget();
        Spot step;
        data >> step.x >> step.y;
        const Spot last = found.back().empty() ? Spot{} : found.back().back();
        found.back().push_back({last.x + step.x, last.y + step.y});
    }
    return found;
}

inline bool encloses(pugi::xml_node path, Spot spot) {
    bool inside = false;
    for (const Outline& outline : outlines(path)) {
        for (std::size_t i = 1; i < outline.size(); ++i) {
            const Spot a = outline[i - 1];
            const Spot b = outline[i];
            if ((a.y > spot.y) != (b.y > spot.y) && spot.x < a.x + (b.x - a.x) * (spot.y - a.y) / (b.y - a.y))
                inside = !inside;
        }
    }
    return inside;
}

inline int brightness(Color color) { return color.red + color.green + color.blue; }

class Pictures : public Workspace {
protected:
    /// Saves both formats, which share a layout.
    Image save(const io::Picture& picture) {
        picture.save(file("a.png")).value();
        picture.save(file("a.svg")).value();
        load("a.svg");
        return Image(read("a.png"));
    }

    void load(const char* name) { ASSERT_TRUE(svg_.load_file(file(name).c_str())); }

    [[nodiscard]] pugi::xml_node of_class(const std::string& name) const {
        return svg_.select_node(("//*[@class='" + name + "']").c_str()).node();
    }

    [[nodiscard]] pugi::xml_node label(const std::string& text) const {
        return svg_.select_node(("//text[.='" + text + "']").c_str()).node();
    }

    [[nodiscard]] Spot centre(const std::string& name) const {
        return {of_class(name).attribute("cx").as_double(), of_class(name).attribute("cy").as_double()};
    }

    /// In a plan whose route runs from (5, 10) to (35, 10).
    [[nodiscard]] Spot place(double x, double z) const {
        return {centre("start").x + (x - 5) * scale(), centre("start").y + (z - 10) * scale()};
    }
    [[nodiscard]] double scale() const { return (centre("end").x - centre("start").x) / 30; }

    pugi::xml_document svg_;
};

}  // namespace wend::testing
