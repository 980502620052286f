#include <png.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <span>

#include "io/levels/height_samples.hpp"

namespace wend::io::detail {
namespace {

/// Deflate packs no tighter than 1,032 to 1, so a larger claim is damage.
constexpr std::uint64_t max_deflate_ratio = 1032;

/// Owns libpng's state, and turns its long jumps into refusals.
class PngReader {
public:
    explicit PngReader(std::string_view file)
        : unread_(file),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
          info_(png_create_info_struct(png_)) {
        if (info_ != nullptr) return;
        png_destroy_read_struct(&png_, nullptr, nullptr);
        throw std::bad_alloc();
    }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    void read_header() {
        png_set_read_fn(png_, this, on_read);
        attempt([&] { png_read_info(png_, info_); });
    }

    /// Grey or RGB, perhaps with alpha, in 8 or 16 big-endian bits a channel.
    std::vector<png_byte> read_pixels() {
        attempt([&] {
            png_set_expand(png_);
            png_set_interlace_handling(png_);
            png_read_update_info(png_, info_);
        });
        std::vector<png_byte> pixels(rows() * row_bytes());
        std::vector<png_bytep> starts(rows());
        for (std::size_t row = 0; row < rows(); ++row) starts[row] = &pixels[row * row_bytes()];
        attempt([&] { png_read_image(png_, starts.data()); });
        return pixels;
    }

    [[nodiscard]] std::size_t columns() const { return png_get_image_width(png_, info_); }
    [[nodiscard]] std::size_t rows() const { return png_get_image_height(png_, info_); }
    [[nodiscard]] std::size_t row_bytes() const { return png_get_rowbytes(png_, info_); }
    [[nodiscard]] std::size_t channels() const { return png_get_channels(png_, info_); }
    [[nodiscard]] std::size_t channel_bytes() const { return png_get_bit_depth(png_, info_) / 8U; }

private:
    /// A jump skips destructors, so `step` may hold nothing that has one.
    template <class Step>
    void attempt(const Step& step) {
        if (setjmp(png_jmpbuf(png_)) != 0) refuse(ErrorCode::bad_data, "not a readable PNG: ", cause_.data());
        step();
    }

    static void on_error(png_structp png, png_const_charp message) {
        auto& cause = static_cast<PngReader*>(png_get_error_ptr(png))->cause_;
        std::string_view(message).copy(cause.data(), cause.size() - 1);
        png_longjmp(png, 1);
    }

    /// Warnings are about colour profiles and text, which heights do not use.
    static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

    static void on_read(png_structp png, png_bytep out, std::size_t size) {
        std::string_view& unread = static_cast<PngReader*>(png_get_io_ptr(png))->unread_;
        if (size > unread.size()) png_error(png, "the file is cut short");
        std::copy_n(unread.begin(), size, out);
        unread.remove_prefix(size);
    }

    std::string_view unread_;
    std::array<char, 200> cause_{};
    png_structp png_;
    png_infop info_;
};

/// Nothing for a pixel that has colour.
std::optional<float> grey_level(std::span<const png_byte> pixel, std::size_t channels) {
    const bool wide = pixel.size() > channels;
    const auto channel = [&](std::size_t i) {
        return wide ? pixel[2 * i] * 256 + pixel[2 * i + 1] : pixel[i];
    };
    if (channels % 2 == 0 && channel(channels - 1) == 0) return HeightSamples::hole;
    if (channels >= 3 && (channel(0) != channel(1) || channel(0) != channel(2))) return std::nullopt;
    return static_cast<float>(channel(0));
}

}  // namespace

HeightSamples decode_png_heights(std::string_view file) {
    PngReader png(file);
    png.read_header();
    HeightSamples samples{.columns = png.columns(), .rows = png.rows()};
    HeightSamples::check_size(samples.columns, samples.rows);
    if (png.rows() * png.row_bytes() > file.size() * max_deflate_ratio) {
        refuse(ErrorCode::bad_data, "it is cut short: ", file.size(), " bytes cannot hold ", samples.columns,
               " by ", samples.rows, " pixels");
    }
    const std::vector<png_byte> pixels = png.read_pixels();
    const std::size_t channels = png.channels();
    const std::size_t pixel_bytes = channels * png.channel_bytes();
    samples.values.resize(samples.columns * samples.rows);
    for (std::size_t i = 0; i < samples.values.size(); ++i) {
        const auto level = grey_level(std::span(pixels).subspan(i * pixel_bytes, pixel_bytes), channels);
        if (!level) {
            refuse(ErrorCode::bad_data, "the pixel in column ", i % samples.columns, " of row ",
                   i / samples.columns, " has colour; a heightmap must be grey");
        }
        samples.values[i] = *level;
    }
    return samples;
}

}  // namespace wend::io::detail
