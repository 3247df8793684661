// Plays one scene of the behaviour course. A scene has:
//
//   meshes, tuning   the level, and what differs from the usual character
//   start            where the feet are
//   settle           seconds of standing before t = 0, after a 3 cm drop (0.5); with 0 it begins exactly at start
//   grace            seconds for which it may overlap the level (0)
//   seconds, dt      how long it runs, and the tick: a number or a function of t (1/60)
//   input(t, now)    [x, z, jump]; jump is pressed for the one tick in which it turns true
//   check(trace)     a failure message or nothing; a sample is { t, x, y, z, grounded, speed, jump }
//
// Every tick of every scene must also be finite, at most 1 cm deep in the level, and not through it.
import { createOracle, findFault } from '../support/oracle.js';
import { createScene } from '../support/scene.js';
import { GAP, STAND, TUNING } from './cases/checks.js';

/** Returns a failure message or nothing. */
export function play({ meshes, start, seconds, input, check, dt = 1 / 60, settle = 0.5, grace = 0, tuning }) {
  const { radius, height, ...profile } = { ...TUNING, ...tuning };
  const oracle = createOracle(meshes);
  let now = { t: -settle, x: start[0], y: start[1] + (settle ? GAP : 0), z: start[2], grounded: false, speed: 0 };
  const scene = createScene({ meshes, position: [now.x, now.y, now.z], radius, height, profile });
  const trace = settle ? [] : [now];
  let wasDown = false;
  while (now.t < seconds - 1e-6) {
    const tick = typeof dt === 'function' ? dt(now.t) : dt;
    // The microsecond keeps rounding in t from moving an input by a tick.
    const [x, z, wanted = false] = trace.length ? input(now.t + 1e-6, now) : STAND;
    const jump = wanted && !wasDown;
    wasDown = wanted;
    scene.hold(x, z);
    if (jump) scene.jump();
    const next = { ...scene.step(1, tick), t: now.t + tick, jump };
    next.speed = Math.hypot(next.x - now.x, next.z - now.z) / tick;
    const fault = next.t >= grace - settle && findFault(oracle, radius, height, now, next);
    if (fault) return `${fault} (${next.t.toFixed(2)} s)`;
    now = next;
    if (now.t > -1e-6) trace.push(now);
  }
  return check(trace);
}
