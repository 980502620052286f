#pragma once

#include "bake/input/ground_data.hpp"
#include "base/bytes.hpp"

namespace wend::detail {

/// Keeps what the changed parts of a ground first were, so that its changes can be written and taken back at
/// a cost that follows them alone.
class GroundJournal {
public:
    /// A heightmap's number, and a block of its samples.
    using BlockKey = std::pair<std::uint32_t, Point>;
    /// Those of a block and of the next one's first row and column, with the squares between them.
    struct Samples {
        explicit Samples(Memory* memory) : heights(memory), areas(memory) {}

        Vector<float> heights;
        Vector<std::uint8_t> areas;
    };
    /// Changes that have been read and checked.
    struct Changes {
        explicit Changes(Memory* memory) : shapes(memory), pieces(memory), blocks(memory) {}

        std::uint64_t last_serial = 0;
        Vector<Shape> shapes;  ///< Those added.
        std::pmr::map<std::uint64_t, PieceData> pieces;
        std::pmr::map<BlockKey, Samples> blocks;
    };

    explicit GroundJournal(GroundData& ground);

    /// Of the ground as it first was.
    [[nodiscard]] std::uint64_t first_hash() const { return first_hash_; }

    // As a `GroundWatcher` hears.
    void note_piece(std::uint64_t serial, PieceData before);
    void note_heights(std::uint32_t grid, Point low, Point high);

    void write(ByteWriter& out) const;
    /// False if the bytes are unsound, or do not fit the ground.
    bool read(ByteReader& in, Changes& out) const;
    /// Makes the ground what it first was, with those changes.
    void restore(Changes changes);

private:
    [[nodiscard]] HeightmapPart part_of(BlockKey key) const;
    void copy_block(BlockKey key, Samples& out) const;
    void put_block(BlockKey key, const Samples& samples);
    bool read_block(ByteReader& in, Changes& out) const;
    [[nodiscard]] Vector<std::uint64_t> changed_serials() const;

    GroundData& ground_;
    std::uint64_t first_hash_;
    std::uint64_t first_serials_;  ///< A piece with a later one was added since.
    std::size_t first_shapes_;
    std::pmr::map<std::uint64_t, PieceData> pieces_;
    std::pmr::map<BlockKey, Samples> blocks_;
};

}  // namespace wend::detail
