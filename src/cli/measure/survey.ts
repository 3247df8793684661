// Lets a crowd roam, untimed, to see where characters get stuck or fall out.
import { vec3 } from 'gl-matrix';
import { type Point, partAt } from '../levels/level';
import { repeat } from '../progress';
import { inArena, TICKS_PER_SECOND } from './arena';
import { type Behaviour, Crowd, roomIn } from './crowd';
import type { Site } from './spots';

interface Incident {
  kind: 'stuck' | 'fell out';
  position: Point;
}

/** Incidents of one kind that happened close together, at the position of the first. */
export interface Trouble extends Incident {
  count: number;
  part: string;
}

export interface Survey {
  characters: number;
  seconds: number;
  stuck: number;
  fellOut: number;
  /** Where characters got stuck, then where they fell out, each with the most frequent first. */
  places: Trouble[];
}

const MAX_CHARACTERS = 1000;
/** A denser crowd jams even in an empty room, which would say nothing about the level. */
const SPOTS_EACH = 3;
const SECONDS = 20;
/** A character is stuck when it stays within this many metres for this long, in which it tries six headings. */
const STUCK_RANGE = 2;
const STUCK_TICKS = 9 * TICKS_PER_SECOND;
/** Metres. Incidents this close to an earlier one count as the same place. */
const PLACE_RADIUS = 2;

/** The crowd always wanders, since a horde would visit only one part of the level. */
export function surveyLevel(site: Site, behaviour: Behaviour): Survey {
  const characters = Math.min(MAX_CHARACTERS, Math.ceil(roomIn(site, behaviour) / SPOTS_EACH));
  const incidents = inArena(site.level, characters, (world) =>
    watch(new Crowd(world, site, characters, { ...behaviour, chase: false })),
  );
  const [stuck, fellOut] = ['stuck', 'fell out'].map((kind) => incidents.filter((incident) => incident.kind === kind));
  const places = [stuck, fellOut].flatMap((some) => gather(some, site));
  return { characters, seconds: SECONDS, stuck: stuck.length, fellOut: fellOut.length, places };
}

function watch(crowd: Crowd): Incident[] {
  const { FloorState, Contacts } = crowd.world.characters;
  const incidents: Incident[] = [];
  const start = (id: number) => ({ lastGrounded: crowd.positionOf(id), anchor: crowd.positionOf(id), since: 0 });
  const tracks = Object.fromEntries(crowd.ids.map((id) => [id, start(id)]));
  crowd.onFall = (id) => incidents.push({ kind: 'fell out', position: tracks[id].lastGrounded });

  repeat('Looking for trouble', SECONDS * TICKS_PER_SECOND, (tick) => {
    crowd.step();
    for (const id of crowd.ids) {
      const track = tracks[id];
      const position = crowd.positionOf(id);
      if (FloorState.grounded[id]) track.lastGrounded = position;
      if (vec3.distance(position, track.anchor) > STUCK_RANGE) Object.assign(track, { anchor: position, since: tick });
      if (!Contacts.stuck[id] && tick - track.since < STUCK_TICKS) continue;
      incidents.push({ kind: 'stuck', position });
      crowd.respawn(id);
      tracks[id] = { ...start(id), since: tick };
    }
  });
  return incidents;
}

function gather(incidents: Incident[], { level }: Site): Trouble[] {
  const places: Trouble[] = [];
  for (const incident of incidents) {
    const place = places.find(({ position }) => vec3.distance(position, incident.position) <= PLACE_RADIUS);
    if (place) place.count++;
    else places.push({ ...incident, count: 1, part: partAt(level, incident.position) });
  }
  return places.sort((a, b) => b.count - a.count);
}
