#pragma once

#include "mesh/clearance/gap_survey.hpp"
#include "mesh/query/raycast.hpp"
#include "mesh/query/snap.hpp"

namespace wend::detail {

/// Quanta by which a point near a wall or in a square corner must move for the body to fit.
inline double shift_to_fit(const MeshView& view) { return 1.5 * view.size.margin; }

/// Quanta within which to look for a place where the body fits, once a position is on the mesh.
inline double reach_to_fit(const MeshView& view, Reach reach) {
    return reach.across == 0 ? 0 : reach.across * view.layout().quanta_per_metre + shift_to_fit(view);
}

/// Finds where a body that is larger than the mesh's walker has room.
class Fitter {
public:
    explicit Fitter(Memory* memory)
        : raycaster(memory),
          survey(memory),
          spreader_(memory),
          lines_(memory),
          circles_(memory),
          trials_(memory),
          parts_(memory) {}

    bool fits(const MeshView& view, const Spot& spot) {
        return raycaster.walls.fits(view, spot.place, spot.at);
    }

    /// The nearest such place that the walker could get to without going more than `reach` quanta from a
    /// spot. Its tile is null if there is none.
    Spot nearest(const MeshView& view, const Spot& from, double reach);

    /// The point of a polygon that is nearest `target` in plan, if under `reach` quanta from it. With
    /// `joined_to`, where the body fits too, it must get from there to the point within the polygon.
    std::optional<VecXZ> nearest_in(const MeshView& view, Place place, VecXZ target, double reach,
                                    std::optional<VecXZ> joined_to = {});

    /// As `snap`, and then on to where the body fits.
    Result<MeantSpot> snap(const MeshData& mesh, const MeshPoint& point, const QueryOptions& options,
                           const char* name) {
        return names_size(options) ? snap_body(mesh, point, options, name)
                                   : detail::snap(mesh, point, options, name);
    }

    Raycaster raycaster;
    GapSurvey survey;

private:
    struct Trial {
        double squared;  ///< Of its distance from the target.
        VecXZ at;
    };

    Result<MeantSpot> snap_body(const MeshData& mesh, const MeshPoint& point, const QueryOptions& options,
                                const char* name);
    Spot step_back(const MeshView& view, const Spot& from);
    Rect hopeful_part(const MeshView& view, Place place, const Rect& whole);
    void list_borders(const MeshView& view, Place place, const Rect& near);
    template <class Offer>
    void for_each_corner(double radius, Offer offer) const;

    WallFinder spreader_;
    Vector<WallPiece> lines_;  ///< With `circles_`, all that may bound where the body fits in a polygon.
    Vector<Jut> circles_;
    Vector<Trial> trials_;
    Vector<Rect> parts_;
};

}  // namespace wend::detail
