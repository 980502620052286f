#include "io/levels/tiff/tiff_image.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

#include "io/refusal.hpp"

namespace wend::io::detail {

tmsize_t TiffImage::read(thandle_t self, void* out, tmsize_t size) {
    TiffImage& image = *static_cast<TiffImage*>(self);
    if (image.position_ >= image.bytes_.size()) return 0;
    const std::size_t copied = image.bytes_.copy(static_cast<char*>(out), size, image.position_);
    image.position_ += copied;
    return static_cast<tmsize_t>(copied);
}

toff_t TiffImage::seek(thandle_t self, toff_t offset, int from) {
    TiffImage& image = *static_cast<TiffImage*>(self);
    if (from == SEEK_SET) image.position_ = 0;
    if (from == SEEK_END) image.position_ = image.bytes_.size();
    return image.position_ += offset;
}

int TiffImage::on_error(TIFF* /*tiff*/, void* self, const char* /*module*/, const char* format,
                        va_list values) {
    std::array<char, 200> message{};
    std::vsnprintf(message.data(), message.size(), format, values);
    // Some writers put 0 in these to mean nothing.
    for (const char* harmless : {R"(0 for "ResolutionUnit")", R"(Bad value 0 for "Orientation")"}) {
        if (std::string_view(message.data()).find(harmless) != std::string_view::npos) return 1;
    }
    std::string& damage = static_cast<TiffImage*>(self)->damage_;
    if (damage.empty()) damage = message.data();
    return 1;
}

/// Most warnings are of private tags. But libtiff also just warns when it drops a tag, or pads out a block.
int TiffImage::on_warning(TIFF* tiff, void* self, const char* module, const char* format, va_list values) {
    const std::string_view words = format;
    const bool loses_data = words.ends_with("; tag ignored") || words.starts_with("Discarding") ||
                            words.starts_with("Terminating") ||
                            (module != nullptr && std::string_view(module) == "JPEGLib");
    return loses_data ? on_error(tiff, self, module, format, values) : 1;
}

TiffImage::TiffImage(std::string_view bytes) : bytes_(bytes) {
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                               TIFFOpenOptionsFree);
    if (!options) throw std::bad_alloc();
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), static_cast<tmsize_t>(max_block_bytes + bytes.size()));
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_error, this);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), on_warning, this);
    const auto write = [](thandle_t, void*, tmsize_t) -> tmsize_t { return -1; };
    const auto close = [](thandle_t) { return 0; };
    const auto size = [](thandle_t self) -> toff_t { return static_cast<TiffImage*>(self)->file_size(); };
    tiff_.reset(TIFFClientOpenExt("TIFF", "rm", this, read, write, seek, close, size, nullptr, nullptr,
                                  options.get()));
    check(tiff_ != nullptr, "its header");
}

void TiffImage::check(bool succeeded, std::string_view part) const {
    if (succeeded && damage_.empty()) return;
    refuse(ErrorCode::bad_data, "it is not a readable TIFF: ", part, " is damaged or cut short",
           damage_.empty() ? "" : "; libtiff says: ", damage_);
}

/// How a tag is fetched depends on whether libtiff, or another of its users in this process, has declared it.
template <class Value>
std::span<const Value> TiffImage::values_of(std::uint32_t tag, TIFFDataType type) const {
    const TIFFField* const field = TIFFFindField(handle(), tag, TIFF_ANY);
    if (field == nullptr) return {};
    check(TIFFFieldDataType(field) == type, "tag " + std::to_string(tag));
    const Value* values = nullptr;
    std::uint32_t count = 0;
    if (TIFFFieldPassCount(field) == 0) {
        const char* letters = nullptr;
        if (type == TIFF_ASCII && TIFFGetField(handle(), tag, &letters) == 1)
            return {reinterpret_cast<const Value*>(letters), std::string_view(letters).size()};
    } else if (TIFFFieldReadCount(field) == TIFF_VARIABLE2) {
        TIFFGetField(handle(), tag, &count, &values);
    } else {
        std::uint16_t short_count = 0;
        TIFFGetField(handle(), tag, &short_count, &values);
        count = short_count;
    }
    return {values, values == nullptr ? 0 : count};
}

std::span<const double> TiffImage::doubles(std::uint32_t tag) const {
    return values_of<double>(tag, TIFF_DOUBLE);
}

std::span<const std::uint16_t> TiffImage::shorts(std::uint32_t tag) const {
    return values_of<std::uint16_t>(tag, TIFF_SHORT);
}

std::string_view TiffImage::text(std::uint32_t tag) const {
    const std::span<const char> letters = values_of<char>(tag, TIFF_ASCII);
    return {letters.begin(), std::ranges::find(letters, '\0')};
}

}  // namespace wend::io::detail
