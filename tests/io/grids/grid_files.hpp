#pragma once

#include <wend/io/grid_file.hpp>

#include <algorithm>

#include "io/level_files.hpp"

namespace wend::testing {

/// Each tile as its value or `#`, with `/` between rows.
inline std::string rows_of(const TileGrid& grid) {
    std::string text;
    grid.for_each(grid.range(), [&](TilePos tile, TileValue value) {
        if (tile.x == grid.range().x0 && !text.empty()) text += '/';
        text += value == 0 ? "#" : std::to_string(value);
    });
    return text;
}

class GridFiles : public LevelFiles {
public:
    /// Throws, failing the test, when the file is refused.
    io::GridFile grid_of(const std::string& name, std::string_view content) {
        Result<io::GridFile> read = io::load_grid(put(name, content), reading);
        if (!read) throw std::runtime_error(std::string(read.error().message()));
        return std::move(read).value();
    }
    std::string rows(const std::string& name, std::string_view content) {
        return rows_of(grid_of(name, content).weights);
    }

    /// The error's message, or `accepted`.
    std::string refusal(const std::string& name, std::string_view content) {
        const std::filesystem::path file = put(name, content);
        const Result<io::GridFile> read = io::load_grid(file, reading);
        if (read) return "accepted";
        EXPECT_TRUE(read.error().message().starts_with(file.string() + ": ")) << read.error().message();
        return std::string(read.error().message());
    }

    io::GridFileOptions reading{.warnings = &warnings};
};

inline ::testing::AssertionResult says(std::string_view message, std::string_view part) {
    if (message.find(part) != std::string_view::npos) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "'" << part << "' is not in: " << message;
}

/// A TMX map with these attributes.
inline std::string tmx(
    const std::string& body,
    const std::string& attributes = R"(width="3" height="2" tilewidth="16" tileheight="16")") {
    return "<?xml version=\"1.0\"?>\n<map " + attributes + ">\n" + body + "</map>";
}

inline std::string tmj(const std::string& layers, const std::string& more = "") {
    return R"({"width":3,"height":2,"tilewidth":16,"tileheight":16,)" + more + R"("layers":[)" + layers +
           "]}";
}

inline std::string xml_property(const std::string& name, const std::string& value) {
    return R"(<properties><property name=")" + name + "\" value=\"" + value + "\"/></properties>";
}

inline std::string xml_tile(int id, const std::string& name, const std::string& value) {
    return "<tile id=\"" + std::to_string(id) + "\">" + xml_property(name, value) + "</tile>";
}

/// A tile with these objects in its collision editor.
inline std::string shaped_tile(int id, const std::string& objects, const std::string& more = "") {
    return "<tile id=\"" + std::to_string(id) + "\">" + more + "<objectgroup>" + objects +
           "</objectgroup></tile>";
}

inline std::string xml_set(const std::string& tiles, const std::string& attributes = "") {
    return R"(<tileset firstgid="1" name="land" )" + attributes + ">" + tiles + "</tileset>";
}

inline std::string csv_layer(const std::string& name, const std::string& ids,
                             const std::string& attributes = "", const std::string& properties = "") {
    return "<layer name=\"" + name + "\" " + attributes + ">" + properties + R"(<data encoding="csv">)" +
           ids + "</data></layer>\n";
}

/// All of a map of 3 by 2, in a tile that has no properties.
inline std::string lawn() { return csv_layer("lawn", "99,99,99,99,99,99"); }

inline std::string packed_layer(const std::string& compression, const std::string& base64) {
    return R"(<layer name="collision"><data encoding="base64" compression=")" + compression + "\">\n  " +
           base64 + "\n</data></layer>";
}

inline std::string repeated(const std::string& text, int times) {
    std::string all;
    for (int i = 0; i < times; ++i) all += text;
    return all;
}

}  // namespace wend::testing
