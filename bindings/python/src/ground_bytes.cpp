#include "ground_bytes.hpp"

#include <wend/base/version.hpp>

#include <cstring>

#include "bake/input/ground_data.hpp"
#include "base/access.hpp"
#include "base/hash.hpp"

namespace wend::python {
namespace {

using detail::Vector;

/// Calls `pass(address, size)` on every value of a ground, in one order for writing and for reading.
template <class Pass>
class Tour {
public:
    explicit Tour(Pass pass) : pass_(pass) {}

    void ground(detail::GroundData& all) {
        values(all.triangle_count, all.bounds, all.is_piece);
        for (detail::TriangleSet& set : counted(all.sets, all.memory)) {
            values(set.first_in_shell);
            arrays(set.vertices, set.faces, set.areas, set.shells, set.shell_bottoms);
        }
        for (detail::HeightGrid& grid : counted(all.grids, all.memory)) {
            values(grid.area, grid.columns, grid.rows, grid.spacing, grid.origin, grid.first);
            arrays(grid.heights, grid.areas);
        }
        for (detail::Volume& volume : counted(all.volumes)) {
            values(volume.first_point, volume.point_count, volume.radius, volume.y_min, volume.y_max,
                   volume.bounds, volume.area);
        }
        arrays(all.volume_points);
        for (Link& link : counted(all.links)) {
            double cost = link.cost.value_or(-1);
            values(link.from, link.to, link.id, link.two_way, cost, link.area, link.reach);
            if (!link.cost && cost >= 0) link.cost = cost;
        }
    }

private:
    template <class... Value>
    void values(Value&... each) {
        (pass_(&each, sizeof each), ...);
    }

    template <class... Array>
    void arrays(Array&... each) {
        ((counted(each), pass_(each.data(), std::span(each).size_bytes())), ...);
    }

    template <class Array, class... Arguments>
    Array& counted(Array& items, Arguments... for_new) {
        std::uint64_t count = items.size();
        values(count);
        items.reserve(count);
        while (items.size() < count) items.push_back(typename Array::value_type(for_new...));
        return items;
    }

    Pass pass_;
};

/// It also tells one version from another.
std::uint64_t seal_of(std::span<const std::byte> content) {
    return detail::hash_bytes(content) ^ detail::hash_bytes(std::as_bytes(std::span(library_version())));
}

}  // namespace

std::pmr::vector<std::byte> ground_to_bytes(const Ground& ground) {
    Vector<std::byte> bytes;
    const auto append = [&](const void* from, std::size_t size) {
        const std::span added(static_cast<const std::byte*>(from), size);
        bytes.insert(bytes.end(), added.begin(), added.end());
    };
    Tour(append).ground(detail::Access::data(ground));
    const std::uint64_t seal = seal_of(bytes);
    append(&seal, sizeof seal);
    return bytes;
}

Result<Ground> ground_from_bytes(std::span<const std::byte> bytes) {
    std::uint64_t seal = 0;
    const std::span<const std::byte> content =
        bytes.first(bytes.size() - std::min(bytes.size(), sizeof seal));
    if (!content.empty()) std::memcpy(&seal, content.data() + content.size(), sizeof seal);
    if (content.empty() || seal != seal_of(content)) {
        return Error(ErrorCode::bad_data,
                     "the pickled ground is damaged, or is from a version of Wend other than ",
                     library_version());
    }
    Ground ground;
    const std::byte* next = content.data();
    Tour([&](void* to, std::size_t size) {
        std::copy_n(next, size, static_cast<std::byte*>(to));
        next += size;
    }).ground(detail::Access::data(ground));
    return ground;
}

}  // namespace wend::python
