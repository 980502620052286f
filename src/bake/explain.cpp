// Bakes a point's tile again as far as its pixels, and reads off the first stage that lost the point.
#include <wend/bake/explain.hpp>

#include "bake/erode/volumes.hpp"
#include "bake/tile_baker.hpp"
#include "bake/voxel/burial.hpp"
#include "base/access.hpp"
#include "base/names.hpp"
#include "mesh/world/locate.hpp"

namespace wend {

using namespace detail;

namespace {

/// The slope of a plane in degrees, by bisection so that every platform agrees.
double degrees_of(double rise_over_run) {
    double low = 0;
    double high = 90;
    for (int i = 0; i < 40; ++i) {
        const double middle = (low + high) / 2;
        (maths::sin(radians(middle)) > rise_over_run * maths::cos(radians(middle)) ? high : low) = middle;
    }
    return high;
}

class Inquiry {
public:
    Inquiry(const MeshData& mesh, const GroundData& ground, const TileBaker& baker, Vec3 point)
        : mesh_(mesh),
          ground_(ground),
          baker_(baker),
          frame_(baker.frame()),
          facets_(baker.facets()),
          floors_(baker.floors()),
          point_(point),
          // Round numbers fall on the edges of cells and triangles, so this is a hair aside.
          at_(frame_.to_cells(plan(point)) + VecXZ{1.37e-5, 2.91e-5}),
          cell_(frame_.columns.under({at_, at_}).low),
          samples_(&mesh.memory) {
        for (const std::span<const Facet> facets : {facets_.standable(), facets_.others()}) {
            for (const Facet& facet : facets) {
                if (facet.covers(at_))
                    samples_.push_back({static_cast<float>(facet.plane_at(at_)), facet.tag, no_sample, 0});
            }
        }
        std::ranges::sort(samples_, std::greater{},
                          [](const Sample& one) { return std::pair(one.y, one.tag.word); });
    }

    [[nodiscard]] Explanation run() const {
        const Sample* surface = nearest_surface();
        if (surface == nullptr) return {};
        Explanation found = judge(surface->tag, surface->y);
        found.height = facets_.base() + surface->y;
        return found;
    }

private:
    /// An underside counts only when no upper side is in reach.
    [[nodiscard]] const Sample* nearest_surface() const {
        const double reach = Reach{}.vertical;
        const Sample* best = nullptr;
        double least = infinity;
        for (const Sample& sample : samples_) {
            const double away = std::abs(facets_.base() + sample.y - point_.y);
            const double rank =
                away + (sample.tag.is(Tag::downward) ? reach : 0) + (sample.tag.area() == 0 ? 0 : 0.02);
            if (away > reach || rank >= least) continue;
            best = &sample;
            least = rank;
        }
        return best;
    }

    [[nodiscard]] bool mesh_is_near(float y, double across) const {
        const Vec3 position{point_.x, facets_.base() + y, point_.z};
        const double vertical = std::min(mesh_.layout.cell_rise, mesh_.layout.settings.walker.height / 2);
        return nearest_spot({mesh_, mesh_.filters().unfiltered()}, position, {across, vertical}).place.tile !=
               nullptr;
    }

    [[nodiscard]] Explanation judge(Tag surface, float y) const {
        if (mesh_is_near(y, 0)) return {Verdict::walkable};
        if (!surface.is(Tag::standable)) {
            const double degrees = degrees_of(length(facets_[surface].rise()) * frame_.cells_per_metre);
            return {Verdict::slope, 0, surface.is(Tag::downward) ? 180 - degrees : degrees};
        }
        Burial burial(frame_, facets_);
        double headroom = infinity;
        bool blocked = is_in_solid_volume(ground_, frame_, {point_.x, facets_.base() + y, point_.z});
        for (const Sample& sample : samples_) {
            if (sample.y <= y + frame_.climb) {
                blocked = blocked || (sample.tag.is_blocked() && sample.y >= y - level_slack);
                continue;
            }
            burial.pass(sample);
            headroom = sample.y - y;
        }
        if (blocked) return {Verdict::blocked};
        if (burial.holds(y)) return {Verdict::inside_solid};
        const auto low =
            std::ranges::find_if(samples_, [&](const Sample& one) { return one.y <= y + frame_.climb; });
        if (is_under_low_ceiling(frame_, facets_, {low, samples_.end()}, y)) headroom = low->y - y;
        if (headroom < frame_.height) return {Verdict::headroom, 0, headroom};
        return judge_erosion(y);
    }

    [[nodiscard]] Explanation judge_erosion(float y) const {
        std::uint32_t floor =
            baker_.raster().used().holds(cell_) ? floors_.nearest(frame_.column(cell_), y) : none;
        if (floor != none && std::abs(floors_.y[floor] - y) > frame_.lean) floor = none;
        if (floor != none && (floors_.pixels[floor] & bit_of(cell_under(at_ * cell_pixels))) != 0) {
            // Straightening the outline gives up a little ground beside walls.
            return {mesh_is_near(y, 1.5 * mesh_.layout.settings.cell) ? Verdict::wall : Verdict::island};
        }
        double lowest = infinity;
        const auto include = [&](Shard face) {
            face.keep_above(y + frame_.climb);
            if (floor != none) face = baker_.erosion().above_knee(face, floor, cell_);
            lowest = std::min(lowest, lowest_within_radius(face) - y);
        };
        for (const Panel& panel : facets_.panels()) include(Shard(panel));
        for (const Facet& facet : facets_.others()) include(Shard(facet));
        for (const Facet& facet : facets_.standable()) {
            if (facet.tag.is(Tag::overhead)) include(Shard(facet));
        }
        const bool hangs = lowest > frame_.height * 2 / 3 && lowest < frame_.height + frame_.lean / 8;
        return hangs ? Explanation{Verdict::headroom, 0, lowest} : Explanation{Verdict::wall};
    }

    /// By bisection. Infinite if none of the face is that near in plan.
    [[nodiscard]] double lowest_within_radius(const Shard& face) const {
        const auto is_near = [&](const Shard& part) {
            return !part.empty() && length(part.nearest_on_outline(at_) - at_) < frame_.clearance;
        };
        if (!is_near(face)) return infinity;
        auto [low, high] = std::ranges::minmax(face.points(), {}, &Vec3::y);
        while (high.y - low.y > height_slack / 16) {
            const double middle = (low.y + high.y) / 2;
            Shard part = face;
            part.keep_below(middle);
            (is_near(part) ? high.y : low.y) = middle;
        }
        return high.y;
    }

    const MeshData& mesh_;
    const GroundData& ground_;
    const TileBaker& baker_;
    const Frame& frame_;
    const Facets& facets_;
    const Floors& floors_;
    Vec3 point_;
    VecXZ at_;
    Point cell_;
    Vector<Sample> samples_;  ///< At the point itself, from the top.
};

}  // namespace

std::string_view to_string(Verdict verdict) {
    return name_of(
        verdict, {"walkable", "no_ground", "slope", "headroom", "blocked", "inside_solid", "wall", "island"});
}

Result<Explanation> explain(const NavMesh& mesh, const Ground& ground, Vec3 point) {
    if (!is_finite(point)) return not_finite(point);
    if (!Access::data(mesh).layout.is_baked())
        return Error(ErrorCode::unsupported,
                     "the mesh was made from polygons, so there is no bake to explain");
    const Result<MeshTilePos> tile = mesh.tile_at(point);
    if (!tile) return Explanation{};
    const MeshData& data = Access::data(mesh);
    const GroundData& source = Access::data(ground);
    if (auto bakeable = check_bakeable(source, data.layout); !bakeable) return bakeable.error();
    TileBaker baker(source, data.layout, &data.memory);
    Vector<Source> sources(&data.memory);
    bin_tile(source, baker.frame(), *tile, sources);
    if (auto surveyed = baker.survey(*tile, sources); !surveyed) return surveyed.error();
    return Inquiry(data, source, baker, point).run();
}

}  // namespace wend
