// Tiled's XML and JSON, LDtk, Moving AI maps and PNG masks.
#include <wend/grid/grid_query.hpp>
#include <wend/io/grid_file.hpp>

#include "fuzz/input_files.hpp"
#include "io/png_builder.hpp"

namespace wend::fuzz {
namespace {

Result<> run_grid(std::string_view input) {
    const InputFiles files(input);
    std::vector<std::string> warnings;
    io::GridFileOptions options{.warnings = &warnings};
    if (files.says("blocked")) options.blocked = {"Things"};
    if (files.says("keep")) options.layers = {"ground"};
    const Result<io::GridFile> grid = io::load_grid(files.first(), options);
    if (grid) {
        const TileRange range = grid->weights.range();
        Route route;
        GridQuery(grid->weights)
            .find_path({range.x0, range.y0}, {range.x1 - 1, range.y1 - 1}, route, {.budget = 1000});
    }
    return files.outcome(grid);
}

// The ids 0, 1, 2, 0, 3 and 0 in base64: plain, and packed in two ways.
const std::string plain_ids = "AAAAAAEAAAACAAAAAAAAAAMAAAAAAAAA";
const std::string zlib_ids = "eJxjYGBgYARiJgYIYIbSAABkAAc=";
const std::string zstd_ids = "KLUv/SAYwQAAAAAAAAEAAAACAAAAAAAAAAMAAAAAAAAA";

std::string xml_map() {
    const auto layer = [](const std::string& compression, const std::string& ids) {
        return R"(<layer><data encoding="base64" compression=")" + compression + "\">" + ids +
               "</data></layer>";
    };
    return joined({R"(a.tmx keep
<?xml version="1.0"?><map orientation="isometric" width="3" height="2" tilewidth="16" tileheight="8">
<tileset firstgid="1" source="a.tsx"/><group name="all" offsetx="4" offsety="0">
<layer name="ground" width="3" height="2"><data encoding="csv">0,1,2,0,3,0</data></layer></group>)" +
                       layer("zlib", zlib_ids) + layer("zstd", zstd_ids) + R"(
<objectgroup name="collision"><object x="9" y="3" width="4" height="4" rotation="30"><ellipse/></object>
<object template="a.tx" x="1" y="9"/><object gid="2" x="20" y="9"/></objectgroup></map>)",
                   R"(a.tsx
<tileset name="set" objectalignment="top"><tile id="0"><properties><property name="cost" value="3"/>
<property name="walkable" value="true"/></properties></tile><tileoffset x="3" y="-9"/>
<grid orientation="isometric" width="16" height="8"/><tile id="1" type="Wall"><image width="32" height="40"/>
<objectgroup><object x="1" width="9" height="4"><capsule/></object></objectgroup></tile>
<wangsets><wangset><wangcolor class="Wall"/><wangtile tileid="2" wangid="0,1,0,1"/></wangset></wangsets></tileset>)",
                   R"(a.tiled-project
{"folders": ["."], "propertyTypes": [{"type": "class", "name": "Wall", "useAs": ["tile", "wangcolor"],
 "members": [{"name": "cost", "value": 1.5}, {"name": "body", "propertyType": "Body", "value": {"solid": true}}]}]})",
                   R"(a.tx
<template><object><polygon points="0,0 4,0 2,3"/></object></template>)"});
}

Seeds grid_seeds() {
    return {xml_map(),
            R"(a.tmx
<map orientation="staggered" staggeraxis="y" staggerindex="odd" infinite="1" tilewidth="16" tileheight="8">
<layer name="collision"><data><chunk x="-2" y="0" width="2" height="1"><tile/><tile gid="1"/></chunk>
<chunk x="0" y="3" width="1" height="1"><tile/></chunk></data></layer><imagelayer/></map>)",
            R"(a.tmj blocked keep
{"type": "map", "orientation": "hexagonal", "hexsidelength": 8, "staggeraxis": "x", "staggerindex": "even",
 "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16, "infinite": false,
 "tilesets": [{"firstgid": 1, "tiles": [{"id": 1, "properties": [{"name": "collides", "value": true}]}],
               "tileproperties": {"0": {"cost": 70000}}}],
 "layers": [{"type": "tilelayer", "name": "ground", "data": [0, 1, 2, 0, 2147483651, 0]},
   {"type": "tilelayer", "chunks": [{"x": 0, "y": 0, "width": 3, "height": 2, "data": ")" +
                plain_ids + R"("}]},
   {"type": "objectgroup", "name": "things", "objects": [{"x": 20, "y": 3, "point": true},
     {"x": 1, "y": 20, "polyline": [{"x": 0, "y": 0}, {"x": 9, "y": 2}]}, {"width": 2, "height": 2}]}]})",
            R"(a.tmx
<map orientation="oblique" skewx="5" skewy="-2" width="2" height="1" tilewidth="8" tileheight="8">
<imagelayer repeatx="1"><image width="9" height="9"/></imagelayer>
<layer offsetx="7"><properties><property name="cost" value="0.3"/></properties><data encoding="csv">1,0</data></layer></map>)",
            joined({R"(a.ldtk keep
{"worldLayout": "Free", "defs": {"tilesets": [{"uid": 1, "enumTags": [{"enumValueId": "Wall", "tileIds": [2]}]}],
  "layers": [{"identifier": "ground", "intGridValues": [{"value": 1, "identifier": "water", "groupUid": 0}]}]},
 "levels": [{"identifier": "A", "worldX": -16, "worldY": 0, "pxWid": 16, "pxHei": 8, "externalRelPath": "a.ldtkl"},
  {"identifier": "B", "worldX": 0, "worldY": 3, "pxWid": 9, "pxHei": 8, "layerInstances": [
   {"__identifier": "Things", "__type": "Entities", "__gridSize": 4, "entityInstances": [
     {"px": [2, 2], "__pivot": [0.5, 1], "width": 3, "height": 3, "__tags": ["solid"]}]},
   {"__identifier": "Art", "__type": "Tiles", "__gridSize": 8, "__tilesetDefUid": 1, "gridTiles": [{"px": [8, 0], "t": 2}]}]}]})",
                    R"(a.ldtkl
{"layerInstances": [{"__identifier": "ground", "__type": "IntGrid", "__gridSize": 8, "__cWid": 2, "__cHei": 1,
  "__pxTotalOffsetX": 2, "intGridCsv": [2, 1]}]})"}),
            "a.map\ntype octile\nheight 2\nwidth 3\nmap\n.@G\n.S.\n",
            "a.png\n" + testing::encoded({.pixels = {255, 0, 255, 255, 200, 255}}),
            "a.png\n" +
                testing::encoded({.colour = PNG_COLOR_TYPE_RGBA, .pixels = std::vector<png_byte>(24, 200)})};
}

}  // namespace

Target grid_target() { return {"grid", grid_seeds, run_grid}; }

}  // namespace wend::fuzz
