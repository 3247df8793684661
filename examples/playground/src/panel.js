import { GUI } from 'three/addons/libs/lil-gui.module.min.js';
import { MAX_CROWD } from './settings.js';

/** Pixels. On a narrower screen the panel starts closed. */
const WIDE = 700;

export function createPanel(settings, { apply, setThreads, reset }) {
  const gui = new GUI({ title: 'Settings' }).open(innerWidth > WIDE);
  // The panel keeps the keys while it has the focus, so a click on a switch would stop the player.
  gui.domElement.addEventListener('click', ({ detail }) => {
    if (detail > 0 && document.activeElement.matches('button, [type=checkbox]')) document.activeElement.blur();
  });

  const crowd = gui.addFolder('Crowd');
  crowd.add(settings, 'count', 0, MAX_CROWD, 100).name('Characters').onFinishChange(apply);
  const cores = Math.max(navigator.hardwareConcurrency, 2);
  crowd.add(settings, 'threads', 1, cores, 1).name('Threads').onFinishChange(setThreads).listen();
  crowd.add(settings.crowd, 'characterCollision').name('Collision').onChange(apply);
  crowd.add(settings.crowd, 'avoidance').name('Avoidance').onChange(apply);
  crowd.add(settings.crowd, 'maxSpeed', 0, 8, 0.1).name('Speed').onChange(apply);

  const player = gui.addFolder('Player').onChange(apply);
  player.add(settings.player, 'maxSpeed', 1, 20, 0.1);
  player.add(settings.player, 'acceleration', 1, 100, 1);
  player.add(settings.player, 'jumpSpeed', 0, 20, 0.1);
  player.add(settings.player, 'gravity', 1, 40, 0.1);
  player.add(settings.player, 'airControl', 0, 1, 0.05);
  player.add(settings.player, 'maxJumps', 0, 5, 1);
  player.add(settings.player, 'stepHeight', 0, 1.2, 0.05);
  player.add(settings.player, 'maxSlopeDegrees', 5, 80, 1);

  const level = gui.addFolder('Level');
  const actions = { open: () => document.querySelector('#file').click(), reset };
  level.add(settings, 'debug').name('Debug lines').onChange(apply);
  level.add(actions, 'open').name('Open a .glb');
  level.add(actions, 'reset').name('Back to the square');
}
