#pragma once

#include "bench/mesh/site.hpp"

namespace wend::bench {

/// A level's mesh under random edits of every kind, and a record of what they come to.
class EditHistory {
public:
    /// Both must outlive this.
    EditHistory(const scenes::Level& level, const peer::GroundPoints& points);

    /// Makes one edit and commits it.
    void edit();

    /// Nothing has been done to it but the edits.
    [[nodiscard]] const NavMesh& mesh() const { return mesh_; }
    /// A new, prepared mesh of the same world, with the obstacles and links baked in.
    [[nodiscard]] NavMesh bake_afresh() const;

private:
    struct Placed {
        ObstacleId id;
        Cylinder shape;
    };
    struct DoorSwitch {
        Box door;
        PolygonFlags flags = 0;
    };

    [[nodiscard]] Cylinder draw_cylinder(int area);
    [[nodiscard]] Ground ground_with_doors(const scenes::Level& level);
    void add_obstacle();
    void move_obstacle();
    void remove_obstacle();
    void build_and_rebake();
    void add_link();
    void remove_link();
    void switch_door();

    const scenes::Level* level_;
    const peer::GroundPoints* points_;
    Random random_{7};
    std::vector<Cylinder> built_;  ///< All that is in the ground: the doors first, and then towers.
    std::vector<Placed> obstacles_;
    std::vector<Link> links_;
    std::uint64_t last_link_ = 0;
    std::vector<DoorSwitch> switches_;
    Ground ground_;
    NavMesh mesh_;
};

}  // namespace wend::bench
