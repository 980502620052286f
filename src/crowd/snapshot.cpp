// A crowd's state as bytes. One list of fields serves to write, hash, check and read it.
//
// "WCRD", the version (4 bytes), the mesh's hash (8) and that of its inputs (8), the fields, any extensions,
// and a checksum of all that (8).
#include "base/bytes.hpp"
#include "crowd/mending.hpp"
#include "crowd/mesh_changes.hpp"
#include "crowd/orders.hpp"
#include "mesh/codec/extensions.hpp"

namespace wend {

using namespace detail;

namespace {

constexpr std::uint32_t snapshot_magic = 0x44524357;
constexpr std::uint32_t snapshot_version = 1;
/// What edits to the mesh and a backlog of orders have left for it to do. It is written only if there is
/// something.
constexpr std::uint64_t pending_extension = 1;
constexpr std::uint64_t release_extension = 2;
/// The latest search of a streamed world and the agents' findings, if any. A build that skips it searches
/// again.
constexpr std::uint64_t exit_extension = 12;
/// No number in a sound state is larger.
constexpr double largest_number = 1e13;
/// Nor is any count of search nodes.
constexpr std::int64_t largest_count = std::int64_t{1} << 48;

template <class T>
using BitsOf = std::conditional_t<sizeof(T) == 8, std::uint64_t,
                                  std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint8_t>>;

/// Lets the three archives take several fields at once, and points and keys as their parts.
template <class Archive>
struct Fields {
    template <class... Values>
    void operator()(Values&... values) {
        (field(values), ...);
    }

    template <class T>
    void field(T& value) {
        if constexpr (std::is_scalar_v<T>) {
            static_cast<Archive&>(*this).scalar(value);
        } else if constexpr (requires { value.y; }) {
            (*this)(value.x, value.y, value.z);
        } else if constexpr (requires { value.x; }) {
            (*this)(value.x, value.z);
        } else if constexpr (requires { value.tile; }) {
            (*this)(value.tile, value.polygon);
        } else {
            (*this)(value.polygon, value.position);
        }
    }

private:
    friend Archive;
    Fields() = default;
};

struct Writing : Fields<Writing> {
    explicit Writing(Vector<std::byte>& bytes) : out(bytes) {}

    template <class T>
    void scalar(T value) {
        const auto word = std::bit_cast<BitsOf<T>>(value);
        if constexpr (sizeof(T) == 8) {
            out.u64(word);
        } else if constexpr (std::floating_point<T>) {
            out.u32(word);
        } else if constexpr (std::signed_integral<T>) {
            out.signed_varint(value);
        } else {
            out.varint(word);
        }
    }
    void generation(std::uint32_t value) { scalar(value); }

    ByteWriter out;
};

struct Hashing : Fields<Hashing> {
    Hashing() = default;

    template <class T>
    void scalar(T value) {
        hash = mix(hash + 1 + std::bit_cast<BitsOf<T>>(value));
    }
    void generation(std::uint32_t /*value*/) {}

    std::uint64_t hash = 0;
};

struct Reading : Fields<Reading> {
    explicit Reading(std::span<const std::byte> bytes) : in(bytes) {}

    template <class T>
    void scalar(T& value) {
        if constexpr (sizeof(T) == 8) {
            value = std::bit_cast<T>(in.u64());
        } else if constexpr (std::floating_point<T>) {
            value = std::bit_cast<T>(in.u32());
        } else if constexpr (std::signed_integral<T>) {
            value = static_cast<T>(std::clamp<std::int64_t>(in.signed_varint(), -max_lattice, max_lattice));
        } else {
            value =
                static_cast<T>(in.bounded(std::same_as<T, bool> ? 1 : std::numeric_limits<BitsOf<T>>::max()));
        }
        if constexpr (std::floating_point<T>) require(std::abs(value) <= largest_number);
    }
    /// A count of items, each of which takes at least a byte.
    std::uint32_t count(std::size_t most) { return in.bounded(std::min(most, in.remaining())); }
    void require(bool holds) { sound = sound && holds; }

    ByteReader in;
    bool sound = true;
};

template <class Archive, class AgentType, class ErrandType>
void agent_fields(Archive& io, AgentType& agent, ErrandType& errand) {
    auto& settings = errand.settings;
    io(settings.radius, settings.height, settings.speed, settings.acceleration, settings.separation,
       settings.arrival_radius, settings.filter, settings.priority, settings.layers, settings.avoids,
       settings.fixed, settings.crosses_links);
    io(agent.crossing, errand.pace, errand.beyond, errand.corridor.link_id, errand.corridor.landing);
    io(agent.position, agent.velocity, agent.intent, agent.claim, agent.parked, agent.yielding, agent.arrived,
       agent.blocked, agent.halted, agent.in_file, agent.trespassing, agent.aim_kind, agent.aim, agent.ticket,
       agent.wall, agent.arrival_radius, agent.stuck, errand.onward, agent.course, agent.veer,
       agent.opposition, agent.credit, agent.gain, agent.stalled, agent.thwarted, agent.humbled,
       errand.homing, agent.possession, agent.escaping, errand.escape);
    io(errand.polygon, errand.target, errand.steering, errand.corridor.end, errand.low_tile, errand.high_tile,
       errand.corner, errand.drift, errand.strays, errand.partial, errand.wants_path, errand.wants_bypass,
       errand.in_search, errand.waypoint_count);
    for (std::size_t i = 0; i < std::min<std::size_t>(errand.waypoint_count, Errand::max_waypoints); ++i)
        io(errand.waypoints[i]);
}

template <class Archive, class Changes>
void change_fields(Archive& io, Changes& changes) {
    io(changes.everywhere, changes.count);
    for (std::size_t i = 0; i < std::min<std::size_t>(changes.count, PendingChanges::most_tiles); ++i)
        io(changes.tiles[i]);
    for (auto& filter : changes.filters) io(filter);
}

template <class Archive, class Job>
void job_fields(Archive& io, Job& job) {
    io(job.target, job.goal, job.filter, job.trespassing, job.status, job.expanded, job.served);
}

template <class Archive, class ErrandType, class Events>
void edit_fields(Archive& io, ErrandType& errand, Events& events) {
    io(errand.cover, errand.covered, errand.waiting, errand.break_distance, errand.mending, errand.setbacks,
       events);
    if (errand.cover == Cover::displaced) io(errand.stand_in);
    if (errand.awaits_mend())
        io(errand.doubt.low.x, errand.doubt.low.z, errand.doubt.high.x, errand.doubt.high.z);
}

template <class Archive, class Node>
void node_fields(Archive& io, Node& node) {
    io(node.position, node.shape, node.link, node.cost, node.estimate, node.before, node.settled);
}

template <class Archive, class ClusterType>
void cluster_fields(Archive& io, ClusterType& cluster) {
    io(cluster.tile, cluster.index);
}

template <class Archive, class Label>
void label_fields(Archive& io, Label& label) {
    cluster_fields(io, label.cluster);
    io(label.turn, label.key, label.root, label.root_cost);
}

template <class Archive, class State, class Estimate>
void exit_fields(Archive& io, State& state, Estimate& estimate) {
    io(state.stage, state.asked, state.was_resident, state.terms, state.wiring, state.goal.position,
       state.is_rough, state.is_unreachable, state.end.position, state.steps, state.flooded);
    for (auto* cluster : {&state.start, &state.goal.cluster, &state.end.cluster})
        cluster_fields(io, *cluster);
    io(estimate.start, estimate.rate, estimate.to_shortcut, estimate.low, estimate.high);
}

bool has_findings(const Errand& errand) { return errand.findings.any(); }

template <class Archive, class FindingsType>
void finding_fields(Archive& io, FindingsType& findings) {
    auto& circling = findings.circling;
    io(findings.target, findings.defers, circling.checkpoint, circling.polygon, circling.ends,
       circling.has_left, circling.circles);
}

bool knows_beyond_tiles(const CrowdData& crowd) {
    return crowd.mesh.source &&
           (crowd.planner.destinations.exit_search.state.stage != ExitSearch::Stage::idle ||
            std::ranges::any_of(crowd.errands, has_findings));
}

template <class Archive>
void write_findings(Archive& io, const CrowdData& crowd) {
    io.scalar(static_cast<std::uint32_t>(std::ranges::count_if(crowd.errands, has_findings)));
    for (std::uint32_t index = 0; index < crowd.errands.size(); ++index) {
        if (!has_findings(crowd.errands[index])) continue;
        const Findings& findings = crowd.errands[index].findings;
        io(index);
        finding_fields(io, findings);
        io.scalar(count_of(findings.places));
        for (const Vec3& place : findings.places) io(place);
    }
}

template <class Archive>
void write_exit_search(Archive& io, const CrowdData& crowd) {
    const Planner& planner = crowd.planner;
    const ExitSearch& search = planner.destinations.exit_search;
    const FarLink link = planner.job.members.empty() ? FarLink{} : planner.job.link;
    io(planner.scout, link.id, link.landing);
    exit_fields(io, search.state, search.path.estimate);
    for (const LabelSet* labels : {&search.path.labels, &search.flood}) {
        io.scalar(count_of(labels->all()));
        for (const ClusterLabel& label : labels->all()) label_fields(io, label);
    }
    write_findings(io, crowd);
}

bool is_marked_by_edits(const CrowdData& crowd, std::uint32_t index) {
    const Errand& errand = crowd.errands[index];
    return errand.cover != Cover::clear || errand.covered || errand.awaits_mend() || errand.setbacks != 0 ||
           crowd.mail[index] != 0;
}

SearchJob::Kind kind_of_job(const Planner& planner) {
    return planner.job.members.empty() ? SearchJob::Kind::whole : planner.job.kind;
}

std::uint32_t count_marked(const CrowdData& crowd) {
    std::uint32_t count = 0;
    for (std::uint32_t index = 0; index < crowd.agents.size(); ++index)
        count += is_marked_by_edits(crowd, index) ? 1 : 0;
    return count;
}

bool has_pending_work(const CrowdData& crowd) {
    return !crowd.exits.empty() || kind_of_job(crowd.planner) != SearchJob::Kind::whole ||
           crowd.planner.backlog.seconds != 0 || crowd.planner.backlog.nodes != 0 || count_marked(crowd) != 0;
}

template <class Archive>
void write_pending_work(Archive& io, const CrowdData& crowd) {
    const SearchJob::Kind kind = kind_of_job(crowd.planner);
    const Backlog& backlog = crowd.planner.backlog;
    io(backlog.seconds, backlog.nodes, backlog.searches);
    io.scalar(count_marked(crowd));
    for (std::uint32_t index = 0; index < crowd.agents.size(); ++index) {
        const auto events = static_cast<std::uint8_t>(crowd.mail[index]);
        if (!is_marked_by_edits(crowd, index)) continue;
        io(index);
        edit_fields(io, crowd.errands[index], events);
    }
    io.scalar(count_of(crowd.exits));
    for (const AgentExit& exit : crowd.exits) io(exit.agent, exit.position, exit.trifling);
    io(kind);
    if (kind != SearchJob::Kind::steady) return;
    io.scalar(count_of(crowd.planner.steady.nodes));
    for (const SteadySearch::Node& node : crowd.planner.steady.nodes) node_fields(io, node);
}

template <class Archive>
void write_state(Archive& io, const CrowdData& crowd) {
    const Planner& planner = crowd.planner;
    change_fields(io, crowd.changes);
    io(crowd.tickets, planner.funds);
    io.scalar(std::uint8_t{0});  // Unused.
    io.scalar(count_of(crowd.agents));
    for (std::uint32_t index = 0; index < crowd.agents.size(); ++index) {
        io.generation(crowd.generations[index]);
        io(crowd.agents[index].order);
        if (crowd.agents[index].order == Order::absent) continue;
        agent_fields(io, crowd.agents[index], crowd.errands[index]);
        io.scalar(count_of(crowd.errands[index].corridor.polygons));
        for (const PathCorridor::Entry& link : crowd.errands[index].corridor.polygons)
            io(link.key, link.crossing);
    }
    io.scalar(planner.queue.size());
    for (std::uint32_t place = 0; place < planner.queue.size(); ++place) io.scalar(planner.queue[place]);
    io.scalar(count_of(planner.job.members));
    for (const SearchJob::Member& member : planner.job.members) io(member.agent, member.start);
    if (!planner.job.members.empty()) job_fields(io, planner.job);
}

/// Whether the polygon is there, and the position no more than a cell outside the box round it.
bool stands_in(const MeshData& mesh, PolygonKey key, Vec3 position) {
    const Place place = key.in(mesh);
    if (place.tile == nullptr) return false;
    Rect box;
    for (const Edge& edge : place.edges()) box.include(edge.start());
    const VecXZ at = mesh.layout.to_lattice(position);
    return box.grown(mesh.layout.cell_quanta).nearest(at) == at;
}

/// Steering relies on these ranges, each of which is wider here than it need be.
bool has_sound_motion(const Agent& agent, const Errand& errand) {
    constexpr double fastest = 1e4;  // Metres a second. Only a link is crossed faster.
    const auto is_direction = [](Bearing bearing) { return length(bearing.vec()) < 1.1; };
    return std::ranges::all_of(std::array{agent.course, agent.wall, errand.escape, errand.onward},
                               is_direction) &&
           (is_aloft(agent.crossing) || length(agent.velocity) < fastest) && length(agent.intent) < fastest &&
           std::abs(agent.veer) < 1.1 && std::abs(agent.opposition) < 1.1 && errand.pace >= 0;
}

struct Unwrapped {
    std::span<const std::byte> fields;
    /// Otherwise the mesh has only the same inputs, and the polygons that the fields name mean nothing.
    bool same_polygons = true;
};

/// Reads a state twice: once to check it, and once to take it.
class Restorer {
public:
    Restorer(CrowdData& crowd, const Unwrapped& snapshot, bool taking)
        : crowd_(crowd), io_(snapshot.fields), same_polygons_(snapshot.same_polygons), taking_(taking) {}

    Result<> run() {
        change_fields(io_, changes_);
        changes_.everywhere = changes_.everywhere || !same_polygons_;
        std::uint64_t tickets = 0;
        std::int64_t funds = 0;
        std::uint8_t unused = 0;
        io_(tickets, funds, unused);
        io_.require(changes_.count <= PendingChanges::most_tiles && funds > -largest_count);
        count_ = io_.count(max_agents);
        if (count_ > crowd_.settings.capacity) {
            return Error(ErrorCode::over_limit, "the snapshot needs a capacity of ", count_,
                         ", and the crowd's is ", crowd_.settings.capacity);
        }
        if (taking_) empty_crowd(tickets, funds);
        for (std::uint32_t index = 0; index < count_ && io_.sound; ++index) {
            if (auto read = read_agent(index); !read) return read;
        }
        read_planner();
        std::span<const std::byte> extensions = io_.in.rest();
        if (const auto edits = take_extension(pending_extension, extensions); edits && !io_.in.failed())
            read_pending_work(*edits);
        const auto release = take_extension(release_extension, extensions);
        const auto exit_search = take_extension(exit_extension, extensions);
        if (exit_search && !io_.in.failed()) read_exit_search(*exit_search);
        if (!io_.sound || io_.in.failed())
            return Error(ErrorCode::bad_data,
                         "the snapshot is damaged: it holds no state that a crowd could be in");
        knows_sizes_ = release.has_value();
        if (!same_polygons_ && release && ByteReader(*release).u64() == release_mark()) {
            return Error(
                ErrorCode::stale,
                "the mesh has another search index than when the snapshot was taken; restore the mesh's own "
                "snapshot first");
        }
        const std::uint64_t last = release ? release_extension : 0;
        const Result<> rest = skip_extensions(extensions, exit_search ? exit_extension : last);
        return rest ? rest
                    : Error(rest.error().code(), "the snapshot cannot be read: ", rest.error().message());
    }

    /// After `run`. Release 0.1 planned for every agent as for the mesh's walker.
    [[nodiscard]] bool knows_sizes() const { return knows_sizes_; }

private:
    void empty_crowd(std::uint64_t tickets, std::int64_t funds) {
        for (std::uint32_t index = 0; index < crowd_.agents.size(); ++index) crowd_.wipe(index);
        crowd_.extend(count_);
        crowd_.size = 0;
        crowd_.tickets = tickets;
        crowd_.changes = changes_;
        crowd_.seen_version.reset();
        crowd_.free_indices.clear();
        crowd_.events.clear();
        crowd_.planner.reset();
        crowd_.planner.funds = funds;
        crowd_.planner.job.kind = SearchJob::Kind::whole;
        crowd_.exits.clear();
    }

    [[nodiscard]] bool is_sound(const Agent& agent, const Errand& errand, std::size_t links) const {
        const bool grounded = agent.order != Order::fixed && !agent.parked;
        const bool busy = errand.wants_path || errand.in_search || links != 0;
        const bool may_be_covered = agent.order != Order::fixed && agent.crossing == Crossing::no;
        const bool placed = changes_.touch(errand.polygon.tile, errand.polygon.tile) ||
                            stands_in(crowd_.mesh, errand.polygon, agent.position);
        // A path may be broken, and its last polygon gone, but it ended on the mesh.
        const VecXZ end = crowd_.mesh.layout.to_lattice(errand.corridor.end);
        if (links != 0 && std::max(std::abs(end.x), std::abs(end.z)) > max_lattice) return false;
        if (agent.arrived && agent.order != Order::go) return false;
        return has_sound_motion(agent, errand) && agent.order <= Order::fixed && agent.aim_kind <= Aim::end &&
               agent.crossing <= Crossing::leaving && (agent.crossing == Crossing::no || agent.parked) &&
               errand.settings.fixed == (agent.order == Order::fixed) &&
               errand.waypoint_count <= Errand::max_waypoints &&
               (agent.aim_kind == Aim::nothing) == (links == 0) &&
               (grounded ? placed : may_be_covered || !busy);
    }

    Result<> read_agent(std::uint32_t index) {
        Agent spare_agent;
        Errand spare_errand(std::pmr::null_memory_resource());
        Agent& agent = taking_ ? crowd_.agents[index] : spare_agent;
        Errand& errand = taking_ ? crowd_.errands[index] : spare_errand;
        std::uint32_t generation = 0;
        io_(generation, agent.order);
        if (taking_) crowd_.generations[index] = generation;
        if (agent.order == Order::absent) {
            if (taking_) crowd_.free_indices.push({0, index});
            return {};
        }
        agent_fields(io_, agent, errand);
        const std::uint32_t links = io_.count(UINT32_MAX);
        for (std::uint32_t i = 0; i < links; ++i) {
            PathCorridor::Entry link;
            io_(link.key, link.crossing);
            if (taking_) errand.corridor.polygons.push_back(link);
        }
        if (!agent.parked) agent.place = errand.polygon.in(crowd_.mesh);
        io_.require(!io_.in.failed() && is_sound(agent, errand, links));
        if (!taking_) {
            io_.require(errand.settings.radius != 0 && errand.settings.height != 0);
            const Result<AgentSettings> checked = resolve(errand.settings, crowd_);
            return io_.sound && !checked ? checked.error() : Result<>{};
        }
        crowd_.configure(index, errand.settings);
        agent.displaced = agent.order == Order::go && !agent.arrived && errand.homing != 0;
        if (agent.order == Order::go) crowd_.parties.join(index, errand.target);
        ++crowd_.size;
        crowd_.crossers += is_aloft(agent.crossing) ? 1 : 0;
        return {};
    }

    void read_planner() {
        for (std::uint32_t left = io_.count(count_); left > 0; --left) {
            const std::uint32_t index = io_.in.bounded(count_ - 1);
            if (taking_) crowd_.planner.queue.push(index);
        }
        SearchJob spare(std::pmr::null_memory_resource());
        SearchJob& job = taking_ ? crowd_.planner.job : spare;
        const std::uint32_t members = io_.count(count_);
        for (std::uint32_t i = 0; i < members; ++i) {
            SearchJob::Member member;
            io_(member.agent, member.start);
            io_.require(member.agent < count_);
            if (taking_) job.members.push_back(member);
        }
        if (members == 0) return;
        job_fields(io_, job);
        io_.require(is_filter(job.filter) && job.served <= members && job.expanded < largest_count &&
                    job.status <= PathStatus::not_resident);
    }

    /// 0, and the snapshot is unsound, if there is no such agent.
    std::uint32_t read_index() {
        io_.require(count_ != 0);
        return io_.in.bounded(std::max(count_, 1U) - 1);
    }

    void read_marks() {
        const std::uint32_t index = read_index();
        Errand spare(std::pmr::null_memory_resource());
        Errand& errand = taking_ ? crowd_.errands[index] : spare;
        std::uint8_t events = 0;
        edit_fields(io_, errand, events);
        io_.require(errand.cover <= Cover::lost);
        if (!taking_) return;
        crowd_.mail[index] = events;
        crowd_.any_covered = crowd_.any_covered || errand.covered;
        if (errand.break_distance >= 0) crowd_.planner.breaks.push({errand.break_distance, index});
    }

    void read_pending_work(std::span<const std::byte> content) {
        io_.in = ByteReader(content);
        Backlog backlog;
        io_(backlog.seconds, backlog.nodes, backlog.searches);
        if (taking_) crowd_.planner.backlog = backlog;
        for (std::uint32_t left = io_.count(count_); left > 0; --left) read_marks();
        for (std::uint32_t left = io_.count(UINT32_MAX); left > 0; --left) {
            AgentExit exit{read_index()};
            io_(exit.position, exit.trifling);
            if (taking_) crowd_.exits.push_back(exit);
        }
        crowd_.any_covered = crowd_.any_covered || !crowd_.exits.empty();
        SearchJob::Kind kind{};
        io_(kind);
        if (taking_) crowd_.planner.job.kind = kind;
        if (taking_) crowd_.planner.steady.nodes.clear();
        const std::uint32_t nodes = kind == SearchJob::Kind::steady ? io_.count(UINT32_MAX) : 0;
        for (std::uint32_t index = 0; index < nodes; ++index) {
            SteadySearch::Node node;
            node_fields(io_, node);
            io_.require(index == 0 ? node.before == none : node.before < index);
            if (taking_) crowd_.planner.steady.nodes.push_back(node);
        }
        io_.require(kind <= SearchJob::Kind::steady && io_.in.remaining() == 0);
    }

    void read_labels(LabelSet& labels) {
        if (taking_) labels.clear();
        for (std::uint32_t left = io_.count(UINT32_MAX); left > 0; --left) {
            ClusterLabel label;
            label_fields(io_, label);
            if (taking_) labels.restore(label);
        }
    }

    void read_findings() {
        const std::uint32_t index = read_index();
        Findings spare(std::pmr::null_memory_resource());
        Findings& findings = taking_ ? crowd_.errands[index].findings : spare;
        finding_fields(io_, findings);
        for (std::uint32_t left = io_.count(Findings::most_places); left > 0; --left) {
            Vec3 place;
            io_(place);
            io_.require(is_position(place));
            if (taking_) findings.places.push_back(place);
        }
    }

    /// The search checks each cluster against the mesh as it comes to it.
    void read_exit_search(std::span<const std::byte> content) {
        io_.in = ByteReader(content);
        Planner& planner = crowd_.planner;
        ExitSearch& search = planner.destinations.exit_search;
        std::uint32_t scout = none;
        FarLink link;
        ExitSearch::State state;
        CoarsePath::Estimate estimate;
        io_(scout, link.id, link.landing);
        exit_fields(io_, state, estimate);
        read_labels(search.path.labels);
        read_labels(search.flood);
        for (std::uint32_t left = io_.count(count_); left > 0; --left) read_findings();
        io_.require(state.stage <= ExitSearch::Stage::done && is_position(link.landing) &&
                    is_position(state.asked) && is_position(state.goal.position) &&
                    is_position(state.end.position) && io_.in.remaining() == 0);
        if (!taking_) return;
        planner.scout = scout;
        planner.job.link = link;
        search.state = state;
        search.path.estimate = estimate;
    }

    CrowdData& crowd_;
    Reading io_;
    bool same_polygons_;
    bool taking_;
    bool knows_sizes_ = true;
    PendingChanges changes_;
    std::uint32_t count_ = 0;
};

/// Keeps each agent's position and order, and nothing that names a polygon. `catch_up` would keep a path
/// whose numbers happen to join up, though it might end somewhere else.
void ground_afresh(CrowdData& crowd) {
    crowd.planner.reset();
    for (std::uint32_t index = 0; index < crowd.agents.size(); ++index) {
        const Order order = crowd.agents[index].order;
        if (order != Order::absent && order != Order::fixed) find_ground(crowd, index);
    }
    crowd.changes.count = 0;
    crowd.changes.everywhere = false;
}

/// Wide agents plan again wherever their paths have too little room.
void plan_for_sizes(CrowdData& crowd) {
    for (std::uint32_t index = 0; index < crowd.agents.size(); ++index) {
        const Agent& agent = crowd.agents[index];
        if (!agent.is_wide) continue;
        crowd.planner.note_resizing(crowd, index);
        // One on a tile that has changed is checked with that.
        const MeshTilePos tile = crowd.errands[index].polygon.tile;
        if (!crowd.changes.touch(tile, tile)) check_room(crowd, index, {.everywhere = true});
    }
}

/// Only one that is covered has a path while it is parked, and only one with a path has a break in it.
void drop_stray_marks(CrowdData& crowd) {
    for (std::uint32_t index = 0; index < crowd.agents.size(); ++index) {
        const Agent& agent = crowd.agents[index];
        Errand& errand = crowd.errands[index];
        const bool walks = agent.order != Order::absent && agent.order != Order::fixed;
        errand.covered = errand.covered && walks && agent.crossing == Crossing::no;
        if (agent.parked && (!errand.covered || errand.waiting) &&
            (!errand.corridor.empty() || errand.wants_path || errand.in_search))
            drop_path(crowd, index);
        if (!errand.corridor.empty()) continue;
        errand.break_distance = -1;
        errand.mending = false;
    }
}

/// A search that an earlier release was about to drop may have its ends in polygons that have changed.
void resume_search(CrowdData& crowd) {
    const SearchJob& job = crowd.planner.job;
    const auto stands = [&](const SearchJob::End& end) {
        return stands_in(crowd.mesh, end.polygon, end.position);
    };
    if (job.kind == SearchJob::Kind::steady ||
        (stands(job.goal) && std::ranges::all_of(job.members, stands, &SearchJob::Member::start))) {
        crowd.planner.resume(crowd);
    } else {
        crowd.planner.abandon(crowd);
    }
}

/// The fields of a snapshot that is whole and is of this mesh.
Result<Unwrapped> unwrap(const CrowdData& crowd, std::span<const std::byte> snapshot) {
    const Result<std::span<const std::byte>> content =
        unseal(snapshot, snapshot_magic, snapshot_version, "crowd");
    if (!content) return content.error();
    ByteReader header(*content);
    const bool same_polygons = header.u64() == crowd.fingerprint.of(crowd.mesh);
    const std::uint64_t inputs = header.u64();
    if (!same_polygons && !crowd.fingerprint.has_inputs(crowd.mesh, inputs))
        return Error(ErrorCode::stale,
                     "the snapshot is from another mesh, or this one's tiles have changed since");
    return Unwrapped{header.rest(), same_polygons};
}

}  // namespace

Result<> Crowd::snapshot(std::pmr::vector<std::byte>& out) const {
    if (ended()) return crowd_ended();
    const CrowdData& crowd = *data_->crowd;
    out.clear();
    Writing io(out);
    io.out.u32(snapshot_magic);
    io.out.u32(snapshot_version);
    io.out.u64(crowd.fingerprint.of(crowd.mesh));
    io.out.u64(crowd.fingerprint.of_inputs(crowd.mesh));
    write_state(io, crowd);
    if (has_pending_work(crowd)) {
        io.out.varint(pending_extension);
        io.out.sized([&] { write_pending_work(io, crowd); });
    }
    io.out.varint(release_extension);
    io.out.sized([&] { io.out.u64(release_mark()); });
    if (knows_beyond_tiles(crowd)) {
        io.out.varint(exit_extension);
        io.out.sized([&] { write_exit_search(io, crowd); });
    }
    io.out.u64(hash_bytes(out));
    return {};
}

Result<> Crowd::restore(std::span<const std::byte> snapshot) {
    if (ended()) return crowd_ended();
    CrowdData& crowd = *data_->crowd;
    const Result<Unwrapped> state = unwrap(crowd, snapshot);
    if (!state) return state.error();
    if (auto checked = Restorer(crowd, *state, false).run(); !checked) return checked;
    Restorer restorer(crowd, *state, true);
    if (auto taken = restorer.run(); !taken) return taken;
    drop_stray_marks(crowd);
    if (!state->same_polygons) ground_afresh(crowd);
    if (!restorer.knows_sizes()) plan_for_sizes(crowd);
    resume_search(crowd);
    return {};
}

std::uint64_t Crowd::hash() const {
    if (ended()) return 0;
    Hashing io;
    write_state(io, *data_->crowd);
    if (has_pending_work(*data_->crowd)) write_pending_work(io, *data_->crowd);
    if (knows_beyond_tiles(*data_->crowd)) write_exit_search(io, *data_->crowd);
    return io.hash;
}

}  // namespace wend
