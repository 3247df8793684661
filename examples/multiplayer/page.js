// Joins a room, runs the frames, and says how the connection is.
import { joinYard } from './client.js';
import { watchControls, watchTrigger } from './controls.js';
import { draw } from './view.js';

const status = document.querySelector('output');
const canvas = document.querySelector('canvas');
const steer = watchControls(canvas, document.querySelector('#jump'));

const game = await joinYard(location.origin).catch((error) => {
  status.value = 'Could not join a room. Reload to try again.';
  throw error;
});
const { world, client } = game;
watchTrigger(document.querySelector('#fire'), game.fire);

// A browser keeps a page that was left, with its socket, in case the user goes back.
addEventListener('pagehide', game.leave);
addEventListener('pageshow', ({ persisted }) => persisted && location.reload());

function describeConnection() {
  if (!game.connected) return 'Disconnected. Reload to join again.';
  if (game.paused) return 'The server is not answering…';
  return client.eid === null ? 'Joining…' : `Room ${game.room.roomId}, ${client.corrections} corrections`;
}

let last;
requestAnimationFrame(function frame(now) {
  if (client.eid !== null) steer(world.characters.Input, client.eid);
  game.update((now - (last ?? now)) / 1000);
  last = now;
  // A screen reader speaks each change.
  if (status.value !== describeConnection()) status.value = describeConnection();
  if (client.eid !== null) draw(canvas, game);
  if (game.connected) requestAnimationFrame(frame);
});
