// Draws the yard from above, round the player. Higher things are lighter and larger.
import { query } from 'bitecs';
import { BOXES, LIFT, liftHeight, RANGE } from './level.js';

/** Metres from the centre to the canvas's edge. Its corners are within range, so nobody appears from nowhere. */
const HALF_VIEW = 0.55 * RANGE;
const COLOURS = { own: '#ffa500', player: '#00bfff', crowd: '#999', beam: '#fff' };
/** Ticks for which a shot is drawn. */
const BEAM_TICKS = 8;

function drawBox(pen, { box: [width, height, depth], position: [x, y, z] }, hue, raised = 0) {
  pen.fillStyle = `hsl(${hue} 25% ${18 + 12 * (y + height / 2 + raised)}%)`;
  pen.fillRect(x - width / 2, z - depth / 2, width, depth);
}

function drawBeam(pen, { origin: [x, , z], direction, length }) {
  pen.strokeStyle = COLOURS.beam;
  pen.lineWidth = 0.1;
  pen.beginPath();
  pen.moveTo(x, z);
  pen.lineTo(x + length * direction[0], z + length * direction[2]);
  pen.stroke();
}

export function draw(canvas, { world, client, isPlayer, shot }) {
  const { RenderPosition, Capsule } = world.characters;
  const pen = canvas.getContext('2d');
  const scale = canvas.width / (2 * HALF_VIEW);
  pen.resetTransform();
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.setTransform(scale, 0, 0, scale, canvas.width / 2, canvas.height / 2);
  pen.translate(-RenderPosition.x[client.eid], -RenderPosition.z[client.eid]);

  for (const box of BOXES) drawBox(pen, box, 220);
  drawBox(pen, LIFT, 140, liftHeight(client.nextTick));
  if (shot && client.nextTick < shot.tick + BEAM_TICKS) drawBeam(pen, shot);
  for (const eid of query(world, [RenderPosition, Capsule])) {
    const radius = Capsule.radius[eid] * Math.max(1 + RenderPosition.y[eid] / 6, 1);
    pen.fillStyle = eid === client.eid ? COLOURS.own : isPlayer(eid) ? COLOURS.player : COLOURS.crowd;
    pen.beginPath();
    pen.arc(RenderPosition.x[eid], RenderPosition.z[eid], radius, 0, 2 * Math.PI);
    pen.fill();
  }
}
