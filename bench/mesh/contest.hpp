// One kind of query, put to Wend and to each of Recast's meshes of a level.
#pragma once

#include "bench/mesh/site.hpp"
#include "bench/query_race.hpp"

namespace wend::bench {

struct Query {
    Vec3 from;
    Vec3 to;
};

/// A query, with its start as one side snapped it.
struct Prepared {
    Query query;
    peer::Spot start;
};

struct Contest {
    /// Gives nothing when it finds no query of the kind.
    std::function<std::optional<Query>(Random&)> draw;
    /// The timed call. False when the side did not complete the query.
    bool (*ask)(peer::Navigator&, const Prepared&) = nullptr;
    /// A number that shows, just after `ask`, that both sides gave much the same answer.
    double (*answer)(peer::Navigator&, const Prepared&) = nullptr;
    std::string answer_name;
    std::size_t share = 1;  ///< Slow kinds are asked one query in this many.
    bool exact = false;
    double radius = 0;                    ///< Of Wend's body, in metres; 0 is the walker's.
    std::vector<Query>* timed = nullptr;  ///< Is given the queries that were raced.
};

/// Races the queries that every side completes. Each entry gains its mean answer, the queries that it
/// `completed` and its `polygons`. The outcome gains the number `timed`, and the number `dropped` because
/// some sides completed them and others did not.
Outcome hold(const Contest& contest, Site& site);
/// The same among sides that the caller has made, of which the first is Wend.
Outcome hold(const Contest& contest, std::span<const Side> sides, const Options& options);

/// The part by which the sides' areas, lengths and sets of complete paths may differ.
inline constexpr double same_work = 0.1;

/// Of a contest that was held: no more than that part of its queries were dropped.
bool drops_few(const Outcome& outcome);

}  // namespace wend::bench
