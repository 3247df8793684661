// Plays one scene of the behaviour course. A scene has:
//
//   meshes, tuning   the level, and what differs from the usual character
//   start            where the feet are
//   settle           seconds of standing before t = 0, after a 3 cm drop (0.5); with 0 it begins exactly at start
//   grace            seconds for which it may overlap the level (0)
//   seconds, dt      how long it runs, and the tick: a number or a function of t (1/60)
//   input(t, now)    [x, z, jump]; jump is pressed for the one tick in which it turns true
//   pose(t)          { position, rotation } of the kinematic meshes
//   check(trace)     a failure message or nothing; a sample is { t, x, y, z, grounded, speed, jump }
//
// Every tick of every scene must also be finite, at most 1 cm deep in the level, and not through it.
import { Quaternion, Vector3 } from 'three';
import { moveCollider, setGravity } from '../../src/index.ts';
import { createOracle, findFault } from '../support/oracle.js';
import { addMesh, createScene } from '../support/scene.js';
import { GAP, STAND, TUNING } from './cases/checks.js';

/** The scene as the controller sees it: level, gravity and input all turned by `tilt`. */
function createTilted(meshes, start, { radius, height, ...profile }, tilt) {
  const forth = (v) => new Vector3(...v).applyQuaternion(tilt).toArray();
  const scene = createScene({ meshes: [], position: forth(start), radius, height, profile });
  const colliders = meshes.map((mesh) => addMesh(scene.world, mesh, { rotation: tilt.toArray() }));
  if (tilt.w !== 1) setGravity(scene.world, scene.eid, forth([0, -profile.gravity, 0]));
  return {
    setPose: (i, position, rotation) =>
      moveCollider(
        scene.world,
        colliders[i],
        forth(position),
        tilt
          .clone()
          .multiply(new Quaternion(...rotation))
          .toArray(),
      ),
    step(x, z, jump, seconds) {
      const { Input, eid } = scene;
      [Input.x[eid], Input.y[eid], Input.z[eid]] = forth([x, 0, z]);
      if (jump) scene.jump();
      const now = scene.step(1, seconds);
      return { ...new Vector3(now.x, now.y, now.z).applyQuaternion(tilt.clone().invert()), grounded: now.grounded };
    },
  };
}

/** Returns a failure message or nothing. */
export function play(
  { meshes, start, seconds, input, pose, check, dt = 1 / 60, settle = 0.5, grace = 0, ...rest },
  tilt = [0, 0, 0, 1],
) {
  const tuning = { ...TUNING, ...rest.tuning };
  const oracle = createOracle(meshes);
  let now = { t: -settle, x: start[0], y: start[1] + (settle ? GAP : 0), z: start[2], grounded: false, speed: 0 };
  const scene = createTilted(meshes, [now.x, now.y, now.z], tuning, new Quaternion(...tilt));
  const trace = settle ? [] : [now];
  let wasDown = false;
  while (now.t < seconds - 1e-6) {
    const tick = typeof dt === 'function' ? dt(now.t) : dt;
    const t = now.t + tick;
    // The microsecond keeps rounding in t from moving an input by a tick.
    const [x, z, wanted = false] = trace.length ? input(now.t + 1e-6, now) : STAND;
    const jump = wanted && !wasDown;
    wasDown = wanted;
    const { position = [0, 0, 0], rotation = [0, 0, 0, 1] } = pose?.(Math.max(t, 0)) ?? {};
    for (const i of meshes.keys())
      if (meshes[i].kinematic) for (const target of [scene, oracle]) target.setPose(i, position, rotation);
    const next = { ...scene.step(x, z, jump, tick), t, jump };
    next.speed = Math.hypot(next.x - now.x, next.z - now.z) / tick;
    const fault = t >= grace - settle && findFault(oracle, tuning.radius, tuning.height, now, next);
    if (fault) return `${fault} (${t.toFixed(2)} s)`;
    now = next;
    if (t > -1e-6) trace.push(now);
  }
  return check(trace);
}
