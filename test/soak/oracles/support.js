// A character on foot either stands on something or falls.
import { Mode } from 'bitecs-character';
import { askedStep, canMeet, gapBetween } from './capsules.js';

/** Metres from the foot within which its support has to be: three skins. */
const TOUCHING = 0.03;
/** A support that is a character moves at the same time, so its rider learns a tick late that it has gone. */
const MAX_TICKS_ON_AIR = 3;
/** A fall that has changed its height by less than these metres in these seconds is none. */
const HOVER_HEIGHT = 0.02;
const HOVER_SECONDS = 1;

const isFree = ({ stuck, crushed, timeScale }) => !stuck && !crushed && timeScale > 0;

function hasSupport({ room, bodies, seconds }, body) {
  const { x, y, z, radius } = body.now;
  const foot = { x, y: y - 1.5 * TOUCHING, z, radius: radius + TOUCHING, height: 2 * (radius + TOUCHING) };
  const touches = (part) => part.penetration(x, foot.y, z, foot.radius, foot.height) > 0;
  const isUnder = (other) => {
    const gap = Math.min(gapBetween(foot, other.now), gapBetween(foot, other.was));
    return other !== body && canMeet(body, other) && gap < TOUCHING / 2 + askedStep(other, seconds);
  };
  return touches(room.solids) || touches(room.ledges) || bodies.some(isUnder);
}

export function judgeSupport(report, isSampled) {
  const notes = [];

  function judgeWalker(view, body, note) {
    if (note.ticksOnAir === 0 && !isSampled()) return;
    note.ticksOnAir = hasSupport(view, body) ? 0 : note.ticksOnAir + 1;
    if (note.ticksOnAir === MAX_TICKS_ON_AIR + 1) report('stands on air', body);
  }

  function judgeFaller({ seconds }, body, note) {
    note.hovered += seconds * body.now.timeScale;
    if (note.hovered <= HOVER_SECONDS) return;
    report('hovers', body);
    note.hovered = -Infinity;
  }

  return (view) => {
    for (const body of view.bodies) {
      const { now } = body;
      notes[body.eid] ??= { ticksOnAir: 0, hovered: 0, y: now.y };
      const note = notes[body.eid];
      const walks = now.mode === Mode.Walking && isFree(now);
      if (walks && !now.grounded) report('walks ungrounded', body);
      if (walks) judgeWalker(view, body, note);
      else note.ticksOnAir = 0;
      if (now.mode === Mode.Falling && isFree(now) && !body.disturbed && Math.abs(now.y - note.y) < HOVER_HEIGHT) {
        judgeFaller(view, body, note);
      } else {
        note.hovered = 0;
        note.y = now.y;
      }
    }
  };
}
