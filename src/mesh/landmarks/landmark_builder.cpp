// Chooses landmarks far apart on each component of the mesh, floods from each, and rounds the distances until
// they add no more than half to the file.
#include "mesh/landmarks/landmark_builder.hpp"

#include <atomic>

#include "base/access.hpp"
#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "mesh/codec/tile_codec.hpp"
#include "mesh/landmarks/distance_codec.hpp"
#include "mesh/landmarks/distance_flood.hpp"

namespace wend::detail {
namespace {

/// Below these, a search of the whole mesh or component takes about as long as reading the index would save.
constexpr std::size_t least_polygons = 512;
constexpr std::size_t least_component_vertices = 128;
/// So many landmarks are chosen before any of them is flooded from, so that workers can share the floods.
constexpr std::uint32_t round_size = 4;
/// A flood that needs more is not worth its time, and the mesh goes without.
constexpr std::uint64_t most_windows_an_edge = 16;
/// What the file keeps beside a tile's distances.
constexpr std::size_t distances_entry_bytes = 16;
/// With coarser steps than this gives, half the landmarks do better.
constexpr int most_shift_for_all = 4;
/// With coarser steps still, the index is of no use.
constexpr int most_shift = 9;

/// A tile's entry in the index, and its nodes and arcs in the atlas.
std::size_t least_bytes_beside(const Tile& tile) {
    const auto over_seams = std::ranges::count_if(
        tile.borders, [&](const GroupBorder& border) { return border.other_tile != tile.slot; });
    return tile_entry_size + atlas_node_size + atlas_arc_size * over_seams;
}

class Builder {
public:
    Builder(MeshTileStore& tiles, std::span<const AnchoredLink> links, Jobs& jobs, Memory* memory)
        : tiles_(tiles),
          links_(links),
          jobs_(jobs),
          memory_(memory),
          ground_(tiles, memory),
          graph_(ground_, memory),
          floods_(jobs.worker_count(), memory),
          sites_(memory),
          components_(memory) {}

    /// False, with `index` as it was, if there is to be none.
    bool run(LandmarkIndex& index) {
        if (!scout() || components_.empty()) return false;
        const std::size_t budget = file_budget();
        if (!add_landmarks(landmark_count / 2)) return false;
        if (size_with(landmark_count, most_shift_for_all) <= budget && !add_landmarks(landmark_count))
            return false;
        int shift = 0;
        for (; size_with(count_, shift) > budget; ++shift) {
            if (shift == most_shift) return false;
        }
        publish(shift, index);
        return true;
    }

private:
    /// A vertex on a wall, where a landmark could stand.
    struct Site {
        Place place;
        const Edge* edge;
        std::uint32_t component;
        double nearest;  ///< Steps to the nearest landmark, or a bound on that.

        [[nodiscard]] const Distances& distances() const { return place.tile->distances[edge->vertex]; }
    };

    /// Ground that walks and links join. Each has its own landmarks, under the same numbers.
    struct Component {
        std::array<std::uint32_t, round_size> chosen{};  ///< Sites.
    };

    [[nodiscard]] std::uint64_t most_windows() const { return most_windows_an_edge * ground_.edge_count(); }

    DistanceFlood& flood_of(std::size_t worker) {
        Owned<DistanceFlood>& flood = floods_[worker];
        if (!flood) flood = make_owned<DistanceFlood>(memory_, graph_, memory_);
        return *flood;
    }

    template <class Visit>
    void for_each_edge(Visit visit) const {
        for (const Tile* tile : ground_.tiles()) {
            for (Place place{tile, 0}; place.polygon < tile->faces.size(); ++place.polygon) {
                for (const Edge& edge : place.edges()) visit(place, edge, ground_.vertex_of(place, edge));
            }
        }
    }

    /// Floods from anywhere, to find the components and their sizes.
    bool scout() {
        DistanceFlood& flood = flood_of(0);
        Vector<std::uint32_t> reached(memory_);
        Vector<std::uint32_t> component_of(ground_.vertex_count(), none, memory_);
        flood.reached = &reached;
        bool whole = true;
        double furthest = 0;
        for_each_edge([&](Place place, const Edge& edge, std::uint32_t vertex) {
            if (!whole || flood.distance(vertex) != infinity) return;
            reached.clear();
            whole = flood.spread(place, edge, most_windows());
            if (reached.size() < least_component_vertices) return;
            for (const std::uint32_t member : reached) {
                component_of[member] = count_of(components_);
                furthest = std::max(furthest, flood.distance(member));
            }
            components_.emplace_back();
        });
        flood.reached = nullptr;
        unit_ = 2 * (furthest + 1) / (distance_limit - 1);
        for_each_edge([&](Place place, const Edge& edge, std::uint32_t vertex) {
            if (edge.area == 0 && component_of[vertex] != none &&
                edge.vertex < place.tile->corner_vertex_count &&
                ground_.kind(vertex) != OpenGround::Kind::bare)
                sites_.push_back({place, &edge, component_of[vertex], flood.distance(vertex) / unit_});
        });
        for (const Tile* tile : ground_.tiles())
            tiles_.in_slot(tile->slot).distances.assign(tile->corner_vertex_count, {});
        return whole && !sites_.empty();
    }

    [[nodiscard]] std::size_t file_budget() const {
        std::atomic<std::size_t> bytes = 0;
        const std::span<const Tile* const> tiles = ground_.tiles();
        const std::size_t shares = jobs_.worker_count();
        parallel_for(jobs_, shares, [&](std::size_t share, std::size_t /*worker*/) {
            Vector<std::byte> record(memory_);
            for (std::size_t i = share; i < tiles.size(); i += shares) {
                record.clear();
                ByteWriter out(record);
                encode_tile(tiles[i]->shape, out);
                bytes += record.size() + least_bytes_beside(*tiles[i]);
            }
        });
        return bytes / 2;
    }

    [[nodiscard]] std::size_t size_with(std::uint32_t count, int shift) const {
        std::size_t bytes = 128 + sizeof(std::uint64_t) * links_.size();
        for (const Tile* tile : ground_.tiles())
            bytes += distances_entry_bytes + coded_size(tile->distances, count, shift);
        return bytes;
    }

    /// Far from the nearest landmark, and out at the rim, where one lies behind the most goals.
    [[nodiscard]] double merit(const Site& site) const {
        double sum = 1;
        for (std::uint32_t i = 0; i < count_; ++i) sum += site.distances()[i];
        return site.nearest * sum * sum;
    }

    /// Each component's next landmark.
    void choose(std::uint32_t turn) {
        Vector<double> best(components_.size(), -1, memory_);
        for (Component& component : components_) component.chosen[turn] = none;
        for (std::uint32_t index = 0; index < sites_.size(); ++index) {
            const Site& site = sites_[index];
            if (const double value = merit(site); value > best[site.component]) {
                best[site.component] = value;
                components_[site.component].chosen[turn] = index;
            }
        }
        for (Site& site : sites_) {
            const Site& chosen = sites_[components_[site.component].chosen[turn]];
            double apart = length(site.edge->start() - chosen.edge->start()) / unit_;
            for (std::uint32_t i = 0; i < count_; ++i)
                apart = std::max<double>(apart, std::abs(site.distances()[i] - chosen.distances()[i]));
            site.nearest = count_ + turn == 0 ? apart : std::min(site.nearest, apart);
        }
    }

    bool flood_from_chosen(std::uint32_t turn, DistanceFlood& flood) {
        flood.reset();
        for (const Component& component : components_) {
            if (component.chosen[turn] == none) continue;
            const Site& site = sites_[component.chosen[turn]];
            if (!flood.spread(site.place, *site.edge, most_windows())) return false;
        }
        for (const Tile* tile : ground_.tiles()) {
            const std::span<Distances> distances = tiles_.in_slot(tile->slot).distances;
            for (std::uint32_t vertex = 0; vertex < distances.size(); ++vertex) {
                const double distance = flood.distance(ground_.vertex_of(*tile, vertex));
                distances[vertex][count_ + turn] = static_cast<std::int16_t>(
                    distance == infinity ? 0 : floor_within(distance / unit_, 0, distance_limit - 1));
            }
        }
        return true;
    }

    bool add_landmarks(std::size_t total) {
        std::atomic<bool> whole = true;
        while (count_ < total && whole) {
            for (std::uint32_t turn = 0; turn < round_size; ++turn) choose(turn);
            parallel_for(jobs_, round_size, [&](std::size_t turn, std::size_t worker) {
                if (!flood_from_chosen(static_cast<std::uint32_t>(turn), flood_of(worker))) whole = false;
            });
            count_ += round_size;
            for (Site& site : sites_)
                site.nearest = std::ranges::min(std::span(site.distances()).first(count_));
        }
        return whole;
    }

    void publish(int shift, LandmarkIndex& index) {
        index.count = count_;
        index.unit = unit_ * (1 << shift);
        for (const AnchoredLink& entry : links_) {
            if (entry.attached()) index.links.push_back(link_key(entry));
        }
        sort_and_drop_repeats(index.links);
        index.hash = std::bit_cast<std::uint64_t>(index.unit);
        for (const std::uint64_t key : index.links) index.hash = mix(index.hash + key);
        for (const Tile* tile : ground_.tiles()) {
            for (Distances& distances : tiles_.in_slot(tile->slot).distances) {
                std::uint64_t sum = 0;
                for (std::int16_t& distance : distances)
                    sum += distance = static_cast<std::int16_t>(distance >> shift);
                index.hash = mix(index.hash + sum);
            }
        }
    }

    MeshTileStore& tiles_;
    std::span<const AnchoredLink> links_;
    Jobs& jobs_;
    Memory* memory_;
    OpenGround ground_;
    FloodGraph graph_;
    Vector<Owned<DistanceFlood>> floods_;  ///< For each worker.
    Vector<Site> sites_;
    Vector<Component> components_;
    double unit_ = 1;
    std::uint32_t count_ = 0;
};

}  // namespace

LandmarkIndex build_landmarks(MeshTileStore& tiles, std::span<const AnchoredLink> links, Jobs* jobs,
                              Memory* memory) {
    ThreadPool alone(1, memory);
    LandmarkIndex index(memory);
    if (tiles.polygon_count() < least_polygons ||
        !Builder(tiles, links, jobs != nullptr ? *jobs : alone, memory).run(index))
        tiles.for_each([](Tile& tile) { tile.set_distances({}); });
    return index;
}

}  // namespace wend::detail
