#include "mesh/stream/baked_link_flags.hpp"

#include "mesh/stream/stream.hpp"

namespace wend::detail {

void BakedLinkFlags::list_owners(const Atlas& atlas) {
    for (std::uint32_t index = 0; index < atlas.link_count(); ++index) {
        if (const Atlas::BakedLink link = atlas.link(index); link.id < Link::first_generated_id)
            unread_.push_back(link.owner);
    }
    sort_and_drop_repeats(unread_);
}

bool BakedLinkFlags::read(const MeshData& mesh, std::uint32_t entry) {
    Stream& stream = *stream_of(mesh);
    const Result<Owned<Tile>> tile = stream.stored_tile(stream.file().coord(entry));
    if (!tile) return false;
    for (const Link& link : (*tile)->shape.links) {
        if (link.id < Link::first_generated_id) flags_.emplace(std::pair(entry, link.id), link.flags);
    }
    return true;
}

void BakedLinkFlags::follow(const MeshData& mesh) {
    const auto tests_flags = [](const FilterMask& mask) { return (mask.include | mask.exclude) != 0; };
    if (!is_needed_ && mesh.layout.is_baked() && std::ranges::any_of(mesh.filters().masks(), tests_flags)) {
        is_needed_ = true;
        list_owners(stream_of(mesh)->file().atlas());
    }
    while (!unread_.empty() && read(mesh, unread_.back())) unread_.pop_back();
    if (!unread_.empty()) std::ranges::rotate(unread_, unread_.end() - 1);
}

bool BakedLinkFlags::bans(const FilterMask& mask, const Atlas::BakedLink& link) const {
    const auto [first, end] = flags_.equal_range({link.owner, link.id});
    return first != end && std::none_of(first, end, [&](const auto& known) {
               return mask.admits_link(link.area, known.second);
           });
}

}  // namespace wend::detail
