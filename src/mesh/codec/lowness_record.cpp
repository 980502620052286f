#include "mesh/codec/lowness_record.hpp"

#include <utility>

#include "mesh/codec/extensions.hpp"

namespace wend::detail {
namespace {

bool any_is_low(const TileShape& shape) {
    return std::ranges::any_of(shape.surfaces, [](const Surface& surface) { return surface.lowness != 0; });
}

}  // namespace

void write_lowness(const TileShape& shape, ByteWriter& out) {
    if (!any_is_low(shape)) return;
    out.varint(heights_extension);
    out.sized([&] {
        for (auto first = shape.polygons.begin(); first != shape.polygons.end();) {
            const auto end = std::find_if(first, shape.polygons.end(),
                                          [&](const Polygon& one) { return one.surface != first->surface; });
            out.u8(shape.surfaces[first->surface].lowness);
            out.varint(static_cast<std::size_t>(end - first));
            first = end;
        }
    });
}

bool read_lowness(std::span<const std::byte> content, const Layout& layout, TileShape& shape) {
    const Vector<Surface> whole(shape.surfaces, shape.surfaces.get_allocator());
    shape.surfaces.clear();
    ByteReader in(content);
    std::uint32_t before = none;
    for (std::span<Polygon> rest = shape.polygons; !rest.empty();) {
        const std::uint8_t lowness = in.u8();
        const std::span<Polygon> run = rest.first(in.bounded(rest.size()));
        if (in.failed() || run.empty() || lowness > layout.more_heights().size()) return false;
        const std::uint32_t surface = run.front().surface;
        const bool goes_on = std::exchange(before, surface) == surface;
        if (run.back().surface != surface || (goes_on && lowness <= shape.surfaces.back().lowness))
            return false;
        for (Polygon& polygon : run) polygon.surface = count_of(shape.surfaces);
        shape.surfaces.emplace_back(whole[surface]).lowness = lowness;
        rest = rest.subspan(run.size());
    }
    return in.remaining() == 0 && any_is_low(shape);
}

}  // namespace wend::detail
