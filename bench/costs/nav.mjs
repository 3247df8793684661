// Nav-walking against Detour's crowd, on one navmesh of `plaza`.
import { isolate } from '../support/isolate.mjs';
import { createScene } from '../support/scenes.mjs';

async function createNavScene(count) {
  // Loaded late, since Recast starts its WebAssembly on import.
  const { buildNavMesh } = await import('../../test/support/recast.js');
  const { exportNavMesh, NavMeshQuery } = await import('recast-navigation');
  const { mesh, triangles, spawns } = createScene('plaza', 2 * count);
  const unfenced = { ...mesh, indices: mesh.indices.subarray(0, 3 * triangles) };
  const built = buildNavMesh([unfenced]);
  const query = new NavMeshQuery(built.navMesh);
  const onMesh = spawns.flatMap(([x, y, z]) => {
    const { success, point } = query.findClosestPoint({ x, y, z });
    return success && Math.hypot(point.x - x, point.z - z) < 1e-3 ? [[point.x, point.y, point.z]] : [];
  });
  return {
    navTriangles: built.triangles,
    navBytes: exportNavMesh(built.navMesh),
    spawns: onMesh.slice(0, count),
    warmTicks: 180,
    ticks: 120,
  };
}

export async function nav(sized) {
  const job = await createNavScene(sized(2000));
  const ours = await isolate('crowd', { ...job, controller: 'ours-nav' });
  const apart = await isolate('crowd', { ...job, controller: 'detour' });
  const usual = await isolate('crowd', { ...job, controller: 'detour', collide: true });
  return [
    ['Detour without neighbours / ours', 'µs', apart.micros, ours.micros],
    ['Detour with its usual range / ours', 'µs', usual.micros, ours.micros],
    ['the same, for the step alone', 'µs', usual.stepMicros, ours.stepMicros],
    ['mean speed, Detour without neighbours / ours', 'm/s', apart.speed, ours.speed],
  ];
}

export async function avoidance(sized) {
  const job = { ...(await createNavScene(sized(2000))), avoid: true };
  const detour = await isolate('overlap', { ...job, controller: 'detour', collide: true });
  const rows = [];
  for (const collide of [true, false]) {
    const ours = await isolate('overlap', { ...job, controller: 'ours-nav', collide });
    const pair = `Detour / ours ${collide ? 'with' : 'without'} collision`;
    rows.push(
      [pair, 'µs', detour.micros, ours.micros],
      [`deepest overlap, ${pair}`, 'cm', 100 * detour.deepest, 100 * ours.deepest],
      [`summed overlap, ${pair}`, 'cm', 100 * detour.summed, 100 * ours.summed],
      [`mean speed, ${pair}`, 'm/s', detour.speed, ours.speed],
    );
  }
  return rows;
}
