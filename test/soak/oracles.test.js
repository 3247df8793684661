// Each oracle is shown a scene that is sound, and the same scene with one fault.

import { createWorld } from 'bitecs';
import { EventType, getProfile, Mode, withCharacters } from 'bitecs-character';
import { expect, test } from 'vitest';
import { createOracle } from '../support/oracle.js';
import { cos, floor, sin } from '../support/shapes.js';
import { DENT, judgeCrowding } from './oracles/crowding.js';
import { judgeFalseHits } from './oracles/false-hits.js';
import { judgeLevel } from './oracles/level.js';
import { judgeMissedHits } from './oracles/missed-hits.js';
import { judgeModes } from './oracles/modes.js';
import { judgeSupport } from './oracles/support.js';
import { judgeVolumes } from './oracles/volumes.js';
import { createBody, createEvent, createState } from './view.js';

const settings = getProfile(withCharacters(createWorld(), { maxEntities: 9 }));
const VOLUME = 7;
const FLOOR = 8;
const room = {
  bounds: { min: [-20, 0, -20], max: [20, 9, 20] },
  solids: createOracle([floor()]),
  ledges: createOracle([]),
  volumes: [{ eid: VOLUME, halfSize: [1, 1, 1], radius: 0, centre: [-5, 1, 0] }],
};

/**
 * The kinds of fault in some ticks of 0.1 s, in which entity 1 stands at the origin and entity 2 at x = 3.
 * `change(tick)` returns entity 1's events, and how its state differs from that.
 */
function faultsOf(createJudge, ticks, change) {
  const kinds = new Set();
  const judge = createJudge(
    (kind) => kinds.add(kind),
    () => true,
  );
  const stateAt = (x, given) => createState({ x, y: 0.01, z: 0, speed: 0, timeScale: 1, ...given });
  const bodies = [1, 2].map((eid) => createBody({ eid, settings, isShot: false }));
  for (let tick = 0; tick <= ticks; tick++) {
    const { events = [], reborn = tick === 0, ...state } = tick === 0 ? {} : change(tick);
    for (const [i, body] of bodies.entries()) {
      const now = i === 0 ? stateAt(0, state) : stateAt(3);
      Object.assign(body, { was: body.now, now, placed: tick === 0, reborn });
    }
    const filled = events.map((event) => ({ ...createEvent(), body: bodies[0], ...event }));
    judge({ seconds: 0.1, room, bodies, bodyOf: [undefined, ...bodies], events: filled });
  }
  return [...kinds];
}

const hit = (other, point, vector = [-1, 0, 0]) => ({ type: EventType.Hit, other, point, vector });
const begin = { type: EventType.OverlapBegin, other: VOLUME };
const end = { ...begin, type: EventType.OverlapEnd };
/** Enters the volume, is started afresh with some events, and enters again. */
const reenter = (events) => (tick) => (tick === 2 ? { reborn: true, events } : { x: -5, events: [begin] });
const changeOf = (from, to) => ({ type: EventType.ModeChanged, vector: [from, 0, 0], value: to });
const falling = { mode: Mode.Falling, grounded: false };
const hop = (tick) =>
  tick % 2
    ? { ...falling, events: [changeOf(Mode.Walking, Mode.Falling)] }
    : { events: [changeOf(Mode.Falling, Mode.Walking)] };
const creep = (until) => (tick) => ({ x: tick === 1 ? 2.3 : Math.min(2.3 + 0.01 * tick, until) });

// Two capsules touch when they are 0.7 m apart, which entity 1 is at x = 2.3.
test.each([
  ['not finite', judgeLevel, 1, { x: 1 }, { x: NaN }],
  ['out of the room', judgeLevel, 1, { x: 19 }, { x: 21 }],
  ['in the level', judgeLevel, 1, { y: -0.005 }, { y: -0.02 }],
  [DENT, judgeCrowding, 20, creep(2.34), creep(2.36)],
  ['moved into another', judgeCrowding, 40, creep(2.5), creep(2.6)],
  ['stays in another', judgeCrowding, 99, (tick) => ({ x: tick < 70 ? 2.4 : 2 }), { x: 2.4 }],
  ['false hit', judgeFalseHits, 1, { x: 2.3, events: [hit(2, [2.65, 1, 0])] }, { events: [hit(2, [0.35, 1, 0])] }],
  ['false hit', judgeFalseHits, 1, { events: [hit(FLOOR, [0, 0, 0])] }, { events: [hit(FLOOR, [0.35, 1, 0])] }],
  ['false hit', judgeFalseHits, 1, { events: [hit(FLOOR, [0, 0, 0])] }, { events: [hit(FLOOR, [9, 0, 0])] }],
  ['missed hit', judgeMissedHits, 1, { x: 6, z: 2 }, { x: 6 }],
  ['missed hit', judgeMissedHits, 1, { x: 6, events: [hit(2, [2.65, 1, 0])] }, { x: 6 }],
  ['stands on air', judgeSupport, 5, { x: 3, y: 1.82 }, { y: 0.1 }],
  ['walks ungrounded', judgeSupport, 1, {}, { grounded: false }],
  ['hovers', judgeSupport, 15, (tick) => ({ ...falling, y: 5 - tick / 10 }), { ...falling, y: 5 }],
  [
    'unpaired overlap',
    judgeVolumes,
    2,
    (tick) => ({ x: -5, events: tick === 1 ? [begin] : [] }),
    { x: -5, events: [begin] },
  ],
  ['unpaired overlap', judgeVolumes, 3, reenter([begin, end]), reenter([begin])],
  ['wrong overlap', judgeVolumes, 1, { x: -3.6 }, { x: -3.7 }],
  ['unreported mode', judgeModes, 1, hop, falling],
  ['flickers', judgeModes, 10, (tick) => (tick <= 4 ? hop(tick) : {}), hop],
])('an oracle can find the fault "%s" (case %#)', (kind, createJudge, ticks, sound, faulty) => {
  const run = (change) => faultsOf(createJudge, ticks, typeof change === 'function' ? change : () => change);
  expect(run(sound).filter((found) => found === kind || found !== DENT)).toEqual([]);
  expect(run(faulty)).toContain(kind);
});

test.each([
  [[0, 120, 240], []],
  [[0, 60, 300], ['stays in another']],
])('one who is inside immovable characters at %j degrees is at fault only with a way out', (angles, expected) => {
  const kinds = new Set();
  const judge = judgeCrowding((kind) => kinds.add(kind));
  const posts = angles.map((degrees) => ({ x: 0.6 * cos(degrees), z: 0.6 * sin(degrees), mode: Mode.None }));
  const bodies = [{ x: 0, z: 0 }, ...posts].map((given, i) => {
    const now = createState({ y: 0.01, timeScale: 1, ...given });
    return { ...createBody({ eid: i + 1, settings }), was: now, now };
  });
  for (let tick = 0; tick < 99; tick++) judge({ seconds: 0.1, room, bodies });
  expect([...kinds]).toEqual(expected);
});
