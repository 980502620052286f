#pragma once

#include "mesh/query/raycast.hpp"

namespace wend::detail {

/// A point of the outline that a path must pass on one side.
struct Post {
    enum class Proof : std::uint8_t { untried, real, hidden };

    VecXZ at;
    VecXZ vertex;   ///< Of the mesh, which is elsewhere if its tip is cut off.
    VecXZ solid;    ///< The direction into what it is the outline of.
    double along;   ///< Quanta along the guide.
    double side;    ///< 1 on the left, -1 on the right.
    double radius;  ///< Quanta that the path keeps from it.
    Place place;
    std::uint32_t stretch;  ///< Of the guide.
    bool is_wall;           ///< Otherwise the ground beyond it is only banned.
    Proof proof = Proof::untried;
};

/// What stands to each side of a guide: a line over the mesh, such as a path that touches the walls.
class Verges {
public:
    /// What is nearest a post on the guide's other side.
    struct Crossing {
        double width = infinity;
        double spare = infinity;  ///< What the body's margins leave of the narrowest.
    };

    explicit Verges(Memory* memory) : posts(memory), borders_(memory), stretches_(memory) {}

    /// Lists the posts that bear on a path which keeps up to `reach` quanta from them. The guide has two
    /// spots or more, and must last as long. They are the vertices that jut, and with `along_walls` points of
    /// the walls between.
    void survey(const MeshView& view, Raycaster& raycaster, std::span<const Spot> guide, double reach,
                bool along_walls);

    /// Quanta along the guide to one of its spots.
    [[nodiscard]] double along(std::size_t corner) const { return stretches_[corner].along; }
    /// Those that may bear on a part of the guide, given in quanta along it.
    std::span<Post> posts_near(double first, double last);

    /// False for a post that is on another storey, or that something hides from the guide.
    bool is_real(const MeshView& view, Raycaster& raycaster, Post& post) const;
    /// Widths above `limit` quanta may be missed.
    Crossing crossing_at(const MeshView& view, Raycaster& raycaster, const Post& post, double limit);
    /// Whether the guide goes through a gap that the body does not fit.
    bool is_pinched(const MeshView& view, Raycaster& raycaster);

    Vector<Post> posts;  ///< By `along`.

private:
    /// From one spot of the guide to the next. The last has no length.
    struct Stretch {
        VecXZ from;
        VecXZ heading;
        double length;
        double along;
        std::uint32_t first_border = 0;

        /// x is ahead, and z to the left.
        [[nodiscard]] VecXZ seen(VecXZ point) const {
            return {dot(heading, point - from), cross(heading, point - from)};
        }
    };

    void survey_stretch(const MeshView& view, Raycaster& raycaster, std::uint32_t index, bool along_walls);
    [[nodiscard]] bool is_abreast(std::uint32_t index, VecXZ point) const;
    void add_post(const MeshView& view, std::uint32_t index, PolygonEdge side, VecXZ vertex, VecXZ solid,
                  VecXZ at);
    void add_juts(const MeshView& view, std::uint32_t index, PolygonEdge border);
    void add_posts_along(const MeshView& view, std::uint32_t index, PolygonEdge wall);
    [[nodiscard]] std::span<const Stretch> stretches_near(const Post& post) const;
    [[nodiscard]] bool crosses_guide(const Post& post, VecXZ from, VecXZ to,
                                     const Stretch* but = nullptr) const;
    [[nodiscard]] bool is_gate(const Post& one, const Post& other) const;

    std::span<const Spot> guide_;
    double band_ = 0;              ///< Quanta to each side.
    Vector<PolygonEdge> borders_;  ///< Walls, and edges of banned ground.
    Vector<Stretch> stretches_;
};

}  // namespace wend::detail
