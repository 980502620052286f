#include "bench/edits/rows.hpp"

#include <memory>

#include "bench/edits/frames.hpp"
#include "bench/edits/growth.hpp"

namespace wend::bench {

std::vector<Row> edit_rows(const Options& options) {
    const auto frames = std::make_shared<BuildFrames>(options);
    const auto own_scene = [&](const std::function<Outcome()>& measure) -> std::function<Outcome()> {
        if (options.level.empty()) return measure;
        return [] { return skip("does not apply to --level"); };
    };
    return {
        {"build-frames", "the worst frame while a base is built", 5, 20,
         own_scene([=] { return frames->against_detour(); })},
        {"build-frames-spike", "that frame over the median quiet one", 20, 5,
         own_scene([=] { return frames->spike(); }), Row::Better::lower},
        {"edit-scaling", "one edit in a large world over the same in a small one", 1.5, 1.1,
         own_scene([=] { return measure_edit_scaling(options); }), Row::Better::lower},
        {"edit-density", "one edit among ten times the obstacles or cheap links", 4, 1.5,
         own_scene([=] { return measure_edit_density(options); }), Row::Better::lower},
    };
}

}  // namespace wend::bench
