#pragma once

#include <memory>

#include "bench/edits/replay.hpp"
#include "bench/row.hpp"

namespace wend::bench {

/// The two rows of the base-building script, which share Wend's replays.
class BuildFrames {
public:
    explicit BuildFrames(Options options) : options_(std::move(options)) {}

    /// The worst frame of Detour at its best tile size, over Wend's.
    Outcome against_detour();
    /// Wend's worst frame over the median of the frames that have neither edits nor the opening orders.
    Outcome spike();

private:
    /// Makes the script and plays it in Wend, unless that has been done.
    void prepare();

    Options options_;
    std::unique_ptr<Script> script_;
    Replay wend_;
};

}  // namespace wend::bench
