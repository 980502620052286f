// The samples of a TIFF, from its strips or tiles.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "io/levels/height_samples.hpp"
#include "io/levels/tiff/tiff_image.hpp"

namespace wend::io::detail {
namespace {

/// Gives the sample at an index of a row, which libtiff has put in this machine's byte order.
using TiffSampler = double (*)(const char* row, std::size_t index);

template <class Number>
double plain_sample(const char* row, std::size_t index) {
    Number value{};
    std::memcpy(&value, row + index * sizeof value, sizeof value);
    return static_cast<double>(value);
}

double bit_sample(const char* row, std::size_t index) {
    return static_cast<std::uint8_t>(row[index / 8]) >> (7 - index % 8) & 1U;
}

/// IEEE 754's binary16, with infinity as NaN.
double half_sample(const char* row, std::size_t index) {
    const auto bits = static_cast<int>(plain_sample<std::uint16_t>(row, index));
    const int exponent = bits / 1024 % 32;
    if (exponent == 31) return HeightSamples::hole;
    const double size = std::ldexp(bits % 1024 + (exponent == 0 ? 0 : 1024), std::max(exponent, 1) - 25);
    return bits < 32768 ? size : -size;
}

TiffSampler sampler_of(const TiffImage& image) {
    struct Kind {
        std::uint16_t format;
        std::uint16_t bits;
        TiffSampler sampler;
    };
    constexpr auto kinds = std::to_array<Kind>({
        {SAMPLEFORMAT_UINT, 1, bit_sample},
        {SAMPLEFORMAT_UINT, 8, plain_sample<std::uint8_t>},
        {SAMPLEFORMAT_UINT, 16, plain_sample<std::uint16_t>},
        {SAMPLEFORMAT_UINT, 32, plain_sample<std::uint32_t>},
        {SAMPLEFORMAT_INT, 8, plain_sample<std::int8_t>},
        {SAMPLEFORMAT_INT, 16, plain_sample<std::int16_t>},
        {SAMPLEFORMAT_INT, 32, plain_sample<std::int32_t>},
        {SAMPLEFORMAT_IEEEFP, 16, half_sample},
        {SAMPLEFORMAT_IEEEFP, 32, plain_sample<float>},
        {SAMPLEFORMAT_IEEEFP, 64, plain_sample<double>},
    });
    const auto format = image.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    const auto bits = image.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    for (const Kind& kind : kinds) {
        if (kind.format == format && kind.bits == bits) return kind.sampler;
    }
    refuse(ErrorCode::unsupported, "its samples have ", bits, " bits in sample format ", format,
           "; save it with integers of 8, 16 or 32 bits, or with floats");
}

/// No-data is written as text, so a float's is rounded as the samples were.
float narrowed(double value) {
    constexpr double largest = std::numeric_limits<float>::max();
    return static_cast<float>(std::clamp(value, -largest, largest));
}

/// A block is a tile, or one row of a strip. The result grows as they decode, so a false size costs little.
class BandReader {
public:
    BandReader(const TiffImage& image, std::uint16_t band, const TiffScale& scale)
        : image_(&image),
          scale_(scale),
          sampler_(sampler_of(image)),
          tiled_(TIFFIsTiled(image.handle()) != 0),
          columns_(image.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH)),
          rows_(image.field<std::uint32_t>(TIFFTAG_IMAGELENGTH)),
          block_columns_(tiled_ ? image.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : columns_),
          block_rows_(tiled_ ? image.field<std::uint32_t>(TIFFTAG_TILELENGTH) : 1) {
        if (image.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE) {
            plane_ = band;
        } else {
            first_ = band;
            stride_ = image.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
        }
        if (scale_.no_data && sampler_ == plain_sample<float>) scale_.no_data = narrowed(*scale_.no_data);
    }

    std::vector<float> read() {
        check_blocks();
        std::vector<float> values;
        values.reserve(columns_ * rows_);
        for (std::size_t top = 0; top < rows_; top += block_rows_) {
            const std::size_t bottom = std::min(top + block_rows_, rows_);
            for (std::size_t left = 0; left < columns_; left += block_columns_) {
                const bool stored = decode(static_cast<std::uint32_t>(left), static_cast<std::uint32_t>(top));
                values.resize(bottom * columns_);
                const std::size_t width = std::min(block_columns_, columns_ - left);
                for (std::size_t row = top; row < bottom; ++row)
                    convert(stored, row - top, std::span(values).subspan(row * columns_ + left, width));
            }
        }
        return values;
    }

private:
    void check_blocks() {
        TIFF* const tiff = image_->handle();
        const std::uint64_t size = tiled_ ? TIFFTileSize64(tiff) : TIFFScanlineSize64(tiff);
        image_->check(size > 0, "the size of its tiles or rows");
        // A tile that is far larger than the image is decoded for nothing.
        const auto fits = [](std::size_t block, std::size_t whole) {
            return block <= std::max<std::size_t>(2 * whole, 2048);
        };
        if (size > TiffImage::max_block_bytes || !fits(block_columns_, columns_) ||
            !fits(block_rows_, rows_)) {
            refuse(ErrorCode::over_limit, "a tile or row of it is ", block_columns_, " by ", block_rows_,
                   " samples, over the limit of 256 MiB or of twice the image; save it with smaller tiles");
        }
        std::uint64_t stored = 0;
        const std::uint32_t count = tiled_ ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
        image_->check(count <= image_->file_size(), "its list of strips or tiles");
        for (std::uint32_t i = 0; i < count; ++i) {
            const std::uint64_t start = TIFFGetStrileOffset(tiff, i);
            const std::uint64_t bytes = TIFFGetStrileByteCount(tiff, i);
            stored += bytes;
            if (start > image_->file_size() || bytes > image_->file_size() - start ||
                stored > image_->file_size() || (start == 0) != (bytes == 0))
                image_->check(false, (tiled_ ? "tile " : "strip ") + std::to_string(i));
        }
        image_->check(stored > 0, "its list of strips or tiles");
        block_.resize(size);
    }

    /// False for a block that a sparse file leaves out.
    bool decode(std::uint32_t left, std::uint32_t top) {
        TIFF* const tiff = image_->handle();
        const std::uint32_t index =
            tiled_ ? TIFFComputeTile(tiff, left, top, 0, plane_) : TIFFComputeStrip(tiff, top, plane_);
        if (TIFFGetStrileByteCount(tiff, index) == 0) return false;
        const bool decoded = tiled_ ? TIFFReadEncodedTile(tiff, index, block_.data(), std::ssize(block_)) > 0
                                    : TIFFReadScanline(tiff, block_.data(), top, plane_) > 0;
        image_->check(decoded, (tiled_ ? "tile " : "strip ") + std::to_string(index));
        return true;
    }

    void convert(bool stored, std::size_t block_row, std::span<float> out) const {
        const char* const row = &block_[block_.size() / block_rows_ * block_row];
        for (std::size_t i = 0; i < out.size(); ++i) {
            const double sample = stored ? sampler_(row, first_ + i * stride_) : scale_.no_data.value_or(0);
            const bool missing =
                sample == scale_.no_data || std::isnan(HeightSamples::or_hole(narrowed(sample)));
            out[i] = missing ? HeightSamples::hole : narrowed(sample * scale_.factor + scale_.offset);
        }
    }

    const TiffImage* image_;
    TiffScale scale_;
    TiffSampler sampler_;
    bool tiled_;
    std::size_t columns_;
    std::size_t rows_;
    std::size_t block_columns_;
    std::size_t block_rows_;
    std::uint16_t plane_ = 0;
    std::size_t first_ = 0;   ///< The band's first sample in a row.
    std::size_t stride_ = 1;  ///< Samples from one of the band's to the next.
    std::vector<char> block_;
};

}  // namespace

std::vector<float> read_tiff_band(const TiffImage& image, std::uint16_t band, const TiffScale& scale) {
    return BandReader(image, band, scale).read();
}

}  // namespace wend::io::detail
