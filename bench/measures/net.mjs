// Real clients, each of which steers one of a wandering crowd over a link without loss.
import { addEntity, createWorld, query } from 'bitecs';
import { addCollider, defineProfile, getProfile, withCharacters } from 'bitecs-character';
import { createAuthority, createClient } from 'bitecs-character/net';
import { startCrowd, TICK } from '../support/crowd.mjs';
import { median, timeOf } from '../support/timing.mjs';

const TICKS_PER_UPDATE = 3;
const WARM_UPDATES = 40;
const UPDATES = 60;

const sum = (values) => values.reduce((total, value) => total + value, 0);

function createPlayer(server, mesh, seat, maxEntities) {
  const world = withCharacters(createWorld(), { maxEntities });
  addCollider(world, addEntity(world), { mesh });
  defineProfile(world, getProfile(server, server.characters.MovementMode.profile[seat.eid]));
  return { world, seat, client: createClient(world), packets: [], update: null, bytes: 0 };
}

/** Runs the frames between two updates, walking in a wide circle. */
function play({ world, client, packets, update }, heading) {
  if (update) client.receive(update);
  const { Input } = world.characters;
  if (client.eid !== null) [Input.x[client.eid], Input.z[client.eid]] = [Math.cos(heading), Math.sin(heading)];
  for (let tick = 0; tick < TICKS_PER_UPDATE; tick++) {
    client.update(TICK);
    packets[tick] = client.encode();
  }
}

function serve(player) {
  for (const packet of player.packets) player.seat.receive(packet);
  player.update = player.seat.encode();
  player.bytes += player.update.length;
}

export async function measure({ clients, range, ...job }) {
  const crowd = await startCrowd(job);
  const { world, eids } = crowd.controller;
  const authority = createAuthority(world);
  const players = eids
    .slice(0, clients)
    .map((eid) => createPlayer(world, job.mesh, authority.seat(eid, { range }), eids.length + 1));

  function round(number) {
    const stepsMs = sum(Array.from({ length: TICKS_PER_UPDATE }, () => crowd.tick().stepMs));
    const seatsMs = timeOf(() => players.forEach(serve));
    const playMs = timeOf(() => players.forEach((player, i) => void play(player, i + number / 20)));
    return { stepsMs, seatsMs, frameMs: playMs / players.length / TICKS_PER_UPDATE };
  }

  for (let number = 0; number < WARM_UPDATES; number++) round(number);
  for (const player of players) player.bytes = 0;
  const rounds = Array.from({ length: UPDATES }, (_, number) => round(WARM_UPDATES + number));
  const medianOf = (field) => median(rounds.map((result) => result[field]));
  return {
    stepsMs: medianOf('stepsMs'),
    seatsMs: medianOf('seatsMs'),
    frameMs: medianOf('frameMs'),
    maxBytesPerSecond: Math.max(...players.map(({ bytes }) => bytes)) / (UPDATES * TICKS_PER_UPDATE * TICK),
    shown: sum(players.map((player) => query(player.world, [player.world.characters.Position]).length)) / clients,
  };
}
