#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace wend::bench {

/// What the command line chose.
struct Options {
    std::filesystem::path data;   ///< The folder of public maps; empty when there is none.
    std::filesystem::path level;  ///< Used in place of the forest, unless empty.
    double scale = 1;             ///< Metres for each unit of `level`.
    int forest_size = 1024;       ///< Metres.
    int rounds = 3;               ///< Times that the sides take turns.
    std::size_t queries = 1000;   ///< Of each kind.
    std::vector<double> peer_tiles{16, 32, 64};
    std::vector<double> peer_cell_heights{0.1, 0.2};
};

struct Figure {
    std::string name;  ///< With its unit, as in `micros`.
    double value = 0;
};

/// One measured thing, such as a library with certain settings. Its first figure is the one compared.
struct Entry {
    std::string name;
    std::vector<Figure> figures;
};

/// Something that must hold for a ratio to count, such as an error that is no worse.
struct Condition {
    std::string name;
    bool holds = false;
};

struct Outcome {
    double ratio = 0;
    std::string against;  ///< What Wend was compared with.
    std::vector<Entry> entries;
    std::optional<Condition> condition;
    std::string skipped;  ///< Why nothing was measured; empty when something was.
};

inline Outcome skip(std::string why) { return {.skipped = std::move(why)}; }

/// One line of the table. A module adds its own by giving `main.cpp` a function that lists them.
struct Row {
    enum class Better : std::uint8_t { higher, lower };

    std::string name;  ///< For `--only`.
    std::string title;
    double floor = 1;  ///< The worst ratio that is acceptable.
    std::optional<double> goal;
    std::function<Outcome()> measure;
    Better better = Better::higher;
};

}  // namespace wend::bench
