// One scene that uses every feature. It takes the package as an argument, so that any runtime or bundle can play it,
// and uses nothing but arithmetic, on which all engines agree.
import { addEntity, createWorld } from 'bitecs';
import { createRandom } from './random.js';

const wave = (t) => Math.abs((((t % 4) + 4) % 4) - 2) - 1;

const SETTINGS = [
  {},
  { avoidance: true, fallGravityScale: 1.8, jumpCutScale: 2.5, moveEvents: true, navFloorHeight: true, bounces: false },
  { pushesCharacters: true, maxJumps: 2, jumpHoldTime: 0.2, inheritedHalfLife: 0.3, faceControl: true },
  { walkOffLedges: false, perchThreshold: 0.1, catchAirDegrees: 25, keepSpeed: true, faceVelocity: true },
  { name: 'ghost', piercesCharacters: true, bounces: true },
];

/** `padding` entities come first, which shifts every id. With `reversed`, the characters' ids run the other way. */
export function createEverything(
  api,
  { seed = 1, count = 150, padding = 0, reversed = false, settings = SETTINGS, ...options } = {},
) {
  const world = api.withCharacters(createWorld(), { maxEntities: count + padding + 99, ...options });
  const { Input, Position, Velocity, Rotation, MovementMode } = world.characters;
  const entity = () => addEntity(world);
  for (let i = 0; i < padding; i++) entity();
  const place = createRandom(seed);
  const half = 6 + Math.sqrt(count);
  const collider = (options) => api.addCollider(world, entity(), options);

  collider({
    heightfield: { heights: Array.from({ length: 1681 }, () => place(-0.3, 0)), columns: 41, spacing: half / 10 },
  });
  for (let i = 1; i < 7; i++) collider({ box: [4, 0.4 * i, 1], position: [5, 0, i - 3], material: i });
  collider({ sphere: 2, position: [-6, 0, -6] });
  collider({ box: [3, 0.2, 9], position: [-3, 0.1, 0], conveyor: [0, 0, 2], friction: 0.3 });
  const lift = collider({ cylinder: { radius: 2.5, height: 0.3 }, position: [0, 0, 7], kinematic: true });
  const ram = collider({ capsule: { radius: 0.5, height: 4 }, position: [0, 1, -5], kinematic: true, mass: 40 });
  const trigger = api.addVolume(world, entity(), { sphere: 4 });
  api.addVolume(world, entity(), { box: [7, 5, 7], position: [8, 0, -8], water: true });
  // More overlaps than a row holds, a press that pins, and a mesh with an inside.
  for (let i = 0; i < 20; i++) api.addVolume(world, entity(), { sphere: 1 + i / 10, position: [-8, 0, 5] });
  const press = collider({ box: [5, 0.2, 5], position: [-9, 2, -1], kinematic: true });
  collider({
    mesh: { positions: [0, 0, 0, 8, 0, 0, 0, 0, 8, 0, 8, 0], indices: [0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2] },
    position: [7, -1, 7],
    solid: true,
  });
  collider({ box: [6, 0.1, 6], position: [3, 0.6, -9], oneWay: true });
  collider({
    mesh: { positions: [0, 0, 0, 0, 0, 6, 6, 0, 0, 6, 0, 6], indices: [0, 1, 2, 2, 1, 3], materials: [11, 12] },
    position: [-3, 0.5, -12],
    oneWay: true,
  });
  api.addVolume(world, entity(), { sphere: 1.5, position: [1, 1, 0], parent: lift });
  api.setNavMesh(world, { positions: [-half, 0, 0, -4, 0, 0, -4, 0, half, -half, 0, 0, -4, 0, half, -half, 0, half] });

  const hover = api.defineMode(world, {
    state: { fuel: 0.4 },
    step(tools, { fuel }) {
      fuel[tools.eid] -= tools.seconds;
      tools.drive();
      tools.slide([tools.velocity[0] * tools.seconds, tools.seconds, tools.velocity[2] * tools.seconds]);
      if (fuel[tools.eid] < 0) tools.switchTo(api.Mode.Falling);
    },
  });
  const profiles = settings.map((given) => api.defineProfile(world, given));

  const ids = Array.from({ length: count }, entity);
  const eids = reversed ? ids.reverse() : ids;
  for (const [i, eid] of eids.entries()) {
    api.addCharacter(world, eid, {
      position: [place(-half, half), place(0, 3), place(-half, half)],
      radius: place(0.25, 0.45),
      profile: profiles[i % profiles.length],
    });
  }

  api.addVolume(world, entity(), { sphere: 2, position: [0, 1, 1], parent: eids[0] });
  const door = api.addVolume(world, entity(), { box: [3, 3, 3], position: [-9, 1, 6], navCost: Infinity });
  const goals = [
    api.defineGoal(world, { target: eids[0] }),
    api.defineGoal(world, { target: [-6, 0, 9], stopWithin: 4 }),
  ];

  const modes = [...Object.values(api.Mode), api.Mode.Walking, api.Mode.NavWalking, hover];
  const acts = [
    (eid, v) => api.setMode(world, eid, modes[Math.floor(((v[0] + 1) / 2) * modes.length)]),
    (eid, v) =>
      api.addImpulse(
        world,
        eid,
        v.map((value) => 300 * value),
      ),
    (eid, v) =>
      api.addForce(
        world,
        eid,
        v.map((value) => 3000 * value),
      ),
    (eid, v) => api.launch(world, eid, v, { replaceVertical: true }),
    (eid, v) => api.setGravity(world, eid, v[1] < 0 ? [4 * v[0], -9, 4 * v[2]] : null),
    (eid, v) => api.setHoming(world, eid, v),
    (eid, v) => api.requestVelocity(world, eid, v, { fullSpeed: true, stopWithin: 2 }),
    (eid, v) => api.setGoal(world, eid, v[0] < 0 ? null : goals[+(v[1] < 0)]),
    (eid, v) => api.addRootMotion(world, eid, [0.1 * v[0], 0, 0.1], [0, 0.1 * v[1], 0, 1]),
    (eid, v, tick) =>
      tick % 7 === 0 &&
      api.addMotionSource(world, eid, {
        velocity: v,
        seconds: 0.4,
        additive: v[0] < 0,
        yawRateDegrees: 90,
        characters: [undefined, 'block', 'push', 'pass'][Math.floor(2 * v[2] + 2)],
      }),
    (eid, v) =>
      v[0] < 0
        ? api.clearMotionSources(world, eid)
        : v[1] > 0.6 && api.addMotionSource(world, eid, { moveTo: v, seconds: 2, curve: [0, 1, v[0]] }),
    (eid, v) => {
      MovementMode.timeScale[eid] = v[0] < -0.7 ? 0 : v[0] < 0 ? -2 * v[0] : 1;
      MovementMode.gravityScale[eid] = 1 + v[1] / 2;
      MovementMode.frictionScale[eid] = 1 + v[2];
    },
    (eid) => Input.drop.fill(1, eid, eid + 1),
    (eid, v) => api.addLookInput(world, eid, ...v),
    (eid, v) => api.addMovementInput(world, eid, v, 1, { relative: true }),
    (eid, v) => api.teleport(world, eid, [half * v[0], 2, half * v[2]]),
    (eid, v) => api.launch(world, eid, [0, api.findCharacters(world, v, half / 2, { ignore: eid }).length / 20, 0]),
    (eid, v) => api.resizeCapsule(world, eid, 0.35 + 0.1 * v[0], 1.8),
    (eid, v) => Input.crouch.fill(+(v[0] > 0.5), eid, eid + 1),
    (eid, v) => {
      Input.jump[eid] = 1;
      Input.jumpHeld[eid] = +(v[0] > 0);
    },
    ...[0, 1, 1, 1].map((effort) => (eid, v) => {
      [Input.x[eid], Input.y[eid], Input.z[eid]] = v.map((value) => effort * value);
    }),
  ];

  return {
    world,
    eids,

    /** What the game does before a tick. It depends on the tick's number alone. */
    act(tick) {
      const random = createRandom(seed + 7919 * (tick + 1));
      api.moveCollider(world, lift, [wave(tick / 90), 1 + wave(tick / 50), 7], [0, wave(tick / 70), 0, 1]);
      api.moveCollider(world, ram, [5 * wave(tick / 40), 1, -5]);
      api.moveCollider(world, press, [-9, 1.6 + wave(tick / 25), -1]);
      api.moveCollider(world, trigger, [3 * wave(tick / 30), 0, 0]);
      api.moveCollider(world, door, [-9, 1, 6 + 4 * wave(tick / 45)]);
      // A projectile that sticks to the lift.
      if (tick % 100 === 10 && count > 1) {
        api.teleport(world, eids[1], [wave(tick / 90), 1.2 + wave(tick / 50), 7]);
        api.setMode(world, eids[1], api.Mode.Projectile);
      }
      for (const eid of eids) {
        if (random() < 0.15)
          acts[Math.floor(random(0, acts.length))](eid, [random(-1, 1), random(-1, 1), random(-1, 1)], tick);
      }
    },

    /** A hash of every character's bits, in the order in which they were placed. */
    digest() {
      const columns = [
        ...Object.values(Position),
        ...Object.values(Velocity),
        ...Object.values(Rotation),
        MovementMode.mode,
      ];
      const words = new Int32Array(
        Float64Array.from(eids.flatMap((eid) => columns.map((column) => column[eid]))).buffer,
      );
      return (
        words.reduce((hash, word) => Math.imul(((hash << 13) | (hash >>> 19)) ^ word, 0x9e3779b1), 1) >>> 0
      ).toString(16);
    },
  };
}

/** Plays ticks `from` up to `to`, and returns the digest at the end. */
export function playEverything(api, scene, from, to, afterTick = () => {}) {
  for (let tick = from; tick < to; tick++) {
    scene.act(tick);
    api.stepCharacters(scene.world);
    afterTick(tick);
  }
  return scene.digest();
}
