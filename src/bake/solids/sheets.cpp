// Where two faces meet they are joined, and one is turned if they disagree. Where more meet, each is joined
// to the next one round the edge if their backs look at each other. That parts a solid from its neighbours,
// from the floor and from copies of its own faces.
#include "bake/solids/sheets.hpp"

#include <tuple>

#include "bake/solids/seams.hpp"
#include "base/union_find.hpp"

namespace wend::detail::solids {
namespace {

/// Quarter turns round an edge within which faces coincide: about 6 degrees, as corners may be astray.
constexpr double same_angle = 0.1;

/// A seam of more faces than this is left open.
constexpr std::size_t max_blades = 64;

/// A face, as seen along a seam.
struct Blade {
    const Rim* rim;
    std::uint32_t group = 0;  ///< What its patch was joined to by seams of two.
    double angle = 0;         ///< From 0 to 4, rising with the true angle.
    bool opens = false;       ///< Its back looks towards greater angles.
    bool turned = false;      ///< `opens` is for the face turned over.
    bool joined = false;
};

class Joiner {
public:
    Joiner(const TriangleSet& set, const Patches& patches, Memory* memory)
        : open(memory),
          twins(patches.list.size(), 0, memory),
          set_(set),
          patches_(patches),
          sides_(memory),
          groups_(memory),
          blades_(memory),
          stack_(memory) {
        sides_.reset(2 * patches.list.size());
    }

    void join_all(const Seams& seams) {
        Vector<std::uint32_t> junctions(open.get_allocator());
        for (std::uint32_t seam = 0; seam < seams.count(); ++seam) {
            if (!settle_simple(seams[seam])) junctions.push_back(seam);
        }
        if (junctions.empty()) return;
        guess_sides(seams, junctions);
        for (const std::uint32_t seam : junctions) settle_junction(seams[seam]);
    }

    /// The first patch of those joined to it, and whether the two disagree.
    Member member(std::uint32_t patch) {
        const std::uint32_t side = sides_.find(2 * patch);
        return {side / 2, side % 2 == 1};
    }

    Vector<Rim> open;
    Vector<std::uint32_t> twins;  ///< For each patch, its rims on seams of two faces and their reverses.

private:
    /// False if the two are joined already, the other way round.
    bool join(const Rim& a, const Rim& b) {
        const std::uint32_t front = sides_.find(2 * a.patch);
        const std::uint32_t other = sides_.find(2 * b.patch + (a.from == b.from ? 1 : 0));
        if (front / 2 == other / 2) return front == other;
        sides_.join(front, other);
        sides_.join(front ^ 1U, other ^ 1U);
        return true;
    }

    bool settle_simple(std::span<const Rim> seam) {
        if (seam.size() == 2) {
            if (seam[0].from == seam[1].from) {
                measure_angles(seam);
                if (std::abs(blades_[1].angle - blades_[0].angle) < same_angle) return false;
            }

            if (join(seam[0], seam[1])) return true;
        } else if (seam.size() > 2 && seam.size() <= max_blades) {
            return false;
        }
        open.insert(open.end(), seam.begin(), seam.end());
        return true;
    }

    /// Fills `groups_`. One whose winding cannot be trusted is taken to bulge outward, or if flat to look up.
    void guess_sides(const Seams& seams, std::span<const std::uint32_t> junctions) {
        struct Evidence {
            Measure measure;
            double bulge = 0;
            bool at_junction = false;
            bool doubtful = false;
        };
        Vector<Evidence> evidence(patches_.list.size(), open.get_allocator());
        for (std::uint32_t patch = 0; patch < patches_.list.size(); ++patch) {
            const Member group = groups_.emplace_back(member(patch));
            evidence[group.sheet].measure.add(patches_.list[patch].measure.turned_if(group.turned));
            evidence[group.sheet].doubtful |= group.turned || patches_.list[patch].double_sided;
        }
        for (const std::uint32_t seam : junctions) {
            for (const Rim& rim : seams[seam]) evidence[groups_[rim.patch].sheet].at_junction = true;
        }
        for (std::uint32_t patch = 0; patch < groups_.size(); ++patch) {
            Evidence& whole = evidence[groups_[patch].sheet];
            if (!whole.doubtful || !whole.at_junction) continue;
            const double own = bulge(patch, whole.measure.extent.centre());
            whole.bulge += groups_[patch].turned ? -own : own;
        }
        for (Member& group : groups_) {
            const Evidence& whole = evidence[group.sheet];
            const Measure& measure = whole.measure;
            const bool flat = measure.walls < 0.2 * std::abs(measure.up - measure.down);
            if (whole.doubtful &&
                (flat ? measure.up < measure.down : whole.bulge < -seam_slack * measure.walls))
                group.turned = !group.turned;
        }
    }

    /// Positive if the patch looks away from a point.
    [[nodiscard]] double bulge(std::uint32_t patch, Vec3 centre) const {
        double sum = 0;
        for (const std::uint32_t face : patches_.faces_of(patch)) {
            const Corners corners = corners_of(set_, face);
            sum += dot(normal_of(corners), corners[0] - centre);
        }
        return sum;
    }

    void measure_angles(std::span<const Rim> seam) {
        const Vec3 start = set_.vertices[seam[0].from];
        const Vec3 span = set_.vertices[seam[0].to] - start;
        const Vec3 across = cross(span, set_.vertices[seam[0].apex] - start);
        const Vec3 first = cross(across, span) * (1 / length(span));
        blades_.clear();
        for (const Rim& rim : seam) {
            const Vec3 out = set_.vertices[rim.apex] - start;
            const double x = dot(out, first);
            const double y = dot(out, across);
            const double size = std::abs(x) + std::abs(y);
            const double cosine = size > 0 ? x / size : 1;
            const double angle = y >= 0 ? 1 - cosine : 3 + cosine;
            blades_.push_back({.rim = &rim, .angle = angle > 4 - same_angle ? 0 : angle});
        }
    }

    /// Faces that coincide lie front to front, and of copies the earliest is innermost.
    void sort_blades(std::span<const Rim> seam) {
        measure_angles(seam);
        for (Blade& blade : blades_) {
            blade.group = groups_[blade.rim->patch].sheet;
            blade.turned = groups_[blade.rim->patch].turned;
            blade.opens = (blade.rim->from != seam[0].from) != blade.turned;
        }
        std::ranges::sort(blades_, {}, [](const Blade& blade) { return std::pair(blade.angle, blade.rim); });
        for (std::size_t i = 1; i < blades_.size(); ++i) {
            if (blades_[i].angle - blades_[i - 1].angle < same_angle) blades_[i].angle = blades_[i - 1].angle;
        }
        std::ranges::sort(blades_, {}, [](const Blade& blade) {
            return std::tuple(blade.angle, blade.opens, blade.opens ? ~blade.group : blade.group, blade.rim);
        });
    }

    /// A face is never joined to its copy.
    void pair(Blade& a, Blade& b) {
        if (a.angle != b.angle || a.rim->from != b.rim->from) a.joined = b.joined = join(*a.rim, *b.rim);
    }

    /// Whether the blades are two faces, each with its reverse, and perhaps copies.
    [[nodiscard]] bool are_twins() const {
        int angles = 1;
        int reversals = 0;
        for (std::size_t i = 1; i < blades_.size(); ++i) {
            const bool coincide = blades_[i].angle == blades_[i - 1].angle;
            angles += coincide ? 0 : 1;
            reversals += coincide && blades_[i].opens != blades_[i - 1].opens ? 1 : 0;
        }
        return angles == 2 && reversals == 2;
    }

    void settle_junction(std::span<const Rim> seam) {
        sort_blades(seam);
        const bool twinned = are_twins();
        for (Blade& blade : blades_) {
            if (twinned) ++twins[blade.rim->patch];
            for (Blade& other : blades_) {
                if (other.opens == blade.opens) continue;

                if (other.group == blade.group && !blade.joined && !other.joined) pair(blade, other);
            }
        }
        pair_like_brackets();
        pair_last_two();
        for (const Blade& blade : blades_) {
            if (!blade.joined) open.push_back(*blade.rim);
        }
    }

    void pair_like_brackets() {
        stack_.clear();
        for (const bool first_lap : {true, false}) {
            for (Blade& blade : blades_) {
                if (blade.joined) continue;
                if (blade.opens && first_lap) stack_.push_back(&blade);
                if (blade.opens || stack_.empty()) continue;
                pair(*stack_.back(), blade);
                stack_.pop_back();
            }
        }
    }

    /// If just two are left, copies aside, one of them is flipped.
    void pair_last_two() {
        stack_.clear();
        for (Blade& blade : blades_) {
            if (blade.joined) continue;
            if (stack_.empty() || stack_.back()->angle != blade.angle) stack_.push_back(&blade);
            if (blade.group < stack_.back()->group) stack_.back() = &blade;
        }
        if (stack_.size() == 2) pair(*stack_[0], *stack_[1]);
    }

    const TriangleSet& set_;
    const Patches& patches_;
    UnionFind sides_;  ///< Of each patch's front and, after it, its back.
    Vector<Member> groups_;
    Vector<Blade> blades_;
    Vector<Blade*> stack_;
};

void list_members(const Patches& patches, Joiner& joiner, Sheets& sheets) {
    std::uint32_t count = 0;
    sheets.members.reserve(patches.list.size());
    for (std::uint32_t patch = 0; patch < patches.list.size(); ++patch) {
        const auto [first, turned] = joiner.member(patch);
        sheets.members.push_back({first == patch ? count++ : sheets.members[first].sheet, turned});
    }
    struct Counts {
        std::uint32_t faces = 0;
        std::uint32_t double_sided = 0;
        std::uint64_t twins = 0;
    };
    Vector<Counts> counts(count, sheets.list.get_allocator());
    sheets.list.resize(count);
    for (std::uint32_t i = 0; i < patches.list.size(); ++i) {
        const Patch& patch = patches.list[i];
        const Member member = sheets.members[i];
        Counts& sum = counts[member.sheet];
        sum = {sum.faces + patch.count, sum.double_sided + (patch.double_sided ? patch.count : 0),
               sum.twins + joiner.twins[i]};
        Sheet& sheet = sheets.list[member.sheet];
        sheet.measure.add(patch.measure.turned_if(member.turned));
        sheet.mended = sum.faces > patch.count;
        sheet.loose = patch.loose || 2 * sum.twins > sum.faces + 6;  // A box in the corner of a room has six.
        sheet.double_sided = sum.double_sided > sum.faces / 2;
    }
}

void list_openings(const TriangleSet& set, Vector<Rim>& open, Sheets& sheets) {
    const auto sheet_of = [&](const Rim& rim) -> Sheet& {
        return sheets.list[sheets.members[rim.patch].sheet];
    };
    std::erase_if(open, [&](const Rim& rim) {
        Sheet& sheet = sheet_of(rim);
        const bool below = at_bottom(sheet, std::max(set.vertices[rim.from].y, set.vertices[rim.to].y));
        sheet.open_below = sheet.open_below || below;
        sheet.opening_count += below ? 0 : 1;
        return below;
    });
    std::uint32_t end = 0;
    for (Sheet& sheet : sheets.list) sheet.first_opening = end += sheet.opening_count;
    sheets.openings.resize(end);
    for (const Rim& rim : open) sheets.openings[--sheet_of(rim).first_opening] = rim;
}

void face_outward(const Patches& patches, Sheets& sheets) {
    for (std::uint32_t patch = 0; patch < patches.list.size(); ++patch) {
        Member& member = sheets.members[patch];
        Sheet& sheet = sheets.list[member.sheet];
        const Measure& own = patches.list[patch].measure;
        member.turned = member.turned != (sheet.measure.volume() < 0);
        if (sheet.open_below && at_bottom(sheet, own.extent.max.y)) continue;
        (member.turned ? sheet.turned : sheet.kept).add(own.turned_if(member.turned));
    }
    for (Sheet& sheet : sheets.list) sheet.measure = sheet.measure.turned_if(sheet.measure.volume() < 0);
}

Sheets assemble(const TriangleSet& set, const Patches& patches, Joiner& joiner, Memory* memory) {
    Sheets sheets(memory);
    list_members(patches, joiner, sheets);
    list_openings(set, joiner.open, sheets);
    face_outward(patches, sheets);
    return sheets;
}

}  // namespace

Sheets find_sheets(const TriangleSet& set, const Patches& patches, Memory* memory) {
    Joiner joiner(set, patches, memory);
    joiner.join_all(find_seams(set.vertices, patches.rims, memory));
    return assemble(set, patches, joiner, memory);
}

Sheets sheet_for_each(const TriangleSet& set, const Patches& patches, Memory* memory) {
    Joiner joiner(set, patches, memory);
    joiner.open = patches.rims;
    return assemble(set, patches, joiner, memory);
}

}  // namespace wend::detail::solids
