// Things to walk over or through along x. Each is centred on z = 0 and stands on y = 0.
#pragma once

#include <wend/base/random.hpp>

#include "bake/houses/building.hpp"

namespace wend::testing {

template <class Value, std::size_t Count>
Value one_of(Random& random, const std::array<Value, Count>& values) {
    return values[random.below(Count)];
}

/// A word and a measure, for the name of a part.
std::string labelled(const std::string& word, double measure);

/// A deck from x = -length / 2 to length / 2.
struct Footbridge {
    double width = 1;  ///< Metres clear.
    double length = 3;
    double parapet = 0;      ///< Metres high; 0 for open sides.
    double thickness = 0.1;  ///< Of the parapets; 0 for one-sided ones.
    double deck = 0;         ///< Its thickness; 0 for a sheet.
};
void add_footbridge(Building& building, const Footbridge& bridge);

/// A wall on x = 0, from `z_min` to `z_max`, with a doorway.
struct Doorway {
    double z_min = -2;
    double z_max = 2;
    double width = 1;      ///< Metres; 0 for none.
    double lintel = 2.1;   ///< Metres to its underside. There is none if the wall is no taller.
    double thickness = 0;  ///< Metres; 0 for a one-sided wall that faces -x.
    double height = 2.7;
};
void add_wall(Building& building, const Doorway& wall);

/// Level ground, and a face that leads up to it from x = 0.
struct Terrace {
    std::vector<ProfilePoint> face;  ///< From (0, 0) to the brink. It never descends or overhangs.
    double depth = 2;                ///< Metres behind the brink.
    double width = 3;
    bool solid = true;  ///< Otherwise it is one-sided, and open at the sides and the back.
};
void add_terrace(Building& building, const Terrace& terrace);

/// An even slope in `faces` pieces.
std::vector<ProfilePoint> bank(double degrees, double height, int faces = 1);
/// Two upright steps with a ledge between them.
std::vector<ProfilePoint> two_steps(double first, double ledge, double second);

}  // namespace wend::testing
