#pragma once

#include "mesh/world/locate.hpp"

namespace wend::detail {

/// What a search that is sliced has taken from a mesh so far, beside the tiles that it has read.
class Premises {
public:
    Premises() = default;
    explicit Premises(const MeshView& view);

    /// The search can go on, and find as good a path.
    [[nodiscard]] bool hold(const MeshView& view) const;
    /// It would have gone just as it did.
    [[nodiscard]] bool are_unchanged(const MeshView& view) const;
    /// The bounds that an exact search takes from them are the same.
    [[nodiscard]] bool has_landmarks(const MeshView& view) const;
    /// Whether the tiles in these slots are as they were, with the same edges and links. For a wide body
    /// so must be all whose walls or links bear on them.
    [[nodiscard]] bool hold_for(const MeshView& view, std::span<const std::uint32_t> slots) const;
    /// The same, and so are the tiles round those.
    [[nodiscard]] bool hold_around(const MeshView& view, std::span<const std::uint32_t> slots) const;

private:
    [[nodiscard]] bool has_fixed_landmarks(const MeshView& view) const {
        return view.layout().is_baked() || has_landmarks(view);
    }
    [[nodiscard]] bool hold_within(const MeshView& view, std::span<const std::uint32_t> slots,
                                   std::int32_t rings) const;

    std::uint64_t revision_ = 0;
    std::uint64_t filter_ = 0;  ///< These three are hashes.
    std::uint64_t shortcuts_ = 0;
    std::uint64_t landmarks_ = 0;
    double cheapest_ = 1;
    bool even_ = true;
    bool has_links_ = false;
    bool is_hindered_ = false;
    bool has_index_ = false;
};

}  // namespace wend::detail
