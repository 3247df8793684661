import { GUI } from 'three/addons/libs/lil-gui.module.min.js';
import { isRoomy } from './hud.js';
import { MAX_CROWD } from './settings.js';

/** The panel rounds what is typed to the step, so steps are as fine as anyone would type. */
const FINE = 0.01;

export function createPanel(settings, { apply, setThreads, reset }) {
  const gui = new GUI({ title: 'Settings', container: document.querySelector('#settings') }).open(isRoomy());

  const crowd = gui.addFolder('Crowd');
  crowd.add(settings, 'count', 0, MAX_CROWD, 1).name('Characters').onFinishChange(apply);
  const cores = Math.max(navigator.hardwareConcurrency, 2);
  crowd.add(settings, 'threads', 1, cores, 1).name('Threads').onFinishChange(setThreads).listen();
  crowd.add(settings.crowd, 'characterCollision').name('Collision').onChange(apply);
  crowd.add(settings.crowd, 'avoidance').name('Avoidance').onChange(apply);
  crowd.add(settings.crowd, 'maxSpeed', 0, 8, FINE).name('Speed').onChange(apply);

  const player = gui.addFolder('Player').onChange(apply);
  player.add(settings.player, 'maxSpeed', 1, 20, FINE);
  player.add(settings.player, 'acceleration', 1, 100, FINE);
  player.add(settings.player, 'jumpSpeed', 0, 20, FINE);
  player.add(settings.player, 'gravity', 1, 40, FINE);
  player.add(settings.player, 'airControl', 0, 1, FINE);
  player.add(settings.player, 'maxJumps', 0, 5, 1);
  player.add(settings.player, 'stepHeight', 0, 1.2, FINE);
  player.add(settings.player, 'maxSlopeDegrees', 5, 80, FINE);

  const level = gui.addFolder('Level');
  const actions = { open: () => document.querySelector('#file').click(), reset };
  level.add(settings, 'debug').name('Debug lines').onChange(apply);
  level.add(actions, 'open').name('Open a .glb');
  level.add(actions, 'reset').name('Back to the square');
}
