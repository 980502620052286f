// The `.mesh` formats of Polyanya (2) and of the Iron Harvest benchmark (3).
#include "io/navmeshes/text_mesh.hpp"
#include "io/decimal_marks.hpp"
#include "io/refusal.hpp"
#include "io/source_text.hpp"
#include "io/typed_text.hpp"
#include "mesh/polygons/soup.hpp"

namespace wend::io::detail {
namespace {

using wend::detail::count_of;
using wend::detail::PolygonSoup;

/// The words of a text, whatever lines they are on. A `#` starts a comment.
class MeshWords {
public:
    explicit MeshWords(std::string_view text) : lines_(text) {}

    /// Empty at the end of the text.
    std::string_view next() {
        while (true) {
            const std::string_view word = trim(take_word(line_, blanks));
            if (!word.empty()) return word;
            if (line_.empty() && !lines_.next(line_)) return {};
            line_ = line_.substr(0, line_.find('#'));
        }
    }

    double number(std::string_view name) {
        const std::string_view word = next();
        const std::optional<double> value = marks_.number(word, lines_.number());
        if (!value) unexpected(word, name);
        return *value;
    }

    void check_marks() const { require(marks_.check()); }

    std::int64_t whole(std::string_view name, std::int64_t low, std::int64_t high) {
        const std::string_view word = next();
        const std::optional<std::int64_t> value = parse_whole(word, low, high);
        if (!value) unexpected(word, name, " from ", low, " to ", high);
        return *value;
    }

    template <class... Parts>
    [[noreturn]] void unexpected(std::string_view word, const Parts&... wanted) const {
        if (word.empty()) refuse(ErrorCode::bad_data, "it is cut short where there should be ", wanted...);
        refuse(ErrorCode::bad_data, "line ", lines_.number(), ": ", in_quotes(word), " should be ",
               wanted...);
    }

private:
    FilledLines lines_;
    std::string_view line_;
    DecimalMarks marks_;
};

class TextMesh {
public:
    TextMesh(std::string_view text, PolygonSoup& soup) : words_(text), soup_(soup) {}

    void read() {
        read_header();
        for (std::int64_t i = 0; i < vertices_; ++i) read_vertex();
        for (std::int64_t i = 0; i < polygons_; ++i) read_polygon();
        if (const std::string_view word = words_.next(); !word.empty())
            words_.unexpected(word, "the end of the file, after the ", polygons_, " polygons that it counts");
        words_.check_marks();
        check_neighbors();
    }

private:
    /// A side that can be crossed: its ends, the polygon that has it, and the one beyond.
    using Crossing = std::array<std::uint32_t, 4>;

    void read_header() {
        if (const std::string_view word = words_.next(); lower_case(word) != "mesh")
            words_.unexpected(word, "the word \"mesh\"; this is not a Polyanya mesh");
        format_ = words_.whole("the format's number,", 2, 3);
        soup_.first_number = format_ == 3 ? 1 : 0;
        vertices_ = words_.whole("the number of vertices,", 3, 4 * Polygons::max_faces);
        polygons_ = words_.whole("the number of polygons,", 1, Polygons::max_faces);
    }

    void read_vertex() {
        const double x = words_.number("a vertex's x");
        soup_.vertices.push_back({x, 0, words_.number("a vertex's y")});
        if (format_ == 3) return;
        for (auto left = words_.whole("the number of polygons at a vertex,", 0, 2 * polygons_); left > 0;
             --left)
            words_.whole("a polygon at a vertex,", -1, polygons_ - 1);
    }

    void read_polygon() {
        const std::int64_t first = soup_.first_number;
        const bool walkable = format_ == 2 || words_.whole("whether a polygon is walkable,", 0, 1) == 1;
        const auto count = static_cast<std::uint32_t>(
            words_.whole("a polygon's number of sides,", 3, Polygons::max_face_corners));
        const std::uint32_t polygon = count_of(soup_.faces);
        soup_.faces.push_back({.first_corner = count_of(soup_.corners),
                               .corner_count = count,
                               .area = static_cast<std::uint8_t>(walkable)});
        for (std::uint32_t i = 0; i < count; ++i) {
            const std::int64_t vertex = words_.whole("a polygon's vertex,", first, first + vertices_ - 1);
            soup_.corners.push_back({static_cast<std::uint32_t>(vertex - first)});
        }
        const auto ring = std::span(soup_.corners).last(count);
        for (std::uint32_t i = 0; i < count;
             ++i) {  // Neighbour i lies beyond the side that ends at vertex i.
            const std::int64_t beyond = words_.whole("a polygon's neighbour,", format_ == 3 ? -polygons_ : -1,
                                                     first + polygons_ - 1) -
                                        first;
            PolygonSoup::Corner& start = ring[(i + count - 1) % count];
            start.wall = beyond < 0;
            if (!start.wall && walkable)
                crossings_.push_back(
                    {start.vertex, ring[i].vertex, polygon, static_cast<std::uint32_t>(beyond)});
        }
    }

    void check_neighbors() {
        std::ranges::sort(crossings_);
        for (const auto& [from, to, polygon, beyond] : crossings_) {
            if (soup_.faces[beyond].area == 0 ||
                std::ranges::binary_search(crossings_, Crossing{to, from, beyond, polygon}))
                continue;
            const std::uint32_t first = soup_.first_number;
            refuse(ErrorCode::bad_data, "polygon ", polygon + first, " leads to polygon ", beyond + first,
                   " between vertices ", from + first, " and ", to + first,
                   ", but that one does not lead back");
        }
    }

    MeshWords words_;
    PolygonSoup& soup_;
    std::int64_t format_ = 0;
    std::int64_t vertices_ = 0;
    std::int64_t polygons_ = 0;
    std::vector<Crossing> crossings_;
};

}  // namespace

Result<NavMesh> load_text_mesh(const std::filesystem::path& file, std::pmr::memory_resource* memory) {
    return guarded(file, [&] {
        const std::string text = as_utf8(read_source(file));
        PolygonSoup soup(memory);
        TextMesh(text, soup).read();
        return require(mesh_from_soup(soup, {.weld = 0, .memory = memory}));
    });
}

}  // namespace wend::io::detail
