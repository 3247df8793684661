// Turns the keyboard, mouse, gamepad and touch screen into commands.
import { Vector2 } from 'three';
import { type Command, centreOf, type Game, type Vector } from './rules/state';

/** Key codes, mouse buttons, a standard gamepad's buttons, and the ids of the buttons on the screen. */
const BINDINGS = {
  left: ['KeyA', 'ArrowLeft'],
  right: ['KeyD', 'ArrowRight'],
  up: ['KeyW', 'ArrowUp'],
  down: ['KeyS', 'ArrowDown'],
  jump: ['Space', 'Pad0', 'jump'],
  dash: ['ShiftLeft', 'ShiftRight', 'Pad1', 'Pad4', 'dash'],
  shoot: ['KeyJ', 'Mouse0', 'Pad2', 'Pad7', 'shoot'],
  blast: ['KeyK', 'Mouse2', 'Pad3', 'Pad6', 'blast'],
  restart: ['Enter', 'Pad9', 'restart'],
};
type Action = keyof typeof BINDINGS;

const DEAD_ZONE = 0.2;
/** Metres from the hero at which the right stick aims, at full tilt. */
const STICK_REACH = 14;

const held = new Set<string>();
/** Presses since the last tick. A tap can begin and end between two ticks. */
const pressed = new Set<string>();
const [touchStick, leftStick, rightStick, mouse] = Array.from({ length: 4 }, () => new Vector2());

function setButton(code: string, isDown: boolean): void {
  if (isDown && !held.has(code)) pressed.add(code);
  if (isDown) held.add(code);
  else held.delete(code);
}

const wasPressed = (action: Action) => BINDINGS[action].some((code) => pressed.has(code));
const isActive = (action: Action) => wasPressed(action) || BINDINGS[action].some((code) => held.has(code));

function listenToKeysAndMouse(): void {
  addEventListener('keydown', ({ code }) => setButton(code, true));
  addEventListener('keyup', ({ code }) => setButton(code, false));
  addEventListener('blur', () => held.clear());
  addEventListener('mousedown', ({ button, target }) =>
    setButton(`Mouse${button}`, target instanceof HTMLCanvasElement),
  );
  addEventListener('mouseup', ({ button }) => setButton(`Mouse${button}`, false));
  addEventListener('mousemove', ({ x, y }) => mouse.set((2 * x) / innerWidth - 1, 1 - (2 * y) / innerHeight));
  addEventListener('contextmenu', (event) => event.preventDefault());
}

function listenToTouch(): void {
  for (const control of document.querySelectorAll<HTMLElement>('button, #stick')) {
    control.addEventListener('pointerdown', (event) => {
      control.setPointerCapture(event.pointerId);
      setButton(control.id, true);
    });
    control.addEventListener('lostpointercapture', () => setButton(control.id, false));
  }
  const stick = document.getElementById('stick') as HTMLElement;
  function lean({ offsetX, offsetY }: PointerEvent): void {
    touchStick.set(offsetX, offsetY).divideScalar(stick.clientWidth / 2);
    touchStick.subScalar(1).clampLength(0, Number(held.has('stick')));
    stick.style.setProperty('--lean', `${60 * touchStick.x}% ${60 * touchStick.y}%`);
  }
  for (const type of ['pointerdown', 'pointermove', 'lostpointercapture'] as const) stick.addEventListener(type, lean);
}

function pollGamepad(): void {
  const pad = navigator.getGamepads?.().find((found) => found?.mapping === 'standard');
  for (let i = 0; i < 16; i++) setButton(`Pad${i}`, pad?.buttons[i]?.pressed ?? false);
  [leftStick, rightStick].forEach((stick, i) => {
    stick.fromArray(pad?.axes ?? [0, 0, 0, 0], 2 * i);
    if (stick.length() < DEAD_ZONE) stick.set(0, 0);
  });
}

/** `pick` gives the point to aim at for a point of the screen. */
export function createControls({ world, hero }: Game, pick: (screenPoint: Vector2) => Vector | null) {
  listenToKeysAndMouse();
  listenToTouch();
  let wereTouched = false;

  function aim(): Vector | null {
    if (['Mouse0', 'Mouse2'].some((code) => held.has(code) || pressed.has(code))) return pick(mouse);
    const [x, y, z] = centreOf(world, hero.eid);
    return rightStick.length() > 0 ? [x + STICK_REACH * rightStick.x, y, z + STICK_REACH * rightStick.y] : null;
  }

  function read(): Command {
    const command = {
      x: Number(isActive('right')) - Number(isActive('left')) + leftStick.x + touchStick.x,
      z: Number(isActive('down')) - Number(isActive('up')) + leftStick.y + touchStick.y,
      aim: aim(),
      jump: wasPressed('jump'),
      dash: wasPressed('dash'),
      shoot: isActive('shoot') || rightStick.length() > 0,
      blast: isActive('blast'),
    };
    pressed.clear();
    return command;
  }

  return {
    read,
    poll() {
      pollGamepad();
      wereTouched ||= pressed.size > 0 || leftStick.length() > 0;
    },
    wereTouched: () => wereTouched,
    wantsRestart: () => wasPressed('restart'),
  };
}
