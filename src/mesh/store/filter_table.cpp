#include "mesh/store/filter_table.hpp"

#include <bit>
#include <utility>

#include "base/hash.hpp"

namespace wend::detail {
namespace {

FilterMask mask_of(const Filter& filter, bool needs_flags) {
    FilterMask mask{0, filter.include(), filter.exclude()};
    if (needs_flags && mask.include == 0 && !filter.allows_unflagged()) mask.include = UINT16_MAX;
    for (int area = 1; area <= max_area; ++area) mask.areas |= AreaMask{filter.allows(area)} << area;
    return mask;
}

std::uint64_t hash_of(const QueryFilter& filter) {
    std::uint64_t hash = std::uint64_t{filter.mask.include} << 16U | filter.mask.exclude;
    for (int area = 1; area <= max_area; ++area)
        hash = mix(hash + 1 + std::bit_cast<std::uint64_t>(filter.rate(area)));
    return hash;
}

}  // namespace

FilterTable::FilterTable(bool needs_flags) : needs_flags_(needs_flags) {
    unfiltered_.mask = anywhere_.mask = mask_of(Filter{}, false);
    anywhere_.on_any_island = true;
    filters_[0].mask = mask_of(Filter{}, needs_flags);
    filters_[0].hash = hash_of(filters_[0]);
    filters_.fill(filters_[0]);
    number_masks();
}

void FilterTable::number_masks() {
    masks_[0] = unfiltered_.mask;
    mask_count_ = 1;
    for (QueryFilter& filter : filters_) {
        const std::span<const FilterMask> known = masks();
        filter.mask_number =
            static_cast<std::uint32_t>(std::ranges::find(known, filter.mask) - known.begin());
        if (filter.mask_number == mask_count_) masks_[mask_count_++] = filter.mask;
    }
}

bool FilterTable::set(int index, const Filter& filter) {
    filters_[index].given_ = filter;
    const FilterMask mask = mask_of(filter, needs_flags_);
    const bool bans = std::exchange(filters_[index].mask, mask) != mask;
    filters_[index].hash = hash_of(filters_[index]);
    if (bans) number_masks();
    return bans;
}

void FilterTable::price(AreaMask areas) {
    for (QueryFilter& filter : filters_) {
        double dearest = 0;
        filter.cheapest = infinity;
        for (AreaMask rest = areas & filter.mask.areas; rest != 0; rest &= rest - 1) {
            const double rate = filter.rate(std::countr_zero(rest));
            filter.cheapest = std::min(filter.cheapest, rate);
            dearest = std::max(dearest, rate);
        }
        filter.even = dearest <= filter.cheapest;
    }
}

}  // namespace wend::detail
