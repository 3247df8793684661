// A server judges a shot for a client in the middle of a moving crowd.
import { addEntity, createWorld } from 'bitecs';
import { addCharacter, addCollider, raycast, stepCharacters, withCharacters } from 'bitecs-character';
import { createAuthority, createClient } from 'bitecs-character/net';
import { median, timeOf } from '../support/timing.mjs';

const TICKS = 600;
const TICKS_PER_UPDATE = 3;
const TICKS_PER_SHOT = 6;
/** Metres. */
const RANGE = 30;

function createField(count) {
  const world = withCharacters(createWorld(), { maxEntities: count + 1 });
  addCollider(world, addEntity(world), { box: [900, 1, 900], position: [0, -0.5, 0] });
  return world;
}

export function measure({ spawns }) {
  const world = createField(spawns.length);
  const eids = spawns.map((position) => addCharacter(world, addEntity(world), { position }));
  const { Input, Position } = world.characters;
  const player = eids[Math.floor((eids.length + Math.sqrt(eids.length)) / 2)];
  const seat = createAuthority(world).seat(player, { range: RANGE });
  const client = createClient(createField(spawns.length));
  const shoot = () =>
    raycast(world, [Position.x[player], 1, Position.z[player]], [1, 0, 0], RANGE, { characters: -1, ignore: player });
  Input.x.fill(0.2);

  const [ticks, rewinds] = [[], []];
  for (let tick = 0; tick < TICKS; tick++) {
    ticks.push(timeOf(() => stepCharacters(world)));
    if (tick % TICKS_PER_UPDATE === 0) client.receive(seat.encode());
    client.update(1 / 60);
    seat.receive(client.encode());
    if (tick % TICKS_PER_SHOT === 0) rewinds.push(timeOf(() => seat.rewind(shoot)));
  }
  return { tickMs: median(ticks), rewindMs: median(rewinds) };
}
