// Each library behind the same few calls. `bake` gives a mesh with:
//   polygons       how many it has
//   place(point)   the point as the library wants it
//   nearest(point) the nearest walkable {x, y, z}, if there is one
//   path(a, b)     snaps, searches and brings the corners into JavaScript; `corners` makes [x, y, z]s of what it gave
//   crowd(trips)   agents under way, with `step` and `positions`
import * as navcat from "navcat";
import * as blocks from "navcat/blocks";
import * as recast from "recast-navigation";
import * as generators from "recast-navigation/generators";

import * as wend from "../dist/index.js";

await Promise.all([wend.init(), recast.init()]);

const { radius, height, climb, slope } = wend.walkers.person;
const [cell, cellHeight, speed] = [0.25, 0.2, 3.5];
const reach = { x: 2, y: 4, z: 2 };
/** Metres; 0 is one tile for the whole level. */
const tileSizes = [16, 32, 64, 0];
const voxels = {
  radius: Math.ceil(radius / cell), height: Math.ceil(height / cellHeight), climb: Math.floor(climb / cellHeight),
};
/** recast-navigation's default steering, which is cheaper than that of Recast's demo. */
const agent = {
  radius, height, maxAcceleration: 8, maxSpeed: speed, collisionQueryRange: 2.5, separationWeight: 0, updateFlags: 7,
};
const triples = (numbers) => Array.from({ length: numbers.length / 3 }, (_, i) => numbers.slice(3 * i, 3 * i + 3));

function bakeWithWend({ positions, indices }) {
  const ground = new wend.Ground();
  ground.addTriangles({ positions, indices });
  const mesh = wend.bake(ground);
  ground.dispose();
  const [query, route, buffer] = [new wend.MeshQuery(mesh), new wend.Route(), new Float64Array(3 * 512)];
  return {
    get polygons() { return mesh.polygonCount; },
    place: (point) => point,
    nearest: (point) => query.nearest(point),
    path(start, goal) {
      query.findPath(start, goal, route);
      return route.positions(buffer);
    },
    corners: (found) => triples(found.subarray(0, 3 * route.size)),
    crowd(trips) {
      const crowd = new wend.Crowd(mesh, { capacity: trips.length });
      for (const [start, goal] of trips) crowd.setTarget(crowd.add(start, { speed }), goal);
      return { step: (dt) => crowd.step(dt), positions: () => triples(crowd.positions()) };
    },
    dispose() {
      route.dispose();
      mesh.dispose();
    },
  };
}

function bakeWithRecast({ positions, indices }, tileSize) {
  const generate = tileSize ? generators.generateTiledNavMesh : generators.generateSoloNavMesh;
  const { success, navMesh } = generate(positions, indices, {
    tileSize: tileSize / cell, cs: cell, ch: cellHeight, walkableSlopeAngle: slope, walkableRadius: voxels.radius,
    walkableHeight: voxels.height, walkableClimb: voxels.climb, maxEdgeLen: 12 / cell,
  });
  if (!success) return undefined;
  const query = new recast.NavMeshQuery(navMesh, { maxNodes: 65535 });
  const options = { halfExtents: reach, maxPathPolys: 512, maxStraightPathPoints: 256 };
  return {
    get polygons() {
      const tiles = Array.from({ length: navMesh.getMaxTiles() }, (_, i) => navMesh.getTile(i).header());
      return tiles.reduce((sum, header) => sum + (header?.polyCount() ?? 0), 0);
    },
    place: (point) => point,
    nearest(point) {
      const found = query.findNearestPoly(point, options);
      return found.nearestRef ? found.nearestPoint : null;
    },
    path: (start, goal) => query.computePath(start, goal, options),
    corners: (found) => found.path.map(({ x, y, z }) => [x, y, z]),
    crowd(trips) {
      const crowd = new recast.Crowd(navMesh, { maxAgents: trips.length, maxAgentRadius: radius });
      const agents = trips.map(([start]) => crowd.addAgent(start, agent));
      agents.forEach((one, i) => one.requestMoveTarget(trips[i][1]));
      return { step: (dt) => crowd.update(dt), positions: () => agents.map((one) => Object.values(one.position())) };
    },
    dispose() {
      query.destroy();
      navMesh.destroy();
    },
  };
}

function bakeWithNavcat(level, tileSize) {
  const generate = tileSize ? blocks.generateTiledNavMesh : blocks.generateSoloNavMesh;
  const { navMesh } = generate(level, {
    cellSize: cell, cellHeight, tileSizeVoxels: tileSize / cell, tileSizeWorld: tileSize,
    walkableRadiusVoxels: voxels.radius, walkableRadiusWorld: radius, walkableClimbVoxels: voxels.climb,
    walkableClimbWorld: climb, walkableHeightVoxels: voxels.height, walkableHeightWorld: height,
    walkableSlopeAngleDegrees: slope, borderSize: tileSize ? voxels.radius + 3 : 0, minRegionArea: 64,
    mergeRegionArea: 400, maxSimplificationError: 1.3, maxEdgeLength: 12 / cell, maxVerticesPerPoly: 6,
    detailSampleDistance: 6 * cell, detailSampleMaxError: cellHeight,
  });
  const filter = navcat.DEFAULT_QUERY_FILTER;
  const place = ({ x, y, z }) => [x, y, z];
  const extents = place(reach);
  const snap = (point) =>
    navcat.findNearestPoly(navcat.createFindNearestPolyResult(), navMesh, place(point), extents, filter);
  return {
    get polygons() { return Object.values(navMesh.tiles).reduce((sum, tile) => sum + tile.polys.length, 0); },
    place,
    nearest(point) {
      const { success, position: [x, y, z] } = snap(point);
      return success ? { x, y, z } : null;
    },
    path: (start, goal) => navcat.findPath(navMesh, start, goal, extents, filter),
    corners: (found) => found.path.map((point) => point.position),
    crowd(trips) {
      const crowd = blocks.crowd.create(radius);
      for (const [start, goal] of trips) {
        const id = blocks.crowd.addAgent(crowd, navMesh, place(start), { ...agent, queryFilter: filter });
        const target = snap(goal);
        blocks.crowd.requestMoveTarget(crowd, id, target.nodeRef, target.position);
      }
      return {
        step: (dt) => blocks.crowd.update(crowd, navMesh, dt),
        positions: () => Object.values(crowd.agents).map((one) => [...one.position]),
      };
    },
    dispose() {},
  };
}

/** Wend, and then each peer at each of its settings. */
export const sides = [
  { library: "wendnav", bake: bakeWithWend },
  ...tileSizes.map((tile) => ({ library: "recast-navigation", tile, bake: (level) => bakeWithRecast(level, tile) })),
  ...tileSizes.map((tile) => ({ library: "navcat", tile, bake: (level) => bakeWithNavcat(level, tile) })),
];
