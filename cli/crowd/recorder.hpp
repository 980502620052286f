#pragma once

#include "cli/crowd/agents_file.hpp"

namespace wend::cli {

/// Films a run whose length is not known beforehand, by keeping every other frame whenever it is full.
class Recorder {
public:
    Recorder(std::span<const AgentRow> rows, double hz);

    /// For each tick from 0.
    void record(std::span<const Vec3> positions);
    /// Ends on the last positions that were given.
    io::Film finish();

private:
    io::Film film_;
    std::vector<Vec3> latest_;  ///< Empty if they are the last frame.
    double hz_;
    std::size_t most_frames_;
    std::size_t stride_;  ///< Ticks a frame.
    std::size_t tick_ = 0;
};

}  // namespace wend::cli
