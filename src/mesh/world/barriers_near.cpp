#include "mesh/world/barriers_near.hpp"

namespace wend::detail {
namespace {

/// Steps by which rounding and merging may have moved a barrier.
constexpr double blur_steps = 2;
/// The most girths from a point at which barriers are looked at.
constexpr double most_range = 8;
/// A crack narrower than twice this part of a girth is no way through.
constexpr double crack = 1.0 / 16;
/// A point that is sunk no more girths into a wall, such as a switch, belongs to that face of it.
constexpr double sunk_depth = 1.0 / 8;

/// Each is opposite the one four later. None is square to the axes or to their diagonals, as walls often are.
constexpr std::array<VecXZ, 8> rays{
    {{1, 0.1}, {0.82, 1}, {-0.1, 1}, {-1, 0.82}, {-1, -0.1}, {-0.82, -1}, {0.1, -1}, {1, -0.82}}};

}  // namespace

BarriersNear::BarriersNear(const MeshData& mesh, Vec3 position, double reach)
    : mesh_(mesh),
      at_(mesh.layout.to_lattice(position)),
      girth_(std::max(mesh.layout.settings.walker.radius, mesh.layout.settings.cell)),
      range_(std::min(reach + girth_, most_range * girth_)),
      step_(mesh.layout.quantum / barrier_steps_per_quantum),
      tiles_(TileSpan::under(Rect::around(at_, std::min(reach, range_) * mesh.layout.quanta_per_metre + 1),
                             mesh.layout)) {}

BarrierBounds BarriersNear::bounds_of(const Rect& offsets, VecXZ at, const Cut& cut) const {
    const auto point = [&](VecXZ offset, double more) {
        constexpr std::int32_t far = 1 << 29;
        const VecXZ steps = at + offset * (1 / step_);
        return Point{floor_within(steps.x + more, -far, far), floor_within(steps.z + more, -far, far)};
    };
    const auto height = [&](double y) {
        return floor_within(y / mesh_.layout.settings.cell_height, -INT32_MAX, INT32_MAX);
    };
    return {point(offsets.min, 0), point(offsets.max, 1), height(cut.low), height(cut.high)};
}

std::optional<Hurdle> BarriersNear::hurdle_of(const Barrier& barrier, VecXZ at, const Cut& cut) const {
    const double unit = mesh_.layout.settings.cell_height;
    const Hurdle whole{(barrier.from.vec() - at) * step_, (barrier.to.vec() - at) * step_,
                       std::min(barrier.low[0], barrier.low[1]) * unit,
                       std::max(barrier.high[0], barrier.high[1]) * unit, barrier.solid};
    if (!whole.faces_point() && !cut.heeds_back(barrier.solid)) return std::nullopt;
    const double low = whole.faces_point() ? cut.low : cut.behind;
    const double high = whole.faces_point() ? cut.high : cut.behind;
    double first = 0;
    double last = 1;
    // Keeps the part on which something that varies evenly from end to end is not negative.
    const auto keep = [&](double here, double there) {
        if (here < 0) first = std::max(first, there < 0 ? 1 : here / (here - there));
        if (there < 0) last = std::min(last, here < 0 ? 0 : here / (here - there));
    };
    keep(barrier.high[0] * unit - low, barrier.high[1] * unit - low);
    keep(high - barrier.low[0] * unit, high - barrier.low[1] * unit);
    if (first >= last) return std::nullopt;
    return Hurdle{lerp(whole.from, whole.to, first), lerp(whole.from, whole.to, last), whole.foot, whole.top,
                  whole.solid};
}

bool BarriersNear::is_clear(VecXZ end, const Cut& cut) const {
    Rect line = Rect::around({}, 0);
    line.include(end);
    bool clear = true;
    for_each(line.grown(crack * girth_).within(Rect::around({}, range_)), cut,
             [&](const Hurdle& hurdle) { clear = clear && hurdle.met_at(end, crack * girth_) >= 1; });
    return clear;
}

bool BarriersNear::is_plainly_clear(VecXZ end, Cut cut) const {
    const double close = sunk_depth * girth_;
    Rect line = Rect::around({}, 0);
    line.include(end);
    cut.backs = Backs::all;
    bool clear = true;
    for_each(line.grown(close).within(Rect::around({}, range_)), cut, [&](const Hurdle& hurdle) {
        const double gap = hurdle.faces_point() ? blur_steps * step_ : close;
        clear = clear && hurdle.met_at(end, crack * girth_) >= 1 &&
                length_squared(nearest_on_segment({}, hurdle.from, hurdle.to)) >= gap * gap;
    });
    return clear;
}

/// A level's solids need not be closed, so it goes by what rays meet first: the back of a closed shape, backs
/// in opposite directions, or nothing but backs.
bool BarriersNear::is_inside_solid(double y) const {
    enum class Met : std::uint8_t { nothing, front, back, solid };
    std::array<Met, rays.size()> met{};
    std::array<double, rays.size()> nearest{};
    nearest.fill(1);
    const double blur = blur_steps * step_;
    for_each(Rect::around({}, range_), Cut::at(y), [&](const Hurdle& hurdle) {
        const Met behind = hurdle.solid ? Met::solid : Met::back;
        const Met kind = hurdle.faces_point() ? Met::front : behind;
        for (std::size_t ray = 0; ray < rays.size(); ++ray) {
            // A wall of no thickness has a front and a back in one place, and is met by its front.
            // A back is not lengthened, or it would stick out of a solid's corner.
            const VecXZ end = rays[ray] * range_;
            const double part =
                kind == Met::front ? hurdle.met_at(end, blur) : hurdle.met_at(end, 0) + blur / range_;
            if (part >= nearest[ray]) continue;
            nearest[ray] = part;
            met[ray] = kind;
        }
    });
    for (std::size_t ray = 0; ray < rays.size(); ++ray) {
        if (met[ray] == Met::solid || (met[ray] == Met::back && met[ray ^ 4U] == Met::back)) return true;
    }
    return std::ranges::count(met, Met::back) != 0 && std::ranges::count(met, Met::front) == 0;
}

void BarriersNear::step_out(double y, Backs backs) {
    const double blur = blur_steps * step_;
    const Cut cut = Cut::at(y, backs);
    for (int wall = 0; wall < 2; ++wall) {  // A corner has two.
        double least = sunk_depth * girth_;
        VecXZ move;
        for_each(Rect::around({}, least), Cut::at(y), [&](const Hurdle& hurdle) {
            const bool faces = hurdle.faces_point();
            const double gap = length(nearest_on_segment({}, hurdle.from, hurdle.to));
            if (gap >= blur && (faces || cut.heeds_back(hurdle.solid))) return;
            // Of those that it lies on, the longest is the wall and the rest abut that. A wall of no
            // thickness may have two faces, and then the one that the point is in front of comes first.
            const double rank = gap >= blur ? gap : -length(hurdle.to - hurdle.from) - (faces ? blur : 0);
            if (rank >= least) return;
            least = rank;
            const VecXZ front = left_of(unit(hurdle.to - hurdle.from));
            move = front * std::max(2 * blur + dot(front, hurdle.from), 0.0);
        });
        // The back of a cupboard may have a wall against it.
        if (move == VecXZ{} || (least >= blur && !is_clear(move, cut))) return;
        at_ = at_ + move * mesh_.layout.quanta_per_metre;
    }
}

}  // namespace wend::detail
