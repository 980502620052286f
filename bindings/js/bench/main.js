// Times wendnav beside recast-navigation and navcat. docs/performance.md has the method.
import { groundPoints, levels } from "./levels.js";
import { sides } from "./sides.js";
import { sizes } from "./sizes.js";

const rowNames = ["bake", "path", "crowd", "size"];
const wanted = process.argv.length > 2 ? process.argv.slice(2) : rowNames;
if (wanted.some((name) => !rowNames.includes(name))) {
  console.error(`The rows are ${rowNames.join(", ")}.`);
  process.exit(2);
}

const rounds = 3;
const round3 = (value) => Number(value.toPrecision(3));
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const planDistance = (a, b) => Math.hypot(a[0] - b[0], a[2] - b[2]);

function milliseconds(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** The sides take turns, and each keeps its best time. The first round also warms the engine up. */
function race(entries, turn) {
  for (const entry of entries) entry.time = Infinity;
  for (let round = 0; round < rounds; ++round) {
    for (const entry of entries) {
      globalThis.gc();
      entry.time = Math.min(entry.time, turn(entry));
    }
  }
}

/** Wend against each peer's best settings, with `work` showing that all did the same job. */
function compare(name, entries, work) {
  const libraries = [...new Set(entries.map((entry) => entry.library))];
  const best = libraries.map((library) =>
    entries.filter((entry) => entry.library === library).reduce((a, b) => (b.time < a.time ? b : a)));
  const row = { name, ...Object.fromEntries(best.map((entry) => [entry.library, round3(entry.time)])) };
  row.tiles = best.slice(1).map((entry) => entry.tile || "one").join(", ");
  row.work = best.map((entry) => round3(work(entry))).join(", ");
  row.ratio = round3(Math.min(...best.slice(1).map((entry) => entry.time)) / best[0].time);
  return row;
}

function bakeRow(level, entries) {
  race(entries, (entry) => {
    entry.mesh.dispose();
    return milliseconds(() => (entry.mesh = entry.bake(level)));
  });
  return compare(level.name, entries, (entry) => entry.mesh.polygons);
}

function reaches({ mesh }, start, goal) {
  const [end, target] = [mesh.corners(mesh.path(mesh.place(start), mesh.place(goal))).at(-1), mesh.nearest(goal)];
  return end && target && Math.hypot(end[0] - target.x, end[1] - target.y, end[2] - target.z) < 0.5;
}

/** Pairs of points that every side completes. */
function commonTrips(level, entries, count, accepts = () => true) {
  const draw = groundPoints(level, count);
  const trips = [];
  for (let tries = 0; trips.length < count && tries < 100 * count; ++tries) {
    const trip = [draw(), draw()];
    if (accepts(trip, trips) && entries.every((entry) => reaches(entry, ...trip))) trips.push(trip);
  }
  return trips;
}

function pathRow(level, entries) {
  const trips = commonTrips(level, entries, 300);
  const repeats = level.name === "woods" ? 1 : 10;
  race(entries, ({ mesh }) => {
    const placed = trips.map((trip) => trip.map(mesh.place));
    return (1000 / (repeats * trips.length)) * milliseconds(() => {
      for (let i = 0; i < repeats; ++i) for (const [start, goal] of placed) mesh.path(start, goal);
    });
  });
  return compare(level.name, entries, ({ mesh }) => mean(trips.map((trip) => {
    const corners = mesh.corners(mesh.path(...trip.map(mesh.place)));
    return corners.slice(1).reduce((sum, corner, i) => sum + planDistance(corner, corners[i]), 0);
  })));
}

function crowdRow(level, entries, agents) {
  const apart = (a, b, metres) => Math.hypot(a.x - b.x, a.z - b.z) > metres;
  const onMesh = (point) => entries.every(({ mesh }) => !apart(mesh.nearest(point) ?? { x: -9, z: -9 }, point, 0.01));
  const trips = commonTrips(level, entries, agents, ([start, goal], others) =>
    apart(start, goal, 40) && !apart(start, goal, 120) && onMesh(start) && onMesh(goal) &&
    others.every(([other]) => apart(start, other, 1)));
  const [dt, ticks] = [1 / 30, 60];
  for (const entry of entries) {
    entry.crowd = entry.mesh.crowd(trips);
    for (let tick = 0; tick < 30; ++tick) entry.crowd.step(dt);
    entry.speeds = [];
  }
  race(entries, ({ crowd, speeds }) => {
    const before = crowd.positions();
    const time = milliseconds(() => {
      for (let tick = 0; tick < ticks; ++tick) crowd.step(dt);
    });
    speeds.push(mean(crowd.positions().map((after, i) => planDistance(after, before[i]))) / (dt * ticks));
    return (1000 * time) / ticks;
  });
  return compare(`${trips.length} agents`, entries, ({ speeds }) => mean(speeds));
}

function report(title, rows) {
  if (rows.length === 0) return;
  console.log(`\n${title}`);
  console.table(rows);
  const ratio = Math.exp(mean(rows.map((row) => Math.log(row.ratio))));
  console.log(`${round3(ratio)} times the faster peer, in the geometric mean. The floor is 2, and the goal 5.`);
}

const rows = { bake: [], path: [], crowd: [] };
for (const level of wanted.some((name) => name in rows) ? await levels() : []) {
  if (level.name !== "woods" && !wanted.includes("bake") && !wanted.includes("path")) break;
  const entries = sides.map((side) => ({ ...side, mesh: side.bake(level) })).filter((entry) => entry.mesh);
  if (wanted.includes("bake")) rows.bake.push(bakeRow(level, entries));
  if (wanted.includes("path")) rows.path.push(pathRow(level, entries));
  if (wanted.includes("crowd") && level.name === "woods") {
    rows.crowd.push(...[100, 1000].map((agents) => crowdRow(level, entries, agents)));
  }
  for (const { mesh } of entries) mesh.dispose();
}
report("A bake, in ms. Work is polygons.", rows.bake);
report("The mean path between any two points, in µs. Work is its mean length in metres.", rows.path);
report("A crowd's step in the woods, in µs. Work is the mean metres covered in a second.", rows.crowd);
if (wanted.includes("size")) {
  console.log("\nKilobytes, minified and gzipped.");
  console.table(sizes());
}
