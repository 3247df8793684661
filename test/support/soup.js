/** Random triangles within `half` of the origin: large and small, level and upright, slivers and some of no area. */
export function triangleSoup(random, count, half) {
  const near = (centre, size) => centre.map((value) => value + random(-size, size));
  const kinds = [
    (a, b, c) => [a, b, c],
    (a, b, c) => [a, [b[0], a[1], b[2]], [c[0], a[1], c[2]]],
    (a, b, c) => [a, b, [a[0], c[1], a[2]]],
    (a, b) => [a, b, near(b, 1e-3)],
    (a, b) => [a, b, b],
    (a) => [a, a, a],
  ];
  const triangles = Array.from({ length: count }, () => {
    const centre = near([0, 0, 0], half);
    const size = 0.1 * 30 ** random();
    return kinds[Math.floor(random() ** 2 * kinds.length)](near(centre, size), near(centre, size), near(centre, size));
  });
  return Float32Array.from(triangles.flat(2));
}

export function randomRotation(random) {
  const q = [0, 0, 0, 0].map(() => random(-1, 1));
  return q.map((value) => value / Math.hypot(...q));
}
