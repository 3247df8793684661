// Mode changes follow on from one another, and a character that is left in one place does not flicker between modes.
import { EventType } from 'bitecs-character';
import { length } from './capsules.js';

/** More changes than this, within these seconds and these metres, are a flicker. */
const MAX_CHANGES = 8;
const SECONDS = 1;
const NEARBY = 0.1;

export function judgeModes(report) {
  /** By entity: the mode that its events have left it in, and its run of changes in one place. */
  const notes = [];
  let time = 0;

  function noteChange({ body, point, vector, value }) {
    const note = notes[body.eid];
    if (note.mode !== vector[0] && !body.reborn) report('unreported mode', body, `${note.mode} before ${vector[0]}`);
    note.mode = value;
    const moved = length(point[0] - note.place[0], point[1] - note.place[1], point[2] - note.place[2]);
    // A slowed character is still jostled at the world's pace.
    const elapsed = (time - note.since) * Math.max(body.now.timeScale, 1);
    if (body.disturbed || moved > NEARBY || elapsed > SECONDS)
      Object.assign(note, { changes: 0, since: time, place: [...point] });
    if (++note.changes === MAX_CHANGES + 1) report('flickers', body, `between modes ${vector[0]} and ${value}`);
  }

  return ({ bodies, events, seconds }) => {
    time += seconds;
    for (const { eid, reborn, now } of bodies)
      if (reborn) notes[eid] = { mode: now.mode, changes: 0, since: time, place: [0, 0, 0] };
    for (const event of events) if (event.type === EventType.ModeChanged) noteChange(event);
    for (const body of bodies) {
      const note = notes[body.eid];
      if (note.mode !== body.now.mode) report('unreported mode', body, `${note.mode} before ${body.now.mode}`);
      note.mode = body.now.mode;
    }
  };
}
