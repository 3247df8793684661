// Reads the keyboard, and draws the yard from above. Higher things are lighter and larger.
import { query } from 'bitecs';
import { joinYard } from './client.js';
import { BOXES, HALF_WIDTH, LIFT, liftHeight } from './level.js';

const status = document.querySelector('output');
const canvas = document.querySelector('canvas');
const pen = canvas.getContext('2d');
const scale = canvas.width / (2 * HALF_WIDTH);
pen.setTransform(scale, 0, 0, scale, canvas.width / 2, canvas.height / 2);

const keys = new Set();
addEventListener('keydown', ({ code }) => keys.add(code));
addEventListener('keyup', ({ code }) => keys.delete(code));
addEventListener('blur', () => keys.clear());
const held = (...codes) => Number(codes.some((code) => keys.has(code)));

const game = await joinYard(location.origin).catch((error) => {
  status.value = 'Could not join a room. Reload to try again.';
  throw error;
});
const { world, client } = game;
const { Input, Position, RenderPosition, Capsule } = world.characters;

function steer(eid) {
  Input.x[eid] = held('KeyD', 'ArrowRight') - held('KeyA', 'ArrowLeft');
  Input.z[eid] = held('KeyS', 'ArrowDown') - held('KeyW', 'ArrowUp');
  if (held('Space') && !Input.jumpHeld[eid]) Input.jump[eid] = 1;
  Input.jumpHeld[eid] = held('Space');
}

function drawBox({ box: [width, height, depth], position: [x, y, z] }, hue, raised = 0) {
  pen.fillStyle = `hsl(${hue} 25% ${18 + 12 * (y + height / 2 + raised)}%)`;
  pen.fillRect(x - width / 2, z - depth / 2, width, depth);
}

function draw() {
  for (const box of BOXES) drawBox(box, 220);
  drawBox(LIFT, 140, liftHeight(client.nextTick));
  for (const eid of query(world, [Position, Capsule])) {
    const radius = Capsule.radius[eid] * Math.max(1 + RenderPosition.y[eid] / 6, 1);
    pen.fillStyle = eid === client.eid ? 'orange' : 'white';
    pen.beginPath();
    pen.arc(RenderPosition.x[eid], RenderPosition.z[eid], radius, 0, 2 * Math.PI);
    pen.fill();
  }
}

let last;
requestAnimationFrame(function frame(now) {
  if (!game.connected) {
    status.value = 'Disconnected. Reload to join again.';
    return;
  }
  if (client.eid !== null) {
    steer(client.eid);
    status.value = `Room ${game.room.roomId}, ${client.corrections} corrections`;
  }
  game.update((now - (last ?? now)) / 1000);
  last = now;
  draw();
  requestAnimationFrame(frame);
});
