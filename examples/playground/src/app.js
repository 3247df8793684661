// Wires the parts together, and runs the frame loop.
import { createCamera } from './camera.js';
import { createControls, onClick } from './controls.js';
import { loadLevel, onFileChosen } from './dropped-level.js';
import { createGame } from './game.js';
import { isRoomy, showError, showNotice, showPlayer, showProfile, showRoom } from './hud.js';
import { generateLevel } from './level.js';
import { createPanel } from './panel.js';
import { MAX_CROWD, settings } from './settings.js';
import { createStage, release } from './stage.js';

/** Milliseconds. Figures that change more often cannot be read. */
const PROFILE_INTERVAL = 250;
const PICK_HINT = 'Click or tap a floor to start there.';

const canvas = document.querySelector('canvas');
const stage = createStage(canvas);
const controls = createControls(canvas);
const camera = createCamera();
const generated = generateLevel();
let game;

/** The old game goes only once the new one stands, so a level that is refused changes nothing. */
function start(level, position) {
  const next = createGame(level, settings, position);
  if (game) {
    stage.scene.remove(game.object, game.level.object);
    if (game.level !== level) release(game.level.object);
    game.dispose();
  }
  game = next;
  stage.scene.add(game.object, level.object);
  showNotice('');
}

function setThreads() {
  try {
    // A world's thread count is fixed, so this takes a new world.
    start(game.level, game.player.position.toArray());
  } catch (error) {
    settings.threads = game.threads;
    showError(error.message);
  }
}

async function openFile(file) {
  showNotice(`Loading ${file.name}…`);
  try {
    start(await loadLevel(file));
    showNotice(`Loaded ${file.name}. ${PICK_HINT}`);
  } catch (error) {
    showError(`Could not load ${file.name}: ${error.message}`);
  }
}

/** Only a level from a file has other starts. */
function pickStart(screenPoint) {
  if (!game.level.startNear) return;
  const point = camera.pick(game.world, screenPoint);
  const picked = point && game.level.startNear(point);
  if (picked) game.startAt(picked);
  showNotice(picked ? '' : `There is no room to stand there. ${PICK_HINT}`);
}

let last;
function frame(now) {
  const seconds = (now - (last ?? now)) / 1000;
  last = now;
  const input = controls.read(seconds);
  camera.steer(input);
  game.update(seconds, input, camera.heading());
  camera.follow(game.world, game.player.eid, seconds);
  stage.render(camera.object, game.player.position);
  showPlayer(game.player, game.explain());
  showRoom(game.level.start.room, settings.count);
}

export function run() {
  const count = Number.parseInt(new URLSearchParams(location.search).get('count'), 10);
  if (count >= 0) settings.count = Math.min(count, MAX_CROWD);
  start(generated);
  createPanel(settings, { apply: () => game.apply(), setThreads, reset: () => start(generated) });
  document.querySelector('#profile').open = isRoomy();
  onFileChosen(openFile);
  onClick(canvas, pickStart);
  setInterval(() => showProfile(game.profiler.report(), game.threads), PROFILE_INTERVAL);
  stage.renderer.setAnimationLoop(frame);
}
