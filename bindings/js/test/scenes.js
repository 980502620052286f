// Generated levels, for the tests and the benchmark.

/** A seeded generator of numbers in [0, 1) that owes nothing to Wend. */
export function seeded(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export class Level {
  #positions = [];
  #indices = [];

  /** Four corners, counter-clockwise as its front is seen. */
  quad(...corners) {
    const first = this.#positions.length / 3;
    this.#positions.push(...corners.flat());
    this.#indices.push(first, first + 1, first + 2, first, first + 2, first + 3);
    return this;
  }

  floor(x0, z0, x1, z1, y = 0) {
    return this.quad([x0, y, z0], [x0, y, z1], [x1, y, z1], [x1, y, z0]);
  }

  box(x0, z0, x1, z1, bottom, top) {
    const ring = [[x0, z0], [x0, z1], [x1, z1], [x1, z0]];
    ring.forEach(([x, z], i) => {
      const [nextX, nextZ] = ring[(i + 1) % 4];
      this.quad([x, bottom, z], [nextX, bottom, nextZ], [nextX, top, nextZ], [x, top, z]);
    });
    return this.floor(x0, z0, x1, z1, top).quad(...ring.map(([x, z]) => [x, bottom, z]).reverse());
  }

  /** Metre squares from 0 to `size`. */
  terrain(size, heightAt) {
    const first = this.#positions.length / 3;
    for (let z = 0; z <= size; ++z) {
      for (let x = 0; x <= size; ++x) {
        this.#positions.push(x, heightAt(x, z), z);
        const at = first + z * (size + 1) + x;
        const below = at + size + 1;
        if (x < size && z < size) this.#indices.push(at, below, below + 1, at, below + 1, at + 1);
      }
    }
    return this;
  }

  triangles() {
    return { positions: Float32Array.from(this.#positions), indices: Uint32Array.from(this.#indices) };
  }
}

/** 40 m square, with a wall along x = 20 from z = 0 to 30. */
export function yard() {
  return new Level().floor(0, 0, 40, 40).box(19, -1, 21, 30, -1, 3).triangles();
}

/** Hills with a trunk to each 200 square metres, parted by a wall with two gates. */
export function woods(size, seed = 1) {
  const random = seeded(seed);
  const heightAt = (x, z) => 4 * Math.sin(x / 23) * Math.cos(z / 19) + Math.sin((x + 2 * z) / 13);
  const level = new Level().terrain(size, heightAt);
  for (let left = Math.round(size ** 2 / 200); left > 0; --left) {
    const [x, z, radius] = [random() * size, random() * size, 0.2 + 0.4 * random()];
    level.box(x - radius, z - radius, x + radius, z + radius, heightAt(x, z) - 1, heightAt(x, z) + 6);
  }
  for (const [from, to] of [[0, size / 4], [size / 4 + 6, (3 * size) / 4], [(3 * size) / 4 + 6, size]]) {
    level.box(size / 2, from, size / 2 + 0.5, to, -6, 9);
  }
  return level.triangles();
}
