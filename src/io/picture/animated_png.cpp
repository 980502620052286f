#include "io/picture/animated_png.hpp"

#include <zlib.h>

#include <algorithm>

#include "io/output.hpp"

namespace wend::io::drawing {
namespace {

constexpr std::size_t through_header = 8 + 12 + 13;  ///< Bytes of the signature and IHDR.
constexpr std::size_t end_chunk = 12;

std::string big_endian(std::initializer_list<std::int64_t> words) {
    std::string bytes;
    for (const std::int64_t word : words) {
        for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(word >> shift & 0xff);
    }
    return bytes;
}

std::string png_chunk(std::string_view type, std::string_view content) {
    const std::string checked = std::string(type).append(content);
    const uLong crc =
        crc32(0, reinterpret_cast<const Bytef*>(checked.data()), static_cast<uInt>(checked.size()));
    return big_endian({std::ssize(content)}) + checked + big_endian({static_cast<std::int64_t>(crc)});
}

}  // namespace

AnimatedPng::AnimatedPng(int width, int height, double frame_seconds)
    : width_(width),
      height_(height),
      delay_(static_cast<std::uint32_t>(std::clamp(frame_seconds * 1000 + 0.5, 1.0, 65535.0))) {}

/// At least one pixel.
AnimatedPng::Region AnimatedPng::changed(const std::vector<Color>& pixels) const {
    if (last_.empty()) return {0, 0, width_, height_};
    Region region{width_, height_, 0, 0};
    std::size_t at = 0;
    for (int y = 0; y < height_; ++y) {
        for (int x = 0; x < width_; ++x, ++at) {
            if (pixels[at] == last_[at]) continue;
            region = {std::min(region.left, x), std::min(region.top, y), std::max(region.right, x + 1),
                      y + 1};
        }
    }
    return region.bottom == 0 ? Region{0, 0, 1, 1} : region;
}

void AnimatedPng::add_frame(const std::vector<Color>& pixels) {
    const auto [left, top, right, bottom] = changed(pixels);
    std::string rows;
    for (int y = top; y < bottom; ++y) {
        rows += '\0';  // No filter.
        rows.append(reinterpret_cast<const char*>(&pixels[static_cast<std::size_t>(y) * width_ + left]),
                    sizeof(Color) * (right - left));
    }
    uLongf size = compressBound(static_cast<uLong>(rows.size()));
    std::string packed(size, '\0');
    failed_ = failed_ || compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
                                   reinterpret_cast<const Bytef*>(rows.data()),
                                   static_cast<uLong>(rows.size()), 4) != Z_OK;
    packed.resize(size);
    const std::int64_t sequence = 2 * std::int64_t{frames_++};
    // The delay is a fraction of two halves. The last two bytes leave the frame in place and do not blend it.
    chunks_ += png_chunk(
        "fcTL",
        big_endian({sequence, right - left, bottom - top, left, top, delay_ << 16U | 1000U}).append(2, '\0'));
    chunks_ += png_chunk("fdAT", big_endian({sequence + 1}) + packed);
    last_ = pixels;
}

Result<std::string> AnimatedPng::added_to(const std::string& still) const {
    if (failed_) return out_of_memory();
    std::string file = still;
    file.insert(file.size() - end_chunk, chunks_);
    file.insert(through_header, png_chunk("acTL", big_endian({frames_, 0})));
    return file;
}

}  // namespace wend::io::drawing
