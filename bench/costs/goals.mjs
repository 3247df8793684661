// Goals against Detour's crowd: 5,000 chase a target that runs through `city`, on one navmesh.

import { vec3 } from 'gl-matrix';
import { TUNING } from '../../test/support/crowd.js';
import { ROUTE_TICKS } from '../measures/chase.mjs';
import { isolate } from '../support/isolate.mjs';

/** Two crossroads, with more street between them than the target has time to run. */
const [START, FINISH] = [
  [0, 0, 0],
  [75, 0, 50],
];

/** Where a runner along a path is in each tick. */
function routeAlong(path) {
  const step = TUNING.maxSpeed / 60;
  const route = path.slice(1).flatMap((to, i) => {
    const ticks = Math.ceil(vec3.distance(path[i], to) / step);
    return Array.from({ length: ticks }, (_, t) => path[i].map((from, axis) => from + ((to[axis] - from) * t) / ticks));
  });
  return route.slice(0, ROUTE_TICKS);
}

async function createChase(count) {
  // Loaded late, since Recast starts its WebAssembly on import.
  const { createDetourLevel } = await import('../../test/support/detour.js');
  const { exportNavMesh } = await import('recast-navigation');
  const { mesh, navMesh, navTriangles, pathBetween, pathsTo } = createDetourLevel('city');
  return {
    meshes: [mesh],
    navTriangles,
    navBytes: exportNavMesh(navMesh),
    spawns: pathsTo(START, count).map(([start]) => start),
    route: routeAlong(pathBetween(START, FINISH)),
    collide: true,
  };
}

export async function goals(sized) {
  const job = await createChase(sized(5000));
  const detour = await isolate('chase', { ...job, controller: 'detour-chase' });
  const lean = await isolate('chase', { ...job, controller: 'detour-chase', lean: true });
  const rows = [];
  for (const kind of ['nav-walkers', 'walkers']) {
    const ours = await isolate('chase', { ...job, controller: 'ours-chase', navWalking: kind === 'nav-walkers' });
    rows.push(
      [`Detour / our ${kind}`, 'µs', detour.micros, ours.micros],
      [`Detour without avoidance / our ${kind}`, 'µs', lean.micros, ours.micros],
      [`goals alone / all, ${kind}`, 'µs', ours.goalMicros, ours.micros],
      [`p99 tick / median, ${kind}`, 'ms', ours.p99Ms, ours.medianMs],
      [`headway, Detour / our ${kind}`, 'm/s', detour.speed, ours.speed],
    );
  }
  return rows;
}
