#include <cmath>

#include "io/base64.hpp"
#include "io/decimal.hpp"
#include "io/picture/canvas.hpp"
#include "io/picture/font.hpp"
#include "io/picture/regions.hpp"

namespace wend::io::drawing {
namespace {

std::string hex(Color color) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text = "#";
    for (const unsigned channel : {color.red, color.green, color.blue}) {
        text += digits[channel >> 4U];
        text += digits[channel & 15U];
    }
    return text;
}

std::string escaped(std::string_view text) {
    std::string safe;
    for (std::string_view letter : letters(text)) {
        if (letter == "&") letter = "&amp;";
        if (letter == "<") letter = "&lt;";
        if (letter == ">") letter = "&gt;";
        safe += letter;
    }
    return safe;
}

Pixel in_tenths(Pixel at) { return {std::round(at.x * 10), std::round(at.y * 10)}; }

/// Relative steps are short, and taking them between rounded points keeps errors from adding up.
void append_path(std::string& data, const Polyline& line) {
    Pixel pen;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const Pixel step = (in_tenths(line[i]) - pen) * 0.1;
        pen = in_tenths(line[i]);
        data += "Ml "[std::min<std::size_t>(i, 2)];
        data.append(decimal(step.x, 1)).append(" ").append(decimal(step.y, 1));
    }
    data += '\n';
}

std::string class_of(Paint paint) {
    if (!paint.is_ground()) return "shadow";
    if (paint.feature == Feature::cramped) return "cramped";
    return std::string("ground area-").append(std::to_string(paint.area));
}

class SvgCanvas final : public Canvas {
public:
    void open(Pixel size) override {
        out_ = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\"";
        set("width", size.x);
        set("height", size.y);
        set("viewBox", std::string("0 0 ").append(decimal(size.x, 0)).append(" ").append(decimal(size.y, 0)));
        set("font-family", "DejaVu Sans Mono, Menlo, Consolas, monospace");
        set("font-size", font_size);
        set("stroke-linecap", "round");
        set("stroke-linejoin", "round");
        out_ += ">\n";
        rectangle({}, size, white);
    }

    void rectangle(Pixel corner, Pixel size, Color color) override {
        out_ += "<rect";
        set("x", corner.x);
        set("y", corner.y);
        set("width", size.x);
        set("height", size.y);
        set("fill", hex(color));
        out_ += "/>\n";
    }

    // Each region's outline is its contour line, and also closes the hairlines between regions.
    void ground(const DepthBuffer& buffer) override {
        const auto regions = trace_regions(buffer);
        for (const auto& [paint, outlines] : regions) {
            std::string data;
            for (const Polyline& outline : outlines) append_path(data, outline);
            const Color color = buffer.color(paint);
            out_ += "<path";
            set("class", class_of(paint));
            set("fill", hex(color));
            set("stroke", hex(mix(color, black, paint.is_ground() ? 0.14 : 0)));
            set("stroke-width", 0.8);
            end_path(data);
        }
    }

    void tiles(const TileSheet& sheet) override {
        constexpr std::size_t most_shapes = 25'000;
        const std::optional<std::vector<TileSheet::Patch>> patches = sheet.patches(most_shapes);
        if (!patches) {
            embed(sheet.pixels(), sheet.camera().corner(), sheet.camera().size());
            return;
        }
        for (const TileSheet::Patch& patch : *patches) {
            std::string data;
            for (const Polyline& outline : patch.outlines) append_path(data, outline);
            out_ += "<path";
            set("class", patch.role);
            set("fill", hex(patch.color));
            set("stroke", hex(patch.color));  // Closes the hairlines between neighbours.
            set("stroke-width", 0.6);
            end_path(data);
        }
    }

    void stroke(const std::vector<Polyline>& lines, const Pen& pen, std::string_view role) override {
        constexpr std::size_t longest_data = 1'000'000;  // XML parsers refuse ten times this.
        std::string data;
        for (const Polyline& line : lines) {
            append_path(data, simplified(line, 0.05));
            if (data.size() < longest_data && &line != &lines.back()) continue;
            start_stroke(pen, role);
            end_path(data);
            data.clear();
        }
    }

    void disc(Pixel centre, double radius, Color color, std::string_view role) override {
        start_disc(centre, radius, color, role);
        out_ += "/>\n";
    }

    void text(Pixel at, std::string_view text, const TextStyle& style) override {
        const double size = font_size * (style.title ? title_scale : 1);
        out_ += "<text";
        set("x", at.x);
        set("y", at.y + size * 0.36);
        set("fill", hex(style.color));
        if (style.align != Align::left) set("text-anchor", style.align == Align::centre ? "middle" : "end");
        if (style.title) {
            set("font-size", size);
            set("font-weight", "bold");
        }
        out_.append(">").append(escaped(text)).append("</text>\n");
    }

    void animate(const Reel& reel) override {
        for (std::size_t track = 0; track < reel.tracks.size(); ++track) {
            const Reel::Disc& still = reel.disc(reel.still(), track);
            start_disc(still.centre, still.radius, reel.tracks[track].color, reel.tracks[track].role);
            out_ += ">\n";
            vary("cx", reel, [&](std::size_t frame) { return reel.disc(frame, track).centre.x; });
            vary("cy", reel, [&](std::size_t frame) { return reel.disc(frame, track).centre.y; });
            vary("r", reel, [&](std::size_t frame) { return reel.disc(frame, track).radius; });
            out_ += "</circle>\n";
        }
    }

    Result<std::string> close() override {
        if (failure_) return *failure_;
        return std::move(out_.append("</svg>\n"));
    }

private:
    static constexpr double font_size = letter_width / 0.6;  ///< Fixed-width letters are 0.6 em wide.

    void set(std::string_view name, std::string_view value) {
        out_.append(" ").append(name).append("=\"").append(value).append("\"");
    }
    void set(std::string_view name, double value) { set(name, decimal(value, 2)); }

    void start_disc(Pixel centre, double radius, Color color, std::string_view role) {
        out_ += "<circle";
        set("class", role);
        set("cx", centre.x);
        set("cy", centre.y);
        set("r", radius);
        set("fill", hex(color));
    }

    /// Animates an attribute, unless it is the same in every frame.
    template <class Value>
    void vary(std::string_view name, const Reel& reel, const Value& value_in) {
        std::string values;
        bool varies = false;
        for (std::size_t frame = 0; frame < reel.frames(); ++frame) {
            values.append(frame == 0 ? "" : ";").append(decimal(value_in(frame), 1));
            varies = varies || value_in(frame) != value_in(0);
        }
        if (!varies) return;
        out_ += "<animate";
        set("attributeName", name);
        set("dur", decimal(reel.frame_seconds * static_cast<double>(reel.frames() - 1), 6).append("s"));
        set("repeatCount", "indefinite");
        set("values", values);
        out_ += "/>\n";
    }

    void start_stroke(const Pen& pen, std::string_view role) {
        out_ += "<path";
        set("class", role);
        set("fill", "none");
        set("stroke", hex(pen.color));
        set("stroke-width", pen.width);
        if (pen.opacity < 1) set("stroke-opacity", pen.opacity);
        if (pen.dash > 0) set("stroke-dasharray", pen.dash);
    }

    void end_path(std::string_view data) {
        set("d", data);
        out_ += "/>\n";
    }

    /// As PNGs, in strips that are small enough for any XML parser.
    void embed(const std::vector<Color>& pixels, Pixel corner, Pixel size) {
        const auto width = static_cast<std::ptrdiff_t>(size.x);
        const auto height = static_cast<std::ptrdiff_t>(size.y);
        const std::ptrdiff_t strip = 2'000'000 / width;
        for (std::ptrdiff_t top = 0; top < height; top += strip) {
            const std::ptrdiff_t end = std::min(top + strip, height);
            const Pixel part{size.x, static_cast<double>(end - top)};
            const Result<std::string> png =
                encode_png({pixels.begin() + top * width, pixels.begin() + end * width}, part);
            if (!png) {
                failure_ = png.error();
                return;
            }
            out_ += "<image";
            set("class", "tiles");
            set("x", corner.x);
            set("y", corner.y + static_cast<double>(top));
            set("width", part.x);
            set("height", part.y);
            set("style", "image-rendering:pixelated");
            set("xmlns:xlink", "http://www.w3.org/1999/xlink");
            set("xlink:href", "data:image/png;base64," + io::detail::encode_base64(*png));
            out_ += "/>\n";
        }
    }

    std::string out_;
    std::optional<Error> failure_;
};

}  // namespace

std::unique_ptr<Canvas> make_svg_canvas() { return std::make_unique<SvgCanvas>(); }

}  // namespace wend::io::drawing
