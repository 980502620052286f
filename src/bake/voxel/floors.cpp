#include "bake/voxel/floors.hpp"

namespace wend::detail {

Floors::Floors(const Frame& frame, Memory* resource)
    : memory(resource),
      y(memory),
      crest(memory),
      tag(memory),
      neighbors{RawVector<std::uint32_t>(memory), RawVector<std::uint32_t>(memory),
                RawVector<std::uint32_t>(memory), RawVector<std::uint32_t>(memory)},
      area(memory),
      pixels(memory),
      lower_cells(memory),
      lower_starts(frame.column_count() + 1, memory),
      bumps(memory),
      first_lower(frame.column_count()) {
    resize(2 * std::size_t{first_lower});
}

void Floors::resize(std::size_t size) {
    size += lanes;
    y.resize(size);
    crest.resize(size);
    tag.resize(size);
    for (RawVector<std::uint32_t>& direction : neighbors) direction.resize(size);
    area.resize(size);
    pixels.resize(size);
}

std::uint32_t Floors::nearest(std::uint32_t column, float height) const {
    if (area[column] == 0) return none;
    const std::uint32_t under = lower_under(column, height);
    const std::uint32_t over = under == lower_starts[column] ? column : under - 1;
    return under < lower_starts[column + 1] && height - y[under] < y[over] - height ? under : over;
}

void Floors::raise_bumps() {
    for (const Bump& bump : bumps) {
        y[bump.floor] = bump.y;
        tag[bump.floor] = none;
    }
}

}  // namespace wend::detail
