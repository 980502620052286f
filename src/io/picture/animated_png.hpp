// The chunks that the PNG specification's third edition adds for animation.
#pragma once

#include <wend/base/debug_draw.hpp>
#include <wend/base/result.hpp>

#include <string>
#include <vector>

namespace wend::io::drawing {

class AnimatedPng {
public:
    AnimatedPng(int width, int height, double frame_seconds);

    /// Pixels row by row. Only the rectangle that differs from the last frame is stored.
    void add_frame(const std::vector<Color>& pixels);
    /// `still` is an 8-bit RGB PNG of the same size. It stays as what a viewer shows if it does not animate.
    [[nodiscard]] Result<std::string> added_to(const std::string& still) const;

private:
    struct Region {
        int left;
        int top;
        int right;
        int bottom;
    };

    [[nodiscard]] Region changed(const std::vector<Color>& pixels) const;

    int width_;
    int height_;
    std::uint32_t delay_;  ///< Milliseconds.
    std::uint32_t frames_ = 0;
    std::vector<Color> last_;
    std::string chunks_;
    bool failed_ = false;
};

}  // namespace wend::io::drawing
