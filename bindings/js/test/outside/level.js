// What a newcomer writes against the packed package. It is run, and checked against the package's types.
import { bake, Ground, init, MeshQuery, Route } from "wendnav";

await init();
const ground = new Ground();
ground.addTriangles({ positions: [0, 0, 0, 0, 0, 20, 20, 0, 20, 20, 0, 0], indices: [0, 1, 2, 0, 2, 3] });
ground.addCylinder({ base: [10, -1, 10], radius: 3, height: 4 });
const route = new Route();
const status = new MeshQuery(bake(ground)).findPath([2, 0, 10], [18, 0, 10], route);
if (status !== "complete" || Math.abs(route.length - 17.4) > 0.2) throw new Error(`${status}, ${route.length} m`);

// @ts-expect-error The types catch a misspelt setting.
export const misspelt = () => bake(ground, { walker: { radus: 1 } });
