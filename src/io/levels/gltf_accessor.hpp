#pragma once

#include <array>

#include "io/levels/gltf_buffers.hpp"

namespace wend::io::detail {

/// How one number of an accessor is stored.
class Component {
public:
    /// From an object's `componentType` and `normalized`.
    explicit Component(const JsonValue& description);

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool is_index() const { return !is_float_ && !is_signed_ && !normalized_; }
    /// The number at the start of `bytes`.
    [[nodiscard]] double read(Bytes bytes) const;
    /// What a stored number stands for.
    [[nodiscard]] double meaning(double stored) const;

private:
    std::size_t size_ = 0;
    bool is_float_ = false;
    bool is_signed_ = false;
    bool normalized_ = false;
};

/// A glTF accessor, checked against its buffer views and then read in place.
class Accessor {
public:
    /// The numbers of one element; those past its width are 0.
    using Element = std::array<double, 4>;

    /// `width` is the numbers an element that the caller needs: 1, 3, 4 or 16.
    Accessor(GltfBuffers& buffers, const JsonValue& description, std::size_t width);

    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] const Component& component() const { return component_; }
    [[nodiscard]] Element operator[](std::size_t index) const;
    [[nodiscard]] Vec3 point(std::size_t index) const;
    [[nodiscard]] std::array<double, 16> matrix(std::size_t index) const;

private:
    void find_dense(GltfBuffers& buffers, const JsonValue& description);
    void find_sparse(GltfBuffers& buffers, const JsonValue& sparse);
    [[nodiscard]] Bytes bytes_of(std::size_t index) const;

    Component component_;
    std::size_t width_;
    std::size_t count_;
    Bytes dense_;  ///< Empty when the elements that are not sparse are all 0.
    std::size_t stride_ = 0;
    std::vector<std::uint32_t> sparse_indices_;  ///< Ascending.
    Bytes sparse_values_;
};

/// The accessors of an asset, each checked once however many primitives share it.
class Accessors {
public:
    explicit Accessors(GltfBuffers& buffers) : buffers_(&buffers) {}

    const Accessor& get(const JsonValue& index, std::size_t width);

private:
    GltfBuffers* buffers_;
    std::map<std::pair<std::size_t, std::size_t>, Accessor> checked_;  ///< By index and width.
};

}  // namespace wend::io::detail
