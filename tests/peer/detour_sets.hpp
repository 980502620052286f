// Detour's meshes as RecastDemo saves them.
#pragma once

#include <recastnavigation/DetourNavMesh.h>

#include <array>
#include <span>
#include <vector>

namespace wend::testing {

using SetBytes = std::vector<std::byte>;

template <class T>
void put_struct(SetBytes& out, const T& value) {
    for (const std::byte byte : std::as_bytes(std::span(&value, 1))) out.push_back(byte);
}

/// With `Ref` of 64 bits, each link and each tile's header is widened as DT_POLYREF64 widens it.
template <class Ref>
SetBytes saved_set(const dtNavMesh& detour) {
    struct TileHeader {
        Ref ref;
        int size;
    };
    struct WideLink {
        Ref ref;
        unsigned next;
        std::array<unsigned char, 4> rest;
    };
    std::vector<const dtMeshTile*> tiles;
    for (int i = 0; i < detour.getMaxTiles(); ++i) {
        if (detour.getTile(i)->header != nullptr) tiles.push_back(detour.getTile(i));
    }
    SetBytes file;
    put_struct(file, std::array{'M' << 24 | 'S' << 16 | 'E' << 8 | 'T', 1, static_cast<int>(tiles.size())});
    put_struct(file, *detour.getParams());
    for (const dtMeshTile* tile : tiles) {
        const std::span<const dtLink> links(tile->links, tile->header->maxLinkCount);
        const auto* first = reinterpret_cast<const std::byte*>(tile->data);
        SetBytes data(first, std::as_bytes(links).data());
        for (const dtLink& link : links)
            put_struct(data, WideLink{link.ref, link.next, {link.edge, link.side, link.bmin, link.bmax}});
        data.insert(data.end(), std::as_bytes(links).data() + links.size_bytes(), first + tile->dataSize);
        put_struct(file, TileHeader{detour.getTileRef(tile), static_cast<int>(data.size())});
        file.insert(file.end(), data.begin(), data.end());
    }
    return file;
}

}  // namespace wend::testing
