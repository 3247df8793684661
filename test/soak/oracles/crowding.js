// Characters that block each other never move into one another, and come apart if the game has put them so.
import { Mode } from 'bitecs-character';
import { blockEachOther, gapBetween, travelOf, wasInLevel } from './capsules.js';

/** Metres. Contact is soft, and a packed crowd may compress by this much. */
const MAX_DEPTH = 0.05;
/**
 * A character learns a tick late that a neighbour's move has failed, so it can dent that neighbour. A dent is deeper by at
 * most the tick's moves and this share of their two radii. Dents are faults only if there are many.
 */
export const DENT = 'dent';
const DENT_RADII = 0.25;
/** Seconds in which those that overlap have to come apart, even in a jam. */
const MAX_SECONDS = 8;
/** The members of a pile leave through one another. It takes five overlaps, of which a tick may have ended one. */
const PILE = 4;
/** Metres: a step that looks for a way out, which is longer than a skin, and how much deeper that step may lead. */
const STEP = 0.03;
const NO_DEEPER = 0.002;
const STEPS = Array.from({ length: 32 }, (_, i) => [Math.cos, Math.sin].map((of) => STEP * of((i * Math.PI) / 16)));
/** Seconds of overlap after which a pair is worth the search for a way out. */
const SUSPECT_SECONDS = 1;

const isImmovable = ({ now }) => now.mode === Mode.None || now.timeScale === 0;
const canGiveWay = (body) => !isImmovable(body) && !body.now.crushed && !body.now.stuck;

/** Whether every step takes a body deeper into its partner, the level or a third who is immovable. Others can be pushed. */
function isShutIn(body, partner, { bodies, room }) {
  const { now } = body;
  const isPost = (other) => other !== body && other !== partner && isImmovable(other) && blockEachOther(body, other);
  const posts = bodies.filter((other) => isPost(other) && gapBetween(now, other.now) < STEP);
  if (posts.length === 0) return false;
  const depthsAfter = ([x, z]) => [
    room.solids.penetration(now.x + x, now.y, now.z + z, now.radius, now.height),
    ...[partner, ...posts].map((other) => -gapBetween(now, other.now, x, 0, z)),
  ];
  const before = depthsAfter([0, 0]);
  return STEPS.every((step) => depthsAfter(step).some((depth, i) => depth > Math.max(before[i], 0) + NO_DEEPER));
}

/** The rate of the faster clock of those in a pair who could leave the other, up to the world's. */
function paceOfParting({ a, b }, note, view) {
  const paceOf = (body, partner) =>
    canGiveWay(body) && !(note.seconds > SUSPECT_SECONDS && isShutIn(body, partner, view)) ? body.now.timeScale : 0;
  return Math.min(Math.max(paceOf(a, b), paceOf(b, a)), 1);
}

/** A thin press goes on through its victim with whoever stands on it. */
const cannotHelp = (room, a, b) =>
  wasInLevel(room, a) || ((a.was.crushed || a.now.crushed) && b.now.y > a.now.y + MAX_DEPTH);

/** Calls `visit` for each pair that is too deep in one another. `sorted` is kept in order of x. */
function forDeepPairs(sorted, visit) {
  let widest = 0;
  for (let i = 0; i < sorted.length; i++) {
    const body = sorted[i];
    let at = i;
    for (; at > 0 && sorted[at - 1].now.x > body.now.x; at--) sorted[at] = sorted[at - 1];
    sorted[at] = body;
    widest = Math.max(widest, body.now.radius);
  }
  for (let i = 0; i < sorted.length; i++) {
    const a = sorted[i].now;
    const reach = a.radius + widest - MAX_DEPTH;
    for (let j = i + 1; j < sorted.length && sorted[j].now.x - a.x < reach; j++) {
      if (Math.abs(sorted[j].now.z - a.z) > reach) continue;
      const depth = -gapBetween(a, sorted[j].now);
      if (depth > MAX_DEPTH) visit(sorted[i], sorted[j], depth);
    }
  }
}

export function judgeCrowding(report) {
  let sorted;
  /** For each pair that overlaps: whether it is a dent, and the seconds for which the two could have parted. */
  let known = new Map();

  function notePiles(pairs) {
    const counts = new Map();
    for (const body of pairs.flatMap(({ a, b }) => [a, b])) {
      counts.set(body, (counts.get(body) ?? 0) + 1);
      if (counts.get(body) === PILE) body.piled = true;
    }
  }

  function begin({ a, b, depth }, room) {
    const excused =
      (a.piled && b.piled) || cannotHelp(room, a, b) || cannotHelp(room, b, a) || gapBetween(a.was, b.was) < -MAX_DEPTH;
    if (!excused) report(DENT, a, `by ${depth.toFixed(3)} m`, b);
    return { isDent: !excused, seconds: 0, depth: 0 };
  }

  function judgePair(pair, before, view) {
    const { a, b, depth } = pair;
    if (a.placed || b.placed) return { isDent: false, seconds: 0 };
    const note = before ?? begin(pair, view.room);
    note.seconds += paceOfParting(pair, note, view) * view.seconds;
    const tooDeep =
      note.isDent &&
      depth > note.depth &&
      depth > MAX_DEPTH + DENT_RADII * (a.now.radius + b.now.radius) + travelOf(a) + travelOf(b);
    note.depth = Math.max(note.depth, depth);
    if (!tooDeep && note.seconds <= MAX_SECONDS) return note;
    report(tooDeep ? 'moved into another' : 'stays in another', a, `by ${depth.toFixed(3)} m`, b);
    return { isDent: false, seconds: -Infinity };
  }

  return (view) => {
    const { bodies } = view;
    sorted ??= [...bodies];
    const pairs = [];
    forDeepPairs(sorted, (a, b, depth) => blockEachOther(a, b) && pairs.push({ a, b, depth }));
    if (pairs.length >= PILE) notePiles(pairs);
    if (pairs.length === 0 && known.size === 0) return;
    const before = known;
    known = new Map();
    for (const pair of pairs) {
      const key = Math.min(pair.a.eid, pair.b.eid) * 2 ** 15 + Math.max(pair.a.eid, pair.b.eid);
      known.set(key, judgePair(pair, before.get(key), view));
    }
  };
}
