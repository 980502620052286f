#pragma once

#include <png.h>

#include <cstdint>
#include <string>
#include <vector>

namespace wend::testing {

struct Png {
    std::uint32_t columns = 3;
    std::uint32_t rows = 2;
    int bits = 8;
    int colour = PNG_COLOR_TYPE_GRAY;
    int interlace = PNG_INTERLACE_NONE;
    std::vector<png_color> palette;
    std::vector<png_byte> pixels;  ///< When empty, the file stops where they would start.
    std::vector<png_byte> palette_alpha;
};

/// The file claims a gamma, which must not change what is read.
inline std::string encoded(Png image) {
    std::string file;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto append = [](png_structp from, png_bytep bytes, std::size_t size) {
        static_cast<std::string*>(png_get_io_ptr(from))->append(reinterpret_cast<char*>(bytes), size);
    };
    png_set_write_fn(png, &file, append, [](png_structp) {});
    png_set_IHDR(png, info, image.columns, image.rows, image.bits, image.colour, image.interlace, 0, 0);
    png_set_gAMA(png, info, 0.3);
    if (!image.palette.empty())
        png_set_PLTE(png, info, image.palette.data(), static_cast<int>(image.palette.size()));
    if (!image.palette_alpha.empty())
        png_set_tRNS(png, info, image.palette_alpha.data(), static_cast<int>(image.palette_alpha.size()),
                     nullptr);
    png_write_info(png, info);
    if (image.pixels.empty()) {
        file.append("\0\0\0\0IDAT", 8);
    } else {
        std::vector<png_bytep> rows(image.rows);
        for (std::size_t row = 0; row < image.rows; ++row)
            rows[row] = &image.pixels[row * image.pixels.size() / image.rows];
        png_write_image(png, rows.data());
    }
    png_destroy_write_struct(&png, &info);
    return file;
}

}  // namespace wend::testing
