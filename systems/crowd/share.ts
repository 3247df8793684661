// Divides the room between two characters. Each works out its own side from the snapshot, and the two sides add up.

import type { Profile } from '../../components/profile';
import { Vec3 } from '../../math/vec3';
import { Fence } from '../context/fences';
import type { Mover } from '../context/mover';
import { INTENT, RADIUS, SNAPSHOT_STRIDE, TRAITS, Trait, VELOCITY } from '../context/snapshot';
import type { Pair } from './pair';

/** How far, in the smaller radius, a character may press into the gap that two keep. Pressure spreads through this. */
const GIVE = 0.05;
/** The share of an overlap that is undone in a tick. All of it at once would overshoot between several neighbours. */
const RELAXATION = 0.5;
/** A share of the two radii. Those that overlap by more have to be able to pass, or a pile could never open. */
const DEEP = 0.25;
/** In skins. A smaller overlap is left alone, as it is with the level. */
const TOLERATED = 0.1;
/** Metres a second. It gives an idle pair half each. */
const MIN_CLAIM = 1e-3;
/** A character that makes less than this share of the speed that it wants is stalled. */
const STALLED = 0.5;

/** Of two avoiders that are locked head to head, the one heading more this way goes first. Any direction would do. */
const RIGHT_OF_WAY = new Vec3().from([0.8, 0.3, 0.5]);

const fence = new Fence();
const normal = new Vec3();
const away = new Vec3();

/** Gives the mover the fence between it and a neighbour. */
export function addFence(m: Mover, rows: Float64Array, other: number, theirProfile: Profile, pair: Pair): void {
  const { profile, fences } = m;
  const { normal: n } = pair;
  const { seconds } = m.tick;
  const a = m.id * SNAPSHOT_STRIDE;
  const b = other * SNAPSHOT_STRIDE;
  const gap = pair.distance - (rows[a + RADIUS] + rows[b + RADIUS]) - Math.max(profile.skin, theirProfile.skin);
  const give = GIVE * Math.min(rows[a + RADIUS], rows[b + RADIUS]);
  const free = Math.max(gap, 0);

  // Whoever is heading for the other gets the room, so that a follower can keep close behind a leader.
  const myApproach = -(n.x * rows[a + VELOCITY] + n.y * rows[a + VELOCITY + 1] + n.z * rows[a + VELOCITY + 2]);
  const myWish = -(n.x * rows[a + INTENT] + n.y * rows[a + INTENT + 1] + n.z * rows[a + INTENT + 2]);
  const theirApproach = n.x * rows[b + VELOCITY] + n.y * rows[b + VELOCITY + 1] + n.z * rows[b + VELOCITY + 2];
  const theirWish = n.x * rows[b + INTENT] + n.y * rows[b + INTENT + 1] + n.z * rows[b + INTENT + 2];
  const myClaim = Math.max(myApproach, myWish, 0) + MIN_CLAIM;
  const theirClaim = Math.max(theirApproach, theirWish, 0) + MIN_CLAIM;
  const myRoom = (free * myClaim) / (myClaim + theirClaim);
  const theirRoom = (free * theirClaim) / (myClaim + theirClaim);

  const airborne = ((rows[a + TRAITS] | rows[b + TRAITS]) & Trait.Airborne) !== 0;
  const fixed = (rows[b + TRAITS] & Trait.Fixed) !== 0;
  const yields = fixed ? 1 : theirProfile.mass / (profile.mass + theirProfile.mass);
  // A pusher takes what the other gives way by, and the other sees that coming.
  const myPush = profile.pushesCharacters && !fixed ? Math.max(myWish * seconds - myRoom, 0) * (1 - yields) : 0;
  const theirPush = theirProfile.pushesCharacters ? Math.max(theirWish * seconds - theirRoom, 0) * yields : 0;
  const precedence = gap < give && gap > -2 * give ? findPrecedence(rows, a, b, n) : 0;
  const slack = Math.max(give + Math.min(gap, 0), 0) / 2;
  // A rider has been carried already, into the place that one who jumps beside it is about to leave.
  const parting = airborne ? Math.max(-myApproach - theirApproach, 0) * seconds : 0;
  const overlap = gap + parting < -TOLERATED * profile.skin ? -gap - parting : 0;

  fence.normal.copy(n);
  m.frame.toLocal(fence.normal);
  fence.room = myRoom + Math.max(myPush - theirPush - overlap, 0) + (precedence > 0 ? slack : 0);
  fence.shovedRoom = gap < -DEEP * (rows[a + RADIUS] + rows[b + RADIUS]) ? Infinity : myRoom + slack;
  fence.neighbour = other;
  fence.receding = -theirApproach;
  fence.gap = gap;
  fence.retreat =
    Math.max(theirPush - myPush, 0) + overlap * RELAXATION * (precedence === 0 ? yields : precedence < 0 ? 1 : 0);
  fences.add(fence, m.position);
}

/**
 * 1 if the first may squeeze the second back, -1 for the other way round, and otherwise 0.
 * Of two who are stalled on their way to the same place, the one in front may. Without that they would jam in doorways.
 */
function findPrecedence(rows: Float64Array, a: number, b: number, n: Vec3): number {
  if (!isStalled(rows, a) || !isStalled(rows, b)) return 0;
  normal.read(rows, a + INTENT);
  away.read(rows, b + INTENT);
  normal.normalize();
  away.normalize();
  const crossing = (rows[a + TRAITS] & rows[b + TRAITS] & Trait.Avoids) !== 0 && normal.opposes(away);
  if (crossing) away.negate();
  normal.add(away);
  const way = crossing ? RIGHT_OF_WAY : n;
  const lead = normal.x * way.x + normal.y * way.y + normal.z * way.z;
  return lead > 0 ? 1 : lead < 0 ? -1 : 0;
}

function isStalled(rows: Float64Array, at: number): boolean {
  const x = rows[at + INTENT];
  const y = rows[at + INTENT + 1];
  const z = rows[at + INTENT + 2];
  return (
    x * rows[at + VELOCITY] + y * rows[at + VELOCITY + 1] + z * rows[at + VELOCITY + 2] <
      STALLED * (x * x + y * y + z * z) &&
    (x !== 0 || y !== 0 || z !== 0)
  );
}
