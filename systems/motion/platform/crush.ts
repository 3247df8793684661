// A character that a moving collider leaves no room is pinned:
// the collider goes on, and the character keeps to its side.
import { Filter } from '../../../collision/filter';
import { MOVING, STATIC } from '../../../collision/query-layout';
import { Hit } from '../../../collision/shapes';
import { isOnFoot } from '../../../components/movement-mode';
import { Vec3 } from '../../../math/vec3';
import type { Mover } from '../../context/mover';
import { escapeToSide, reportCrush } from '../depenetrate';
import { rememberWall } from '../report';
import { shove } from '../shove';
import { colliderVelocity } from './collider-motion';

/** The sine of a tilt that is only rounding. */
const LEVEL = 1e-4;

const crusherOnly = new Filter(MOVING);
const allButCrusher = new Filter(STATIC | MOVING);
const overlap = new Hit();
const side = new Vec3();
const closing = new Vec3();

function loadSide({ components: { CrushSide }, id, frame }: Mover): void {
  side.load(CrushSide, id);
  frame.toLocal(side);
}

/** Frees a pinned mover that has room again, and otherwise reports the crush. True if the mover stays pinned. */
export function checkPin(m: Mover, wasPinned: boolean): boolean {
  const { Crush } = m.components;
  const { capsule } = m;
  crusherOnly.only = Crush.collider[m.id];
  loadSide(m);
  // What is within two slops counts as touching, not overlapping.
  const overlaps =
    m.probe.findDeepest(crusherOnly, capsule, m.position, overlap) &&
    overlap.distance < capsule.radius - 2 * capsule.slop;
  const heldDown = overlaps && isHeldDown(m);
  if (!overlaps || (!heldDown && escapeToSide(m, side, wasPinned))) {
    Crush.collider[m.id] = 0;
    return false;
  }
  overlap.normal.copy(side);
  if (!heldDown || overlap.distance < m.radius) reportCrush(m, overlap);
  return true;
}

/**
 * Whether `overlap` is with a sloping ceiling that comes down on a walker.
 * Such a ceiling grips, as a floor of that slope does.
 */
function isHeldDown(m: Mover): boolean {
  const { normal } = overlap;
  const slopes = Math.abs(normal.x) + Math.abs(normal.z) > LEVEL && -normal.y >= m.profile.minWalkableNormalY;
  if (!slopes || overlap.onEdge || m.components.FloorState.grounded[m.id] === 0) return false;
  colliderVelocity(m, overlap.entity, overlap.point, closing);
  return closing.x * closing.x + closing.z * closing.z <= closing.y * closing.y;
}

/** A pinned mover's sub-step. The mover can crawl out along the crusher, but neither falls nor passes through. */
export function crawl(m: Mover): void {
  const { Crush, MovementMode, ProposedMove } = m.components;
  const { id, move, velocity } = m;
  loadSide(m);
  if (isOnFoot(MovementMode.mode[id])) move.y = velocity.y = 0;
  if (m.components.FloorState.grounded[id] !== 0) makeUpright(side);
  rememberWall(m, side);
  if (move.opposes(side)) move.flatten(side);
  if (velocity.opposes(side)) velocity.flatten(side);
  allButCrusher.only = -Crush.collider[id];
  shove(m, allButCrusher, move);
  move.clear();
  move.store(ProposedMove, id);
}

/** Turns a sloping ceiling into a wall. The floor would undo a slide down the ceiling, and leave the head inside. */
function makeUpright(normal: Vec3): void {
  if (normal.y >= 0 || Math.abs(normal.x) + Math.abs(normal.z) <= LEVEL) return;
  normal.y = 0;
  normal.normalize();
}
