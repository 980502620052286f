#include "bake/edit/ground_journal.hpp"

#include <wend/mesh/filter.hpp>

#include "bake/edit/ground_codec.hpp"
#include "bake/edit/heightmaps.hpp"
#include "bake/edit/pieces.hpp"

namespace wend::detail {
namespace {

/// Squares a side. Blocks that touch share the samples between them.
constexpr std::int32_t block_squares = 8;

Point last_block_of(const HeightGrid& grid) {
    return {(grid.columns - 2) / block_squares, (grid.rows - 2) / block_squares};
}

}  // namespace

GroundJournal::GroundJournal(GroundData& ground)
    : ground_(ground),
      first_hash_(hash_of(ground)),
      first_serials_(ground.last_serial),
      first_shapes_(ground.shapes.size()),
      pieces_(ground.memory),
      blocks_(ground.memory) {}

void GroundJournal::note_piece(std::uint64_t serial, PieceData before) {
    if (serial <= first_serials_) pieces_.try_emplace(serial, std::move(before));
}

/// With no heights or areas.
HeightmapPart GroundJournal::part_of(BlockKey key) const {
    const HeightGrid& grid = ground_.grids[key.first];
    const Point first{key.second.x * block_squares, key.second.z * block_squares};
    const auto size = [](std::int32_t count) { return static_cast<std::size_t>(count); };
    return {.columns = size(std::min(block_squares + 1, grid.columns - first.x)),
            .rows = size(std::min(block_squares + 1, grid.rows - first.z)),
            .first_column = size(first.x),
            .first_row = size(first.z),
            .heightmap = key.first};
}

void GroundJournal::copy_block(BlockKey key, Samples& out) const {
    const HeightGrid& grid = ground_.grids[key.first];
    const HeightmapPart part = part_of(key);
    out.heights.clear();
    out.areas.clear();
    for (std::size_t row = part.first_row; row < part.first_row + part.rows; ++row) {
        const float* const heights = grid.heights.data() + row * grid.columns + part.first_column;
        out.heights.insert(out.heights.end(), heights, heights + part.columns);
        if (row + 1 == part.first_row + part.rows || grid.areas.empty()) continue;
        const std::uint8_t* const areas = grid.areas.data() + row * (grid.columns - 1) + part.first_column;
        out.areas.insert(out.areas.end(), areas, areas + part.columns - 1);
    }
    out.areas.resize((part.columns - 1) * (part.rows - 1), grid.area);
}

void GroundJournal::put_block(BlockKey key, const Samples& samples) {
    const HeightGrid& grid = ground_.grids[key.first];
    HeightmapPart part = part_of(key);
    part.heights = samples.heights;
    if (!grid.areas.empty() || std::ranges::count(samples.areas, grid.area) != std::ssize(samples.areas))
        part.areas = samples.areas;
    write_heights(ground_, part, measure(grid, part).value());
}

void GroundJournal::note_heights(std::uint32_t grid, Point low, Point high) {
    const Point last = last_block_of(ground_.grids[grid]);
    const auto first_with = [](std::int32_t sample) { return std::max(sample - 1, 0) / block_squares; };
    for (std::int32_t x = first_with(low.x); x <= std::min(high.x / block_squares, last.x); ++x) {
        for (std::int32_t z = first_with(low.z); z <= std::min(high.z / block_squares, last.z); ++z) {
            const auto [block, is_new] = blocks_.try_emplace({grid, {x, z}}, ground_.memory);
            if (is_new) copy_block(block->first, block->second);
        }
    }
}

/// Sorted.
Vector<std::uint64_t> GroundJournal::changed_serials() const {
    Vector<std::uint64_t> serials(ground_.memory);
    for (const auto& [serial, piece] : pieces_) serials.push_back(serial);
    const auto list_added = [&](const auto& items) {
        for (auto item = items.rbegin(); item != items.rend() && item->serial > first_serials_; ++item) {
            if (!item->removed) serials.push_back(item->serial);
        }
    };
    list_added(ground_.sets);
    list_added(ground_.volumes);
    std::ranges::sort(serials);
    return serials;
}

void GroundJournal::write(ByteWriter& out) const {
    out.varint(ground_.last_serial);
    out.varint(ground_.shapes.size() - first_shapes_);
    for (const Shape& shape : std::span(ground_.shapes).subspan(first_shapes_)) write_shape(shape, out);
    const Vector<std::uint64_t> serials = changed_serials();
    out.varint(serials.size());
    for (const std::uint64_t serial : serials) {
        out.varint(serial);
        if (!has_piece(ground_, serial)) {
            write_no_piece(out);
        } else if (const TriangleSet* set = find_serial(ground_.sets, serial);
                   set != nullptr && !set->removed) {
            write_piece(*set, out);
        } else {
            write_piece(*find_serial(ground_.volumes, serial), out);
        }
    }
    out.varint(blocks_.size());
    Samples now(ground_.memory);
    for (const auto& [key, first] : blocks_) {
        out.varint(key.first);
        out.varint(key.second.x);
        out.varint(key.second.z);
        copy_block(key, now);
        write_samples(now.heights, now.areas, out);
    }
}

bool GroundJournal::read_block(ByteReader& in, Changes& out) const {
    const std::uint32_t number = in.bounded(UINT32_MAX);
    if (number >= ground_.grids.size()) return false;
    const HeightGrid& grid = ground_.grids[number];
    const auto read_index = [&](std::int32_t last) { return static_cast<std::int32_t>(in.bounded(last)); };
    const BlockKey key{number, {read_index(last_block_of(grid).x), read_index(last_block_of(grid).z)}};
    Samples& samples = out.blocks.try_emplace(key, ground_.memory).first->second;
    read_samples(in, samples.heights, samples.areas);
    HeightmapPart part = part_of(key);
    part.heights = samples.heights;
    return samples.heights.size() == part.columns * part.rows &&
           samples.areas.size() == (part.columns - 1) * (part.rows - 1) &&
           std::ranges::max(samples.areas) <= max_area && measure(grid, part).ok();
}

bool GroundJournal::read(ByteReader& in, Changes& out) const {
    out.last_serial = in.varint();
    if (out.last_serial < first_serials_ || out.last_serial > UINT64_MAX / 4) return false;
    for (std::uint32_t left = in.bounded(in.remaining()); left > 0; --left) {
        std::optional<Shape> shape = read_shape(in, ground_.memory);
        if (!shape) return false;
        out.shapes.push_back(*std::move(shape));
    }
    for (std::uint32_t left = in.bounded(in.remaining()); left > 0; --left) {
        const std::uint64_t serial = in.varint();
        std::optional<PieceData> piece =
            read_piece(in, std::span(ground_.shapes).first(first_shapes_), out.shapes, ground_.memory);
        if (!piece || serial == 0 || serial > out.last_serial ||
            !out.pieces.try_emplace(serial, *std::move(piece)).second)
            return false;
    }
    for (std::uint32_t left = in.bounded(in.remaining()); left > 0; --left) {
        if (!read_block(in, out)) return false;
    }
    return !in.failed();
}

void GroundJournal::restore(Changes changes) {
    for (const std::uint64_t serial : changed_serials()) {
        if (changes.pieces.contains(serial)) continue;
        auto first = pieces_.extract(serial);
        exchange_piece(ground_, serial, first ? std::move(first.mapped()) : PieceData());
    }
    for (auto& [serial, piece] : changes.pieces)
        note_piece(serial, exchange_piece(ground_, serial, std::move(piece)));
    ground_.last_serial = changes.last_serial;
    ground_.shapes.erase(ground_.shapes.begin() + static_cast<std::ptrdiff_t>(first_shapes_),
                         ground_.shapes.end());
    std::ranges::move(changes.shapes, std::back_inserter(ground_.shapes));

    // Every block is noted before any is written, since they share samples.
    for (const auto& [key, samples] : changes.blocks) {
        const auto [block, is_new] = blocks_.try_emplace(key, ground_.memory);
        if (is_new) copy_block(key, block->second);
    }
    for (const auto& [key, first] : blocks_) {
        if (!changes.blocks.contains(key)) put_block(key, first);
    }
    std::erase_if(blocks_, [&](const auto& block) { return !changes.blocks.contains(block.first); });
    for (const auto& [key, samples] : changes.blocks) put_block(key, samples);
}

}  // namespace wend::detail
