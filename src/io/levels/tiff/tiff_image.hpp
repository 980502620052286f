#pragma once

#include <tiffio.h>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace wend::io::detail {

/// A TIFF in memory, open in libtiff at one of its images. What libtiff would print becomes a refusal.
class TiffImage {
public:
    /// The most that libtiff may allocate at once, and that a tile or a row may unpack to.
    static constexpr std::uint64_t max_block_bytes = std::uint64_t{256} << 20U;

    /// The bytes must outlive this.
    explicit TiffImage(std::string_view bytes);
    TiffImage(const TiffImage&) = delete;
    TiffImage& operator=(const TiffImage&) = delete;

    [[nodiscard]] TIFF* handle() const { return tiff_.get(); }
    [[nodiscard]] std::size_t file_size() const { return bytes_.size(); }

    /// A baseline tag of one number, or its default. `Number` must be the tag's own type.
    template <class Number>
    [[nodiscard]] Number field(std::uint32_t tag) const {
        Number value = 0;
        TIFFGetFieldDefaulted(handle(), tag, &value);
        return value;
    }

    /// The values of a private tag, such as GeoTIFF's; none when it is absent.
    [[nodiscard]] std::span<const double> doubles(std::uint32_t tag) const;
    [[nodiscard]] std::span<const std::uint16_t> shorts(std::uint32_t tag) const;
    [[nodiscard]] std::string_view text(std::uint32_t tag) const;

    /// Refuses the file if a call has not `succeeded`, or if libtiff has met damage. `part` says in what.
    void check(bool succeeded, std::string_view part) const;

private:
    static tmsize_t read(thandle_t self, void* out, tmsize_t size);
    static toff_t seek(thandle_t self, toff_t offset, int from);
    static int on_error(TIFF* tiff, void* self, const char* module, const char* format, va_list values);
    static int on_warning(TIFF* tiff, void* self, const char* module, const char* format, va_list values);

    template <class Value>
    std::span<const Value> values_of(std::uint32_t tag, TIFFDataType type) const;

    std::string_view bytes_;
    std::uint64_t position_ = 0;
    std::string damage_;  ///< libtiff's first report of any.
    std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, TIFFClose};
};

/// How a sample becomes a float.
struct TiffScale {
    std::optional<double> no_data;  ///< The sample that is a hole.
    double factor = 1;
    double offset = 0;
};

/// One sample of each pixel of the open image, in the order stored.
std::vector<float> read_tiff_band(const TiffImage& image, std::uint16_t band, const TiffScale& scale);

}  // namespace wend::io::detail
