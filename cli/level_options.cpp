// The options that say how a level or a heightmap is read.
#include "cli/reading_options.hpp"

namespace wend::cli {

Options add_level_reading(const Options& command, io::GroundOptions& out) {
    out.caller = io::detail::Caller::command_line;
    Options options = command.under("Reading the level");
    options.real("--scale", "K", "Metres for each unit of the file; 0.01 reads centimetres", out.scale,
                 positive);
    options.choice("--up", "The file's up axis (default y, or what an FBX states)", out.up,
                   {{"y", io::UpAxis::y}, {"z", io::UpAxis::z}});
    options.repeated("--exclude", "NODE", "Leave out a node, object or group",
                     [&out](Text /*flag*/, Text name) { out.exclude.push_back(name); });
    options.repeated("--only", "NODE", "Read nothing but this node, object or group",
                     [&out](Text /*flag*/, Text name) { out.only.push_back(name); });
    options.repeated("--label", "NAME=AREA", "Give a material or node an area: 1 to 62, or 0 to block",
                     [&out](Text flag, Text value) {
                         const auto [name, area] = halves(flag, value, "NAME=AREA, such as water=0");
                         out.labels.push_back({name, whole<int>(flag, area, 0, max_area)});
                     });
    options.real("--spacing", "M", "Between a heightmap's samples", out.heightmap.spacing, positive);
    options.real("--height-scale", "M", "For each unit of a heightmap's samples", out.heightmap.height_scale);
    options.count("--columns", "Of a raw heightmap that is not square", out.heightmap.columns, 2, 1e9);
    options.choice("--bits", "Of a raw heightmap's samples; 32 is floats", out.heightmap.bits,
                   {{"8", 8}, {"16", 16}, {"32", 32}});
    options.choice("--byte-order", "Of a raw heightmap: Windows is little, Mac is big",
                   out.heightmap.byte_order,
                   {{"little", io::ByteOrder::little}, {"big", io::ByteOrder::big}});
    options.flag("--lenient", "Only warn of geometry that cannot be read as it was meant", out.lenient);
    options.flag("--undeformed", "Ignore skins and morph weights", out.undeformed);
    return options;
}

}  // namespace wend::cli
