// The atlas knows no sizes, so a large agent learns that a way is too small for it only while that is resident.
#pragma once

#include "mesh/stream/stream.hpp"

namespace wend::detail {

/// The places where an agent's paths to one target have fallen short. While the game keeps their tiles, what
/// it knows only grows, so it ends as it would on the whole mesh. Otherwise it goes round in circles, and gives up.
struct Findings {
    static constexpr std::uint8_t patience = 192;
    static constexpr std::uint8_t most_strain = 255;

    explicit Findings(Memory* memory) : places(memory) {}

    void clear() {
        places.clear();
        strain = 0;
        any_evicted = false;
    }
    /// It seeks no more ways over absent tiles.
    [[nodiscard]] bool has_given_up() const { return strain >= patience; }
    /// Nor even a nearer place to stand.
    [[nodiscard]] bool stays_put() const { return strain == most_strain; }

    /// Before each search.
    void review(const MeshData& mesh);
    /// A path from `start`, for `aim`, has had to stop at `end`.
    void note_shortfall(const Layout& layout, Vec3 start, Vec3 aim, Vec3 end);

    Vector<Vec3> places;
    std::uint8_t strain = 0;   ///< One for each place, and more for each time that it has come back to one.
    bool any_evicted = false;  ///< Since it last came back to one.

private:
    void add_strain(int more) { strain = static_cast<std::uint8_t>(std::min<int>(strain + more, most_strain)); }
    bool add(Vec3 place, double spacing);
};

}  // namespace wend::detail
