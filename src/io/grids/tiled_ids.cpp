#include "io/grids/tiled_ids.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <charconv>

#include "io/base64.hpp"
#include "io/source_text.hpp"
#include "io/typed_text.hpp"

namespace wend::io::detail {
namespace {

/// Calls `step(room, size, written)` for more until it returns false or there are more than `limit` bytes.
/// Memory follows what the data gives, and not what the file claims.
template <class Step>
std::string unpack(std::size_t limit, const Step& step) {
    constexpr std::size_t first_room = 1U << 16U;
    std::string bytes;
    std::size_t filled = 0;
    for (bool more = true; more && filled <= limit;) {
        if (filled == bytes.size()) bytes.resize(std::min(std::max(2 * filled, first_room), limit + 4));
        std::size_t written = 0;
        more = step(&bytes[filled], bytes.size() - filled, written);
        filled += written;
    }
    bytes.resize(filled);
    return bytes;
}

std::string inflated(std::string_view packed, std::size_t limit, const TiledNode& owner) {
    constexpr int either_header = MAX_WBITS + 32;
    z_stream stream{};
    if (inflateInit2(&stream, either_header) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_streamp)> closer(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    return unpack(limit, [&](char* room, std::size_t size, std::size_t& written) {
        stream.next_out = reinterpret_cast<Bytef*>(room);
        stream.avail_out = static_cast<uInt>(size);
        const int status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END)
            owner.reject("its compressed tiles are damaged: ",
                         stream.msg != nullptr ? stream.msg : "cut short");
        written = size - stream.avail_out;
        return status == Z_OK;
    });
}

std::string from_zstd(std::string_view packed, std::size_t limit, const TiledNode& owner) {
    const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!context) throw std::bad_alloc();
    ZSTD_inBuffer in{packed.data(), packed.size(), 0};
    return unpack(limit, [&](void* room, std::size_t size, std::size_t& written) {
        ZSTD_outBuffer out{room, size, 0};
        const std::size_t left = ZSTD_decompressStream(context.get(), &out, &in);
        if (ZSTD_isError(left) != 0)
            owner.reject("its compressed tiles are damaged: ", ZSTD_getErrorName(left));
        if (left != 0 && in.pos == in.size && out.pos < size)
            owner.reject("its compressed tiles are damaged: cut short");
        written = out.pos;
        return left != 0;
    });
}

}  // namespace

std::vector<std::uint32_t> ids_from_csv(std::string_view text, std::size_t expected, const TiledNode& owner) {
    std::vector<std::uint32_t> ids;
    ids.reserve(std::min(expected, text.size() / 2 + 1));
    for (std::string_view word; ids.size() <= expected && !(word = take_word(text, ", \t\r\n")).empty();) {
        std::uint32_t id = 0;
        const char* first = word.data();
        const char* end = first + word.size();
        const auto [stop, failure] = std::from_chars(first, end, id);
        if (failure != std::errc{} || stop != end)
            owner.reject("value ", ids.size() + 1, " is ", in_quotes(word), ", which is not a tile id");
        ids.push_back(id);
    }
    return ids;
}

std::vector<std::uint32_t> ids_from_base64(std::string_view text, std::string_view compression,
                                           std::size_t expected, const TiledNode& owner) {
    std::string bytes;
    if (!decode_base64(text, bytes))
        owner.reject("its tiles have a character that is not base64 after ", bytes.size(), " bytes");
    if (bytes.empty()) return {};
    if (compression == "zlib" || compression == "gzip") {
        bytes = inflated(bytes, 4 * expected, owner);
    } else if (compression == "zstd") {
        bytes = from_zstd(bytes, 4 * expected, owner);
    } else if (!compression.empty()) {
        owner.reject("the compression ", in_quotes(compression), " is not zlib, gzip or zstd");
    }
    if (bytes.size() % 4 != 0)
        owner.reject("its tiles take ", bytes.size(), " bytes, which is not 4 for each");
    std::vector<std::uint32_t> ids(bytes.size() / 4);
    for (std::size_t i = 0; i < bytes.size(); ++i)
        ids[i / 4] |= std::uint32_t{static_cast<std::uint8_t>(bytes[i])} << (8 * (i % 4));
    return ids;
}

}  // namespace wend::io::detail
