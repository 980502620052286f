// The whole of a streamed world as one coarse graph: the file's atlas, with the game's amendments. It is the
// same whichever tiles are resident, so a walker that follows it is never turned back by its own streaming.
#pragma once

#include "mesh/stream/stream.hpp"

namespace wend::detail {

/// An off-mesh link that the mesh cannot take yet, as ground that it needs is not resident.
struct FarLink {
    std::uint64_t id = RoutePoint::no_link;
    Vec3 landing;
    double cost = 0;  ///< Quanta, before the area's cost.
    std::uint8_t area = 0;
    std::uint8_t landing_area = 0;

    [[nodiscard]] bool exists() const { return id != RoutePoint::no_link; }
};

/// A cluster that a filter allows.
struct Site {
    Cluster cluster;
    VecXZ centre;     ///< On the lattice.
    double rate = 0;  ///< The cost of a quantum.
    std::uint8_t area = 0;
};

/// What joins a cluster to another.
struct Passage {
    Site other;
    VecXZ from;  ///< With `to`, the stretch of the lattice that can be crossed, or a link's end on this side.
    VecXZ to;
    int side = Atlas::inner_arc;  ///< Of the tile, if it crosses one.
    FarLink link{};               ///< Its `landing` is its end in the other cluster.
    double height = 0;            ///< Metres, of a link's end on this side.
};

class WorldGraph {
public:
    enum class Heading : std::uint8_t { out, in };

    /// For a mesh that was opened. The view's size bears only on links that the atlas does not hold.
    explicit WorldGraph(const MeshView& view)
        : view_(view), stream_(*stream_of(view.mesh)), atlas_(stream_.file().atlas()) {}

    /// Nothing if it is banned, or an edit has done away with it.
    [[nodiscard]] std::optional<Site> site_of(Cluster cluster) const;
    /// Replaces `out` with the passages that the view allows out of a cluster or into it, in a fixed order.
    void list_passages(Cluster cluster, Heading heading, Vector<Passage>& out) const;

private:
    [[nodiscard]] std::optional<Site> site_of_node(std::uint32_t index) const;
    [[nodiscard]] bool is_open(std::uint64_t link, unsigned area, std::optional<PolygonFlags> flags) const;
    void add_arc(MeshTilePos tile, const Atlas::Arc& arc, Vector<Passage>& out) const;
    void add_summaries_beside(Cluster cluster, Vector<Passage>& out) const;
    void add_borders(Cluster cluster, Vector<Passage>& out) const;
    void add_baked_link(std::uint32_t node, const Atlas::BakedLink& link, Heading heading,
                        Vector<Passage>& out) const;
    void add_loose_link(Cluster cluster, const LooseLink& loose, Heading heading, Vector<Passage>& out) const;

    MeshView view_;
    const Stream& stream_;
    const Atlas& atlas_;
};

/// The link of that id from a resident polygon's cluster to a position, if it is open and is far.
std::optional<FarLink> find_far_link(const MeshView& view, Place place, std::uint64_t id, Vec3 landing);

}  // namespace wend::detail
