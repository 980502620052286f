#pragma once

#include <png.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <memory>
#include <span>
#include <vector>

#include "io/refusal.hpp"

namespace wend::io::detail {

/// Owns libpng's state, and turns its long jumps into refusals.
class PngReader {
public:
    explicit PngReader(std::string_view file)
        : file_size_(file.size()),
          unread_(file),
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
    /// The reader keeps them.
    std::span<const png_byte> read_pixels() {
        constexpr std::uint64_t max_deflate_ratio = 1032;  // A claim to pack any tighter is damage.
        if (rows() * row_bytes() > file_size_ * max_deflate_ratio) {
            refuse(ErrorCode::bad_data, "it is cut short: ", file_size_, " bytes cannot hold ", columns(),
                   " by ", rows(), " pixels");
        }
        attempt([&] {
            png_set_expand(png_);
            png_set_interlace_handling(png_);
            png_read_update_info(png_, info_);
        });
        // Not cleared, so that a file that stops short of its claim touches little memory.
        pixels_ = std::make_unique_for_overwrite<Pixels>(rows() * row_bytes());
        std::vector<png_bytep> starts(rows());
        for (std::size_t row = 0; row < rows(); ++row) starts[row] = &pixels_[row * row_bytes()];
        attempt([&] { png_read_image(png_, starts.data()); });
        return {pixels_.get(), rows() * row_bytes()};
    }

    [[nodiscard]] std::size_t columns() const { return png_get_image_width(png_, info_); }
    [[nodiscard]] std::size_t rows() const { return png_get_image_height(png_, info_); }
    [[nodiscard]] std::size_t row_bytes() const { return png_get_rowbytes(png_, info_); }
    [[nodiscard]] std::size_t channels() const { return png_get_channels(png_, info_); }
    [[nodiscard]] std::size_t channel_bytes() const { return png_get_bit_depth(png_, info_) / 8U; }

private:
    using Pixels = png_byte[];  // NOLINT(modernize-avoid-c-arrays)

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

    /// Warnings are about colour profiles and text, which neither heights nor masks use.
    static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

    static void on_read(png_structp png, png_bytep out, std::size_t size) {
        std::string_view& unread = static_cast<PngReader*>(png_get_io_ptr(png))->unread_;
        if (size > unread.size()) png_error(png, "the file is cut short");
        std::copy_n(unread.begin(), size, out);
        unread.remove_prefix(size);
    }

    std::size_t file_size_;
    std::string_view unread_;
    std::array<char, 200> cause_{};
    png_structp png_;
    png_infop info_;
    std::unique_ptr<Pixels> pixels_;
};

}  // namespace wend::io::detail
