#pragma once

#include <wend/base/vec.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace wend::io::detail {

/// Cuts faces into triangles that keep their winding, always two fewer than there are corners.
class FaceCutter {
public:
    /// The time to cut a concave face grows with the square of its corners.
    static constexpr std::size_t max_concave_corners = 10'000;

    enum class Outcome : std::uint8_t {
        exact,
        tangled,    ///< The outline crosses itself, so the triangles may cover other ground.
        too_large,  ///< Nothing was appended.
    };

    /// Appends three of `face`'s indices for each triangle.
    Outcome cut(std::span<const Vec3> vertices, std::span<const std::uint32_t> face,
                std::vector<std::uint32_t>& out);

private:
    struct Corner {
        VecXZ at;  ///< In the face's plane, where the outline goes counter-clockwise.
        std::size_t before = 0;
        std::size_t after = 0;
        bool clipped = false;
    };

    void flatten(std::span<const Vec3> vertices, std::span<const std::uint32_t> face);
    [[nodiscard]] double turn_at(const Corner& corner) const;
    [[nodiscard]] bool is_ear(const Corner& tip) const;
    void clip_ears(std::span<const std::uint32_t> face, std::vector<std::uint32_t>& out);
    double fan_remainder(std::span<const std::uint32_t> face, std::vector<std::uint32_t>& out) const;

    std::vector<Corner> ring_;
    std::vector<std::size_t> candidates_;
    double area_ = 0;  ///< Twice that of the flattened face.
};

}  // namespace wend::io::detail
