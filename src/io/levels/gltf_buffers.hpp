// The bytes of a glTF asset: its container, its buffers and its buffer views.
#pragma once

#include <map>

#include "io/json_value.hpp"

namespace wend::io::detail {

using Bytes = std::span<const std::byte>;

/// Buffers are read, and views decoded, only when geometry asks for them.
class GltfBuffers {
public:
    /// Takes a `.gltf` or a `.glb`, whichever the content is.
    explicit GltfBuffers(const std::filesystem::path& file);
    GltfBuffers(const GltfBuffers&) = delete;
    GltfBuffers& operator=(const GltfBuffers&) = delete;

    /// A member of the top-level object.
    [[nodiscard]] JsonValue operator[](std::string_view key) const { return json_.root()[key]; }

    /// The bytes of the buffer view that `index` names. They last as long as this does.
    Bytes view(const JsonValue& index);

private:
    std::string split_container();
    Bytes buffer(const JsonValue& index);
    Bytes buffer_at(const JsonValue& uri);
    Bytes range_in_buffer(const JsonValue& range);
    std::string decompress(const JsonValue& compression);

    std::filesystem::path file_;
    std::string content_;
    Bytes binary_chunk_;
    JsonDocument json_;
    std::map<std::size_t, Bytes> buffers_;
    std::map<std::string, std::string> embedded_;  ///< By the place of the URI.
    std::map<std::filesystem::path, std::string> files_;
    std::map<std::size_t, std::string> decompressed_;  ///< By view.
    std::uint64_t decompressed_bytes_ = 0;
};

}  // namespace wend::io::detail
