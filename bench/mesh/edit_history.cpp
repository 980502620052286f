#include "bench/mesh/edit_history.hpp"

#include "bench/peer/or_throw.hpp"

namespace wend::bench {
namespace {

using peer::or_throw;

/// A door is a disc of this area, which a flag shuts.
constexpr int door_area = 9;
constexpr std::uint32_t door_count = 40;
constexpr PolygonFlags shut = 1;

NavMesh bake_heeding_doors(const Ground& ground) {
    NavMesh mesh = or_throw(bake(ground, {}, {.threads = 1}));
    Filter filter;
    filter.set_exclude(shut);
    or_throw(mesh.set_filter(0, filter));
    return mesh;
}

Box box_round(const Cylinder& cylinder, double margin) {
    const double reach = cylinder.radius + margin;
    return {cylinder.base - Vec3{reach, 0, reach}, cylinder.base + Vec3{reach, cylinder.height, reach}};
}

template <class T>
auto any_of(std::vector<T>& items, Random& random) {
    return items.begin() + random.below(static_cast<std::uint32_t>(items.size()));
}

}  // namespace

EditHistory::EditHistory(const scenes::Level& level, const peer::GroundPoints& points)
    : level_(&level),
      points_(&points),
      ground_(ground_with_doors(level)),
      mesh_(bake_heeding_doors(ground_)) {
    or_throw(mesh_.prepare());
}

Cylinder EditHistory::draw_cylinder(int area) {
    return {points_->draw(random_) - Vec3{0, 1, 0}, random_.between(0.5, 2), 4, area};
}

Ground EditHistory::ground_with_doors(const scenes::Level& level) {
    Ground ground = level.ground();
    for (std::uint32_t door = 0; door < door_count; ++door)
        or_throw(ground.add_cylinder(built_.emplace_back(draw_cylinder(door_area))));
    return ground;
}

void EditHistory::edit() {
    using Self = EditHistory;
    constexpr std::array kinds{&Self::add_obstacle,    &Self::add_obstacle, &Self::move_obstacle,
                               &Self::remove_obstacle, &Self::add_link,     &Self::add_link,
                               &Self::remove_link,     &Self::switch_door,  &Self::build_and_rebake,
                               &Self::build_and_rebake};
    (this->*kinds[random_.below(kinds.size())])();
    mesh_.update();
}

void EditHistory::add_obstacle() {
    const Cylinder shape = draw_cylinder(0);
    obstacles_.push_back({or_throw(mesh_.add_obstacle(shape)), shape});
}

void EditHistory::move_obstacle() {
    if (obstacles_.empty()) add_obstacle();
    Placed& placed = *any_of(obstacles_, random_);
    placed.shape = draw_cylinder(0);
    or_throw(mesh_.move_obstacle(placed.id, placed.shape));
}

void EditHistory::remove_obstacle() {
    if (obstacles_.empty()) add_obstacle();
    const auto placed = any_of(obstacles_, random_);
    or_throw(mesh_.remove_obstacle(placed->id));
    obstacles_.erase(placed);
}

void EditHistory::build_and_rebake() {
    const Cylinder tower = built_.emplace_back(draw_cylinder(0));
    or_throw(ground_.add_cylinder(tower));
    const Box box = box_round(tower, bake_margin(mesh_));
    const MeshTilePos low = or_throw(mesh_.tile_at(box.min));
    const MeshTilePos high = or_throw(mesh_.tile_at(box.max));
    for (std::int32_t z = low.z; z <= high.z; ++z) {
        for (std::int32_t x = low.x; x <= high.x; ++x) or_throw(bake_tile(mesh_, ground_, {x, z}));
    }
}

/// Up to 20 m long, at the cost of its length.
void EditHistory::add_link() {
    const Vec3 from = points_->draw(random_);
    const std::optional<Vec3> to = points_->draw_near(random_, from, 2, 20);
    if (to) or_throw(mesh_.add_link(links_.emplace_back(Link{.from = from, .to = *to, .id = ++last_link_})));
}

void EditHistory::remove_link() {
    if (links_.empty()) return;
    const auto link = any_of(links_, random_);
    or_throw(mesh_.remove_link(link->id));
    links_.erase(link);
}

void EditHistory::switch_door() {
    const Box door = box_round(built_[random_.below(door_count)], 0);
    const PolygonFlags flags = random_.below(2) == 0 ? shut : 0;
    switches_.push_back({door, flags});
    or_throw(mesh_.set_flags(door, door_area, flags));
}

NavMesh EditHistory::bake_afresh() const {
    Ground ground = level_->ground();
    for (const Cylinder& cylinder : built_) or_throw(ground.add_cylinder(cylinder));
    for (const Placed& placed : obstacles_) or_throw(ground.add_cylinder(placed.shape));
    for (const Link& link : links_) or_throw(ground.add_link(link));
    NavMesh mesh = bake_heeding_doors(ground);
    for (const auto& [door, flags] : switches_) or_throw(mesh.set_flags(door, door_area, flags));
    or_throw(mesh.prepare());
    return mesh;
}

}  // namespace wend::bench
