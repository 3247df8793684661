// A player's side of a room, for a browser or for Node.
import { disposeCharacters } from 'bitecs-character';
import { createClient } from 'bitecs-character/net';
import { Client } from 'colyseus.js';
import { createLevel } from './level.js';

/** `options` are those of `createClient`. */
export async function joinYard(url, options) {
  const room = await new Client(url).joinOrCreate('yard');
  const { world, moveLift } = createLevel();
  const client = createClient(world, options);
  room.onMessage('update', (bytes) => client.receive(bytes));

  const game = {
    room,
    world,
    client,
    connected: true,

    /** Call it each frame, after setting the `Input` of `client.eid`. */
    update(seconds) {
      if (!game.connected) return;
      const before = client.nextTick;
      client.update(seconds, () => moveLift(client.nextTick));
      if (client.nextTick !== before) room.sendBytes('input', client.encode());
    },
  };
  room.onLeave(() => {
    game.connected = false;
    client.dispose();
    disposeCharacters(world);
  });
  return game;
}
