import type { Level } from "../../files/level";
import type { Point } from "../../scenery/model";

export interface Sample {
  level: Level;
  /** A start and a goal that show it off. */
  trip: [Point, Point];
}
