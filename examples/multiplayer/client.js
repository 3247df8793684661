// A player's side of a room, for a browser or for Node.
import { disposeCharacters } from 'bitecs-character';
import { createClient } from 'bitecs-character/net';
import { Client } from 'colyseus.js';
import { createLevel } from './level.js';
import { FIRE, RELOAD, traceShot } from './shot.js';

const JOIN_SECONDS = 6;
/** Seconds without an update, after which the game pauses, and after which it ends. A dead socket can look open for minutes. */
const PAUSE_SECONDS = 1.5;
const GIVE_UP_SECONDS = 10;
/** Seconds. In a longer frame the page was not listening, so the rest is not the server's silence. */
const LONGEST_FRAME = 0.5;

function joinInTime(url) {
  const joining = new Client(url).joinOrCreate('yard');
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(new Error(`The server did not answer in ${JOIN_SECONDS} seconds.`));
      joining.then((room) => room.leave(), reject);
    }, 1000 * JOIN_SECONDS);
    joining.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** `options` are those of `createClient`. */
export async function joinYard(url, options) {
  const room = await joinInTime(url);
  const { world, playerProfile, moveLift } = createLevel();
  const client = createClient(world, options);
  let silence = 0;
  let pulled = false;

  /** The button goes with one tick's input. The beam is only for show: the server decides what is hit. */
  function beforeTick() {
    moveLift(client.nextTick);
    const fires = pulled && client.eid !== null && (!game.shot || client.nextTick >= game.shot.tick + RELOAD);
    pulled = false;
    client.buttons = fires ? FIRE : 0;
    if (fires) game.shot = { ...traceShot(world, client.eid), tick: client.nextTick };
  }

  const game = {
    room,
    world,
    client,
    connected: true,
    /** The player's last shot, and its tick. */
    shot: null,

    get paused() {
      return silence > PAUSE_SECONDS;
    },

    isPlayer: (eid) => world.characters.MovementMode.profile[eid] === playerProfile,

    /** Shoots along `Input.yaw` in the next tick. */
    fire() {
      pulled = true;
    },

    /** Call this in each frame, after setting the `Input` of `client.eid`. */
    update(seconds) {
      silence += Math.min(seconds, LONGEST_FRAME);
      if (silence > GIVE_UP_SECONDS) game.leave();
      if (!game.connected || game.paused) return;
      const before = client.nextTick;
      client.update(seconds, beforeTick);
      if (client.nextTick !== before) room.sendBytes('input', client.encode());
    },

    /** Ends the game at once, without waiting for the server's reply. */
    leave() {
      if (!game.connected) return;
      game.connected = false;
      room.connection.close();
      client.dispose();
      disposeCharacters(world);
    },
  };
  room.onMessage('update', (bytes) => {
    if (game.connected) client.receive(bytes);
    silence = 0;
  });
  room.onLeave(game.leave);
  return game;
}
