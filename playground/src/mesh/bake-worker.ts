import { bake, Ground, init, type MeshSettings, type Triangles } from "wendnav";

import { type Progress, serve } from "../shell/background";

export interface BakeJob {
  triangles: Triangles;
  settings: MeshSettings;
}

export interface Baked {
  /** A .wend file. */
  bytes: Uint8Array;
  seconds: number;
  warnings: string[];
}

/** Tells the page of each hundredth, since a large bake has thousands of tiles. */
function sparing(progress: Progress): Progress {
  let told = -1;
  return (done, total) => {
    const percent = Math.floor((100 * done) / total);
    if (percent > told) progress(done, total);
    told = percent;
  };
}

serve(async ({ triangles, settings }: BakeJob, progress): Promise<Baked> => {
  await init();
  const warnings: string[] = [];
  const started = performance.now();
  const ground = new Ground();
  ground.addTriangles(triangles);
  const mesh = bake(ground, settings, { onProgress: sparing(progress), onWarning: (text) => warnings.push(text) });
  const baked = { seconds: (performance.now() - started) / 1000, bytes: mesh.save(), warnings };
  // After a failure the whole worker is discarded.
  mesh.dispose();
  ground.dispose();
  return baked;
});
