#include "bench/edits/frames.hpp"

#include <fmt/format.h>

#include "bench/edits/players.hpp"
#include "bench/timing.hpp"

namespace wend::bench {
namespace {

using Phase = Script::Phase;

/// Metres. Smaller tiles make Detour's searches dearer, and larger ones its bakes.
constexpr std::array<double, 3> detour_tiles{16, 24, 32};

std::vector<double> millis_in(const Script& script, const Replay& replay,
                              std::initializer_list<Phase> phases) {
    std::vector<double> millis;
    for (std::size_t frame = 0; frame < script.frames.size(); ++frame) {
        if (std::ranges::count(phases, script.frames[frame].phase) > 0)
            millis.push_back(replay.millis[frame]);
    }
    return millis;
}

double quiet_median(const Script& script, const Replay& replay) {
    return median(millis_in(script, replay, {Phase::quiet, Phase::quiet_again}));
}

Entry entry_of(std::string name, const Script& script, const Replay& replay) {
    const auto worst = [&](Phase phase) { return std::ranges::max(millis_in(script, replay, {phase})); };
    const Tally& tally = replay.tally;
    return {std::move(name),
            {{"worst_millis", replay.worst()},
             {"orders_millis", worst(Phase::orders)},
             {"quiet_millis", worst(Phase::quiet)},
             {"walls_millis", worst(Phase::walls)},
             {"ground_millis", worst(Phase::ground)},
             {"quiet_again_millis", worst(Phase::quiet_again)},
             {"quiet_median_millis", quiet_median(script, replay)},
             {"path_wait_seconds", tally.path_frames * frame_seconds},
             {"edit_wait_seconds", tally.edit_frames * frame_seconds},
             {"arrivals", static_cast<double>(tally.arrivals)},
             {"walked_metres", tally.metres},
             {"tiles_rebaked", static_cast<double>(tally.rebaked)},
             {"walls_solid", static_cast<double>(tally.walls_solid)},
             {"slabs_walkable", static_cast<double>(tally.slabs_walked)}}};
}

Condition deadlines(const Replay& wend) {
    return {"every order has a path within 2 s, and every edit takes effect within 0.5 s",
            wend.tally.in_time()};
}

/// Detour at the slowest pace that meets both deadlines. It starts from one tile a frame, and from the budget
/// that spreads the opening orders evenly over their 2 s, and raises whichever falls short.
Entry play_detour(const Script& script, double tile_size, int rounds) {
    const DetourStage stage(script, tile_size);
    DetourPace pace{.iterations = stage.opening_iterations() / Tally::path_deadline + 1};
    Replay best = stage.replay(pace);
    for (int tries = 0; !best.tally.in_time(); ++tries) {
        if (tries == 40) throw std::runtime_error("Detour meets the deadlines of build-frames at no pace");
        if (best.tally.edit_frames > Tally::edit_deadline) {
            ++pace.tiles;
        } else {
            const int late = best.tally.path_frames - Tally::path_deadline;
            pace.iterations += pace.iterations * std::min(late, 15) / Tally::path_deadline + 1;
        }
        best = stage.replay(pace);
    }
    for (int round = 1; round < rounds; ++round) best.keep_best(stage.replay(pace));
    Entry entry = entry_of(fmt::format("Detour, {} m tiles", tile_size), script, best);
    entry.figures.push_back({"tiles_a_frame", static_cast<double>(pace.tiles)});
    entry.figures.push_back({"iterations_a_frame", static_cast<double>(pace.iterations)});
    return entry;
}

}  // namespace

Outcome BuildFrames::against_detour() {
    prepare();
    std::vector<Entry> entries{entry_of("Wend", *script_, wend_)};
    for (const double size : detour_tiles) entries.push_back(play_detour(*script_, size, options_.rounds));
    const auto worst = [](const Entry& entry) { return entry.figures.front().value; };
    const Entry rival = std::ranges::min(std::span(entries).subspan(1), {}, worst);
    return {.ratio = worst(rival) / wend_.worst(),
            .against = rival.name,
            .entries = entries,
            .condition = deadlines(wend_)};
}

Outcome BuildFrames::spike() {
    prepare();
    return {.ratio = wend_.worst() / quiet_median(*script_, wend_),
            .against = "its own median quiet frame",
            .entries = {entry_of("Wend", *script_, wend_)},
            .condition = deadlines(wend_)};
}

void BuildFrames::prepare() {
    if (script_) return;
    script_ =
        std::make_unique<Script>(scenes::base_building(options_.forest_size, options_.quick() ? 10 : 1));
    wend_ = replay_in_wend(*script_);
    for (int round = 1; round < options_.rounds; ++round) wend_.keep_best(replay_in_wend(*script_));
}

}  // namespace wend::bench
