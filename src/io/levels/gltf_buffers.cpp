#include "io/levels/gltf_buffers.hpp"

#include <meshoptimizer.h>

#include <charconv>

#include "base/bytes.hpp"
#include "io/base64.hpp"
#include "io/source_text.hpp"

namespace wend::io::detail {
namespace {

constexpr std::uint64_t max_decompressed_bytes = std::uint64_t{4} << 30U;
/// No meshopt codec packs tighter than this, so a larger claim is damage.
constexpr std::uint64_t max_meshopt_ratio = 1024;
/// What the decoders return for a codec version that they do not know.
constexpr int unknown_meshopt_header = -1;
constexpr std::string_view meshopt_advice = "pack it with `gltfpack -cc`, not -cz or -ce khr";

Bytes bytes_of(std::string_view text) { return std::as_bytes(std::span(text)); }

std::uint64_t word_at(std::string_view bytes, std::size_t offset) {
    return wend::detail::little_endian(bytes_of(bytes.substr(offset, 4)));
}

/// Takes the first chunk off the body of a GLB, and gives its content.
std::string_view take_chunk(std::string_view& body) {
    if (body.size() < 8 || word_at(body, 0) > body.size() - 8)
        refuse(ErrorCode::bad_data, "a GLB chunk runs past the end of the file");
    const std::string_view content = body.substr(8, word_at(body, 0));
    body.remove_prefix(8 + content.size());
    return content;
}

std::string_view glb_body(std::string_view file) {
    constexpr std::size_t header = 12;
    if (file.size() < header) refuse(ErrorCode::bad_data, "it is cut short in the GLB header");
    if (word_at(file, 4) != 2)
        refuse(ErrorCode::unsupported, "it is GLB version ", word_at(file, 4), "; only version 2 is read");
    const std::uint64_t size = word_at(file, 8);
    if (size > file.size() || size < header) {
        refuse(ErrorCode::bad_data, "it is cut short or damaged: its header says ", size,
               " bytes, and it has ", file.size());
    }
    return file.substr(header, size - header);
}

std::string embedded_bytes(const JsonValue& uri) {
    constexpr std::string_view marker = ";base64,";
    const std::size_t start = uri.text().find(marker);
    if (start == std::string_view::npos) uri.reject("holds data that is not marked as base64");
    std::string bytes;
    if (!decode_base64(uri.text().substr(start + marker.size()), bytes))
        uri.reject("holds data that is not base64");
    return bytes;
}

/// A % that starts no escape is kept, as exporters leave them.
std::string without_percent_escapes(std::string_view uri) {
    std::string name;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        std::uint8_t code = 0;
        const bool escape = uri[i] == '%' && i + 2 < uri.size() &&
                            std::from_chars(&uri[i + 1], &uri[i + 2] + 1, code, 16).ptr == &uri[i + 2] + 1;
        name.push_back(escape ? static_cast<char>(code) : uri[i]);
        if (escape) i += 2;
    }
    return name;
}

struct MeshoptLayout {
    std::uint64_t count = 0;
    std::uint64_t stride = 0;
};

using MeshoptDecoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);

/// The decoders only assert these conditions.
MeshoptDecoder meshopt_decoder(const JsonValue& compression, MeshoptLayout layout) {
    const std::string_view mode = compression["mode"].text();
    const bool index_sized = layout.stride == 2 || layout.stride == 4;
    if (mode == "ATTRIBUTES" && layout.stride % 4 == 0 && layout.stride >= 4 && layout.stride <= 256)
        return &meshopt_decodeVertexBuffer;
    if (mode == "TRIANGLES" && index_sized && layout.count % 3 == 0) return &meshopt_decodeIndexBuffer;
    if (mode == "INDICES" && index_sized) return &meshopt_decodeIndexSequence;
    compression.reject("cannot have mode ", in_quotes(mode), " with ", layout.count, " items of ",
                       layout.stride, " bytes");
}

void undo_meshopt_filter(const JsonValue& filter, MeshoptLayout layout, std::string& bytes) {
    const std::string_view name = filter.text_or("NONE");
    if (name == "OCTAHEDRAL" && (layout.stride == 4 || layout.stride == 8)) {
        meshopt_decodeFilterOct(bytes.data(), layout.count, layout.stride);
    } else if (name == "QUATERNION" && layout.stride == 8) {
        meshopt_decodeFilterQuat(bytes.data(), layout.count, layout.stride);
    } else if (name == "EXPONENTIAL" && layout.stride % 4 == 0) {
        meshopt_decodeFilterExp(bytes.data(), layout.count, layout.stride);
    } else if (name != "NONE") {
        filter.reject("cannot be ", in_quotes(name), " for items of ", layout.stride, " bytes");
    }
}

}  // namespace

GltfBuffers::GltfBuffers(const std::filesystem::path& file)
    : file_(file), content_(read_source(file)), json_(split_container(), RepeatedKeys::last_wins) {}

/// Finds the binary chunk, if there is one, and gives the JSON.
std::string GltfBuffers::split_container() {
    if (!content_.starts_with("glTF")) return as_utf8(std::move(content_));
    std::string_view body = glb_body(content_);
    const std::string_view json = take_chunk(body);
    if (body.size() >= 8 && body.substr(4, 3) == "BIN") binary_chunk_ = bytes_of(take_chunk(body));
    return std::string(json);
}

Bytes GltfBuffers::buffer_at(const JsonValue& uri) {
    if (lower_case(uri.text().substr(0, 5)) == "data:")
        return bytes_of(embedded_[uri.place()] = embedded_bytes(uri));
    const std::string name = without_percent_escapes(uri.text());
    if (name.starts_with('/') || name.starts_with('\\') || name.find(':') != std::string::npos) {
        refuse(ErrorCode::unsupported, uri.place(), " is ", in_quotes(name),
               "; it must be a path relative to this file, and nothing is fetched");
    }
    const std::filesystem::path path = path_beside(file_, name).lexically_normal();
    std::string& content = files_[path];
    if (content.empty())
        content = require(guarded(path, [&] { return read_source(path); }), uri.place(), ": ");
    return bytes_of(content);
}

Bytes GltfBuffers::buffer(const JsonValue& index) {
    const std::size_t number = index.index_in((*this)["buffers"]);
    if (const auto known = buffers_.find(number); known != buffers_.end()) return known->second;
    const JsonValue description = index.item_of((*this)["buffers"]);
    const JsonValue uri = description["uri"];
    if (!uri && (number != 0 || binary_chunk_.empty()))
        description.reject("has no uri, and no binary chunk stands for it");
    const Bytes bytes = uri ? buffer_at(uri) : binary_chunk_;
    const std::uint64_t size = description["byteLength"].whole();
    if (size > bytes.size())
        description.reject("is cut short: it should have ", size, " bytes, and has ", bytes.size());
    return buffers_[number] = bytes.first(size);
}

Bytes GltfBuffers::range_in_buffer(const JsonValue& range) {
    const Bytes bytes = buffer(range["buffer"]);
    const std::uint64_t offset = range["byteOffset"].whole_or(0);
    const std::uint64_t size = range["byteLength"].whole();
    if (offset + size > bytes.size())
        range.reject("ends at byte ", offset + size, " of a buffer of ", bytes.size());
    return bytes.subspan(offset, size);
}

std::string GltfBuffers::decompress(const JsonValue& compression) {
    const Bytes packed = range_in_buffer(compression);
    const MeshoptLayout layout{compression["count"].whole(), compression["byteStride"].whole()};
    const auto decode = meshopt_decoder(compression, layout);
    const std::uint64_t size = layout.count * layout.stride;
    if (size > packed.size() * max_meshopt_ratio)
        compression.reject("cannot hold ", size, " bytes in ", packed.size(), "; if it is whole, ",
                           meshopt_advice);
    decompressed_bytes_ += size;
    if (decompressed_bytes_ > max_decompressed_bytes)
        refuse(ErrorCode::over_limit, "its geometry decompresses to more than the limit of 4 GiB");
    std::string bytes(size, '\0');
    const auto* const first = reinterpret_cast<const unsigned char*>(packed.data());
    const int status = decode(bytes.data(), layout.count, layout.stride, first, packed.size());
    if (status == unknown_meshopt_header) {
        refuse(ErrorCode::unsupported, compression.place(),
               " is damaged, or needs a newer meshoptimizer than Wend was built with; ", meshopt_advice);
    }
    if (status != 0) compression.reject("is damaged");
    undo_meshopt_filter(compression["filter"], layout, bytes);
    return bytes;
}

Bytes GltfBuffers::view(const JsonValue& index) {
    const JsonValue description = index.item_of((*this)["bufferViews"]);
    for (const std::string_view extension : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
        const JsonValue compression = description["extensions"][extension];
        if (!compression) continue;
        std::string& bytes = decompressed_[index.whole()];
        if (bytes.empty()) bytes = decompress(compression);
        return bytes_of(bytes);
    }
    return range_in_buffer(description);
}

}  // namespace wend::io::detail
