#include <wend/base/maths.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/bytes.hpp"
#include "io/levels/height_samples.hpp"
#include "io/levels/source.hpp"
#include "io/source_text.hpp"

namespace wend::io::detail {
namespace {

/// SRTM's mark for a missing height, which float files often inherit.
constexpr float void_height = -32768;

float raw_sample(std::span<const std::byte> bytes, Format format) {
    const auto bits = static_cast<std::uint32_t>(wend::detail::little_endian(bytes));
    if (format == Format::raw16) return static_cast<float>(bits);
    const float value = format == Format::hgt
                            ? static_cast<float>(static_cast<std::int16_t>(bits << 8U | bits >> 8U))
                            : std::bit_cast<float>(bits);
    // GIS tools mark a missing float with the lowest there is.
    return value == void_height || value < -1e38F ? HeightSamples::hole : value;
}

std::size_t square_side(std::size_t count, std::size_t sample_bytes) {
    const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(count)));
    if (side * side == count) return side;
    refuse(ErrorCode::bad_data, "its ", count, " samples of ", 8 * sample_bytes,
           " bits do not make a square; give the number of columns, or check that the file is whole");
}

HeightSamples decode_raw(std::string_view file, Format format, std::size_t columns) {
    const std::size_t width = format == Format::raw32 ? 4 : 2;
    if (file.size() % width != 0) {
        refuse(ErrorCode::bad_data, "its ", file.size(), " bytes are not a whole number of ", 8 * width,
               "-bit samples");
    }
    const std::size_t count = file.size() / width;
    if (columns == 0) columns = square_side(count, width);
    if (count % columns != 0)
        refuse(ErrorCode::bad_data, "its ", count, " samples are not whole rows of ", columns, " columns");
    HeightSamples samples{.columns = columns, .rows = count / columns};
    HeightSamples::check_size(samples.columns, samples.rows);
    samples.values.resize(count);
    const std::span<const std::byte> bytes = std::as_bytes(std::span(file));
    for (std::size_t i = 0; i < count; ++i)
        samples.values[i] = raw_sample(bytes.subspan(i * width, width), format);
    return samples;
}

/// Degrees north of the middle of a tile whose name holds its south-west corner, as in N42E001.
double middle_latitude(const std::filesystem::path& file) {
    const std::string name = lower_case(file.stem().string());
    const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
    for (std::size_t i = 0; i + 4 < name.size(); ++i) {
        if ((name[i] != 'n' && name[i] != 's') || !is_digit(name[i + 1]) || !is_digit(name[i + 2])) continue;
        const int degrees = 10 * (name[i + 1] - '0') + (name[i + 2] - '0');
        const double middle = (name[i] == 'n' ? degrees : -degrees) + 0.5;
        if ((name[i + 3] == 'e' || name[i + 3] == 'w') && std::abs(middle) < 90) return middle;
    }
    refuse(ErrorCode::bad_argument,
           "its name does not give its latitude as N42E001.hgt does; rename it, or give the spacing");
}

/// Metres in a degree of longitude and of latitude, from the radii of curvature of the WGS 84 ellipsoid.
VecXZ degree_size(double latitude) {
    constexpr double equator_radius = 6'378'137;
    constexpr double eccentricity_squared = 0.00669437999014;
    const double sine = maths::sin(radians(latitude));
    const double squash = 1 - eccentricity_squared * sine * sine;
    const double across = radians(1) * equator_radius / std::sqrt(squash);
    return {across * maths::cos(radians(latitude)), across * (1 - eccentricity_squared) / squash};
}

VecXZ spacing_of(const Source& source, Format format, const HeightSamples& samples) {
    if (source.heightmap.spacing || format != Format::hgt) {
        const double spacing = source.heightmap.spacing.value_or(1);
        check_positive(spacing, "the heightmap's spacing");
        return {spacing, spacing};
    }
    const VecXZ tile = degree_size(middle_latitude(source.file));
    return {tile.x / static_cast<double>(samples.columns - 1),
            tile.z / static_cast<double>(samples.rows - 1)};
}

HeightSamples read_samples(const Source& source, Format format) {
    const std::string file = read_source(source.file);
    if (format != Format::png) return decode_raw(file, format, source.heightmap.columns);
    if (source.heightmap.columns != 0) source.warn("the number of columns is ignored; a PNG states its own");
    return decode_png_heights(file);
}

void scale_to_metres(HeightSamples& samples, double metres_a_unit) {
    for (std::size_t i = 0; i < samples.values.size(); ++i) {
        const double height = samples.values[i] * metres_a_unit;
        if (std::abs(height) > Ground::max_coordinate) {
            refuse(ErrorCode::bad_data, "the height in column ", i % samples.columns, " of row ",
                   i / samples.columns, " is ", height, " m; check the height scale and the byte order");
        }
        samples.values[i] = static_cast<float>(height);
    }
}

}  // namespace

void HeightSamples::check_size(std::uint64_t columns, std::uint64_t rows) {
    if (columns < 2 || rows < 2)
        refuse(ErrorCode::bad_data, "it is ", columns, " by ", rows, " samples; a heightmap needs 2 by 2");
    if (columns * rows > max_count) {
        refuse(ErrorCode::over_limit, "it is ", columns, " by ", rows,
               " samples, more than the limit of 16,385 by 16,385; split it");
    }
}

void add_heightmap_file(Ground& ground, const Source& source) {
    check_positive(source.heightmap.height_scale, "the heightmap's height scale");
    const Format format = format_of(source.file);
    HeightSamples samples = read_samples(source, format);
    if (std::ranges::all_of(samples.values, [](float value) { return std::isnan(value); }))
        refuse(ErrorCode::no_ground, "every sample in it is a hole");
    scale_to_metres(samples, source.heightmap.height_scale * source.scale);
    require(ground.add_heightmap({.heights = samples.values,
                                  .columns = samples.columns,
                                  .rows = samples.rows,
                                  .spacing = spacing_of(source, format, samples) * source.scale,
                                  .origin = source.offset,
                                  .area = source.area}));
}

}  // namespace wend::io::detail
