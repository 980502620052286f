#include "mesh/codec/link_record.hpp"

#include <wend/mesh/filter.hpp>

#include <algorithm>

#include "mesh/geometry/prism.hpp"

namespace wend::detail {
namespace {

constexpr double max_cost = 1e9;

enum LinkBits : std::uint8_t { two_way_bit = 1, has_cost_bit = 2 };
enum SizeBits : std::uint8_t { has_radius_bit = 1, has_height_bit = 2 };

Result<> check_values(const Link& link) {
    const auto fault = [&](const auto&... parts) {
        return Error(ErrorCode::bad_argument, "link ", link.id, parts...);
    };
    for (const Vec3 end : {link.from, link.to}) {
        if (!in_range(end)) return fault(" has an end at ", end, ", which is not within 10,000 km");
    }
    if (link.area < 1 || link.area > max_area)
        return fault("'s area ", link.area, " is not from 1 to ", max_area);
    const bool fair_cost = !link.cost || (*link.cost >= 0 && *link.cost <= max_cost);
    if (!fair_cost) return fault("'s cost ", *link.cost, " is not from 0 to ", max_cost);
    const bool fair_reach = link.reach >= 0 && link.reach <= Link::max_reach;
    if (!fair_reach) return fault("'s reach ", link.reach, " is not from 0 to ", Link::max_reach, " m");
    for (const auto& [name, size] :
         {std::pair{"'s max_radius ", link.max_radius}, std::pair{"'s max_height ", link.max_height}}) {
        const bool fair_size = size > 0;
        if (!fair_size) return fault(name, size, " is not above 0 m");
    }
    return {};
}

}  // namespace

Result<> check_link(const Link& link) {
    if (link.id < Link::first_generated_id) return check_values(link);
    return Error(ErrorCode::bad_argument, "link id ", link.id,
                 " is not below 2^63; those belong to generated links");
}

void write_link(const Link& link, ByteWriter& out) {
    out.u64(link.id);
    out.u8((link.two_way ? two_way_bit : 0) | (link.cost ? has_cost_bit : 0));
    out.u8(static_cast<std::uint8_t>(link.area));
    for (const double value :
         {link.from.x, link.from.y, link.from.z, link.to.x, link.to.y, link.to.z, link.reach})
        out.f64(value);
    if (link.cost) out.f64(*link.cost);
}

std::optional<Link> read_link(ByteReader& in) {
    Link link{.id = in.u64()};
    const std::uint8_t bits = in.u8();
    link.two_way = (bits & two_way_bit) != 0;
    link.area = in.u8();
    for (double* value :
         {&link.from.x, &link.from.y, &link.from.z, &link.to.x, &link.to.y, &link.to.z, &link.reach})
        *value = in.f64();
    if ((bits & has_cost_bit) != 0) link.cost = in.f64();
    if (in.failed() || bits > (two_way_bit | has_cost_bit) || link.id == UINT64_MAX || !check_values(link))
        return std::nullopt;
    return link;
}

bool any_has_flags(std::span<const Link> links) {
    return std::ranges::any_of(links, [](const Link& link) { return link.flags.has_value(); });
}

void write_link_flags(std::span<const Link> links, ByteWriter& out) {
    for (const Link& link : links) out.varint(link.flags ? *link.flags + 1U : 0U);
}

void read_link_flags(ByteReader& in, std::span<Link> links) {
    for (Link& link : links) {
        if (const std::uint32_t code = in.bounded(UINT16_MAX + 1U); code != 0)
            link.flags = static_cast<PolygonFlags>(code - 1);
    }
}

bool any_has_size(std::span<const Link> links) { return std::ranges::any_of(links, has_size<Link>); }

void write_link_sizes(std::span<const Link> links, ByteWriter& out) {
    for (const Link& link : links) {
        out.u8((link.max_radius != HUGE_VAL ? has_radius_bit : 0) |
               (link.max_height != HUGE_VAL ? has_height_bit : 0));
        for (const double size : {link.max_radius, link.max_height}) {
            if (size != HUGE_VAL) out.f64(size);
        }
    }
}

bool read_link_sizes(ByteReader& in, std::span<Link> links) {
    const auto read = [&](double& size) {
        size = in.f64();
        return size > 0 && size != HUGE_VAL;
    };
    for (Link& link : links) {
        const std::uint8_t bits = in.u8();
        if (bits > (has_radius_bit | has_height_bit)) return false;
        if ((bits & has_radius_bit) != 0 && !read(link.max_radius)) return false;
        if ((bits & has_height_bit) != 0 && !read(link.max_height)) return false;
    }
    return !in.failed();
}

}  // namespace wend::detail
