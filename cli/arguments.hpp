// What was typed. Points stay text, because each kind of map reads them in its own way.
#pragma once

#include <wend/io.hpp>

#include <variant>

namespace wend::cli {

using Path = std::filesystem::path;

enum class Exit : std::uint8_t { done = 0, no_way = 1, bad_input = 2 };

struct BakeArguments {
    Path source;
    Path output;
    io::GroundOptions reading;
    MeshSettings settings;
    BakeOptions running;
    bool json = false;
};

struct AreaCost {
    int area = 1;
    std::optional<double> cost;  ///< Nothing is a ban.
};

struct PathArguments {
    Path map;
    std::string from;
    std::string to;
    std::optional<Path> queries;
    std::vector<AreaCost> costs;
    PathOptions search;
    std::optional<Path> picture;
    io::PictureOptions drawing;
    bool json = false;
};

struct InfoArguments {
    Path map;
    std::optional<std::string> at;
    std::optional<Path> source;
    io::GroundOptions reading;
    bool json = false;
};

struct ExportArguments {
    Path map;
    Path output;
    io::PictureOptions drawing;
    bool json = false;
};

/// `Exit` means that there is nothing to run: help or a mistake has been printed.
using Arguments = std::variant<Exit, BakeArguments, PathArguments, InfoArguments, ExportArguments>;

Arguments parse_arguments(int count, const char* const* words);

Result<Exit> run(const BakeArguments& arguments);
Result<Exit> run(const PathArguments& arguments);
Result<Exit> run(const InfoArguments& arguments);
Result<Exit> run(const ExportArguments& arguments);
inline Result<Exit> run(Exit decided) { return decided; }

}  // namespace wend::cli
