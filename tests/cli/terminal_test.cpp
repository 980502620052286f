// Names and contents that would steer a terminal.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include <algorithm>

#include "cli/workspace.hpp"

namespace wend::testing {
namespace {

using Terminal = Workspace;

/// ESC, a forged line, DEL, C1 as UTF-8 and as a bare byte, and a right-to-left override with its end.
constexpr std::string_view hostile = "a\x1b[2J\r\n  forged\x7f\xc2\x9b\x9b\xe2\x80\xae\xe2\x80\xacz";

bool is_harmless(std::string_view text) {
    return std::ranges::all_of(
               text, [](char letter) { return letter == '\n' || (letter >= ' ' && letter <= '~'); }) &&
           text.find("\n  forged") == std::string_view::npos;
}

TEST_F(Terminal, GetsNoControlCharacterFromAnyCommand) {
    const std::string name(hostile);
    write(name + ".obj", "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n");
    write(name + ".map", "type octile\nheight 1\nwidth 2\nmap\n.@\n");
    write(name + ".gr", "p sp 2 1\na 1 2 5\n");
    write(name + ".co", "p aux sp co 2\nv 1 0 0\nv 2 5 0\n");
    write(name + ".csv", "x,y,z,gx,gy,gz,\"" + name + "\"\n1,0,1,2,0,2,3\n");
    write("bad.csv", "1,0,1,2,0,\"" + name + "\"\n");
    write("layers.tmj",
          R"({"width":1,"height":1,"tilewidth":8,"tileheight":8,"orientation":"orthogonal","tilesets":[],
        "layers":[{"type":"tilelayer","name":"a\u001b\n  forged\u009b","width":1,"height":1,"data":[0]}]})");
    for (const char* form :
         {"bake '{0}.obj' -o '{0}.wend'", "merge '{0}.wend' -o '{0}2.wend'", "info '{0}.wend'",
          "info '{0}.map'", "info '{0}.gr'", "info '{0}.none'", "info layers.tmj",
          "export '{0}.wend' -o '{0}.glb'", "path '{0}.wend' --queries '{0}.csv'",
          "path '{0}.wend' --queries bad.csv", "path '{0}.wend' --from '{0}' --to 1",
          "crowd '{0}.wend' --agents '{0}.csv'", "flow '{0}.map' --goal 0,0 1,0",
          "bake '{0}.obj' -o b.wend --only '{0}'", "'{0}'", "info a.wend '{0}'", "bake a -o b --cell '{0}'",
          "info a '--json={0}'"}) {
        for (const char* json : {"", " --json"}) {
            const Outcome outcome = wend(fmt::format(fmt::runtime(form), name) + json);
            EXPECT_TRUE(is_harmless(outcome.out + outcome.err)) << form << json;
            EXPECT_TRUE(*json != 0 || contains(outcome.out + outcome.err, "forged")) << form;
        }
    }
}

TEST_F(Terminal, StillShowsWhatANameIs) {
    write("sm\xc3\xb8rg\xc3\xa5s\t\xc2\x85.map", "type octile\nheight 1\nwidth 2\nmap\n..\n");
    EXPECT_TRUE(succeed("info *.map").starts_with("sm\xc3\xb8rg\xc3\xa5s\\x09\\u0085.map: a grid\n"));
    const std::string picture = "\xc3\xb8\x7f\xc2\x9b.svg";
    EXPECT_EQ(nlohmann::json::parse(succeed("export *.map --json -o " + picture)).at("file"), picture);
}

}  // namespace
}  // namespace wend::testing
