#include "io/grids/tiled/tiled_ids.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <array>
#include <charconv>

#include "base/bytes.hpp"
#include "io/base64.hpp"
#include "io/source_text.hpp"
#include "io/typed_text.hpp"

namespace wend::io::detail {
namespace {

/// Calls `step(room, size, written)` for more bytes until it returns false, and passes them on as ids.
template <class Step>
void unpack(const TakeIds& take, const TiledNode& owner, const Step& step) {
    constexpr std::size_t ids_a_piece = 4096;
    std::array<std::byte, 4 * ids_a_piece> bytes;
    std::array<std::uint32_t, ids_a_piece> ids;
    std::size_t total = 0;
    for (bool more = true; more;) {
        std::size_t filled = 0;
        for (std::size_t written = 0; more && filled < bytes.size(); filled += written)
            more = step(&bytes[filled], bytes.size() - filled, written);
        total += filled;
        if (total % 4 != 0) owner.reject("its tiles take ", total, " bytes, which is not 4 for each");
        for (std::size_t i = 0; i < filled / 4; ++i) ids[i] = wend::detail::FieldReader(bytes, 4 * i).u32();
        if (!take(std::span(ids).first(filled / 4))) return;
    }
}

void read_plain(std::string_view bytes, const TakeIds& take, const TiledNode& owner) {
    unpack(take, owner, [&](std::byte* room, std::size_t size, std::size_t& written) {
        written = bytes.copy(reinterpret_cast<char*>(room), size);
        bytes.remove_prefix(written);
        return !bytes.empty();
    });
}

void read_zlib(std::string_view packed, const TakeIds& take, const TiledNode& owner) {
    constexpr int either_header = MAX_WBITS + 32;
    z_stream stream{};
    if (inflateInit2(&stream, either_header) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_streamp)> closer(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    unpack(take, owner, [&](std::byte* room, std::size_t size, std::size_t& written) {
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

void read_zstd(std::string_view packed, const TakeIds& take, const TiledNode& owner) {
    const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!context) throw std::bad_alloc();
    ZSTD_inBuffer in{packed.data(), packed.size(), 0};
    unpack(take, owner, [&](void* room, std::size_t size, std::size_t& written) {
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

void read_csv_ids(std::string_view text, const TakeIds& take, const TiledNode& owner) {
    std::vector<std::uint32_t> ids;
    for (std::string_view word; !(word = take_word(text, ", \t\r\n")).empty();) {
        std::uint32_t id = 0;
        const char* first = word.data();
        const char* end = first + word.size();
        const auto [stop, failure] = std::from_chars(first, end, id);
        if (failure != std::errc{} || stop != end)
            owner.reject("value ", ids.size() + 1, " is ", in_quotes(word), ", which is not a tile id");
        ids.push_back(id);
    }
    take(ids);
}

void read_base64_ids(std::string_view text, std::string_view compression, const TakeIds& take,
                     const TiledNode& owner) {
    std::string bytes;
    if (!decode_base64(text, bytes)) owner.reject("its tiles are not base64");
    if (bytes.empty() || compression.empty()) {
        read_plain(bytes, take, owner);
    } else if (compression == "zlib" || compression == "gzip") {
        read_zlib(bytes, take, owner);
    } else if (compression == "zstd") {
        read_zstd(bytes, take, owner);
    } else {
        owner.reject("the compression ", in_quotes(compression), " is not zlib, gzip or zstd");
    }
}

}  // namespace wend::io::detail
