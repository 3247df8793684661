// Merges keyboard, mouse, gamepad and touch into one reading for each frame.
import { Vector2 } from 'three';

/** Radians for each pixel dragged, and each second at a stick's full tilt. */
const DRAG_RATE = 0.005;
const STICK_RATE = 2.5;
const WHEEL_RATE = 0.001;
const DEAD_ZONE = 0.15;
/** Pixels that a pointer may travel while pressed, and still click. */
const CLICK_SLOP = 6;

export function createControls(canvas) {
  const devices = [keyboard(), gamepad(), pointer(canvas), touch()];
  return {
    read(seconds) {
      const sum = { right: 0, ahead: 0, turn: 0, tilt: 0, zoom: 0, jump: 0, jumpHeld: 0, crouch: 0, run: 0 };
      for (const read of devices) for (const [name, value] of Object.entries(read(seconds))) sum[name] += value;
      for (const button of ['jump', 'jumpHeld', 'crouch', 'run']) sum[button] = Math.min(sum[button], 1);
      return sum;
    },
  };
}

function keyboard() {
  const down = new Set();
  const held = (...codes) => Number(codes.some((code) => down.has(code)));
  // Remembered, because a tap can begin and end between two frames.
  let pressed = false;
  // Captured, because the settings panel keeps key events from bubbling.
  addEventListener(
    'keydown',
    (event) => {
      if (isForWidget(event)) return;
      down.add(event.code);
      pressed ||= event.code === 'Space' && !event.repeat;
    },
    { capture: true },
  );
  // A widget that was clicked, and not reached with Tab, gives the focus back. Otherwise Space would press it again.
  addEventListener('focusin', ({ target }) => target.matches(':focus-visible') || target.blur());
  addEventListener('keyup', ({ code }) => down.delete(code), { capture: true });
  addEventListener('blur', () => down.clear());
  return () => {
    const jump = pressed;
    pressed = false;
    return {
      right: held('KeyD', 'ArrowRight') - held('KeyA', 'ArrowLeft'),
      ahead: held('KeyW', 'ArrowUp') - held('KeyS', 'ArrowDown'),
      jump,
      jumpHeld: held('Space'),
      crouch: held('KeyC'),
      run: held('ShiftLeft', 'ShiftRight'),
    };
  };
}

/** A number field takes every key, and any other widget that has the focus takes Space. */
function isForWidget({ target, code }) {
  return target !== document.body && (code === 'Space' || target.type === 'number');
}

function gamepad() {
  let wasHeld = false;
  return (seconds) => {
    const pad = navigator.getGamepads?.().find((found) => found?.mapping === 'standard');
    if (!pad) return {};
    const [right, back, turn, tilt] = pad.axes.map((axis) => (Math.abs(axis) > DEAD_ZONE ? axis : 0));
    const [jumpHeld, crouch, run] = pad.buttons.map(({ pressed }) => pressed);
    const jump = jumpHeld && !wasHeld;
    wasHeld = jumpHeld;
    const rate = STICK_RATE * seconds;
    return { right, ahead: -back, turn: turn * rate, tilt: tilt * rate, jump, jumpHeld, crouch, run };
  };
}

function pointer(canvas) {
  const still = () => ({ turn: 0, tilt: 0, zoom: 0 });
  let moved = still();
  onDrag(canvas, (event, previous) => {
    moved.turn += (event.clientX - previous.clientX) * DRAG_RATE;
    moved.tilt += (event.clientY - previous.clientY) * DRAG_RATE;
  });
  canvas.addEventListener(
    'wheel',
    ({ deltaY }) => {
      moved.zoom += deltaY * WHEEL_RATE;
    },
    { passive: true },
  );
  return () => {
    const reading = moved;
    moved = still();
    return reading;
  };
}

function touch() {
  const [stick, button] = document.querySelectorAll('#stick, #jump');
  const lean = new Vector2();
  let jumpHeld = false;
  let pressed = false;
  function setLean(x, y) {
    lean.set(x, y).clampLength(0, 1);
    stick.style.setProperty('--x', lean.x);
    stick.style.setProperty('--y', lean.y);
  }
  onDrag(stick, ({ offsetX, offsetY }) =>
    setLean((2 * offsetX) / stick.clientWidth - 1, (2 * offsetY) / stick.clientHeight - 1),
  );
  stick.addEventListener('lostpointercapture', () => setLean(0, 0));
  button.addEventListener('pointerdown', ({ pointerId }) => {
    button.setPointerCapture(pointerId);
    pressed = jumpHeld = true;
  });
  button.addEventListener('lostpointercapture', () => {
    jumpHeld = false;
  });
  return () => {
    const jump = pressed;
    pressed = false;
    return { right: lean.x, ahead: -lean.y, jump, jumpHeld };
  };
}

/** Reports a press that was no drag, as a point from -1 to 1 across the element, with Y up. */
export function onClick(element, click) {
  let travelled = 0;
  element.addEventListener('pointerdown', () => {
    travelled = 0;
  });
  onDrag(element, (event, previous) => {
    travelled += Math.hypot(event.clientX - previous.clientX, event.clientY - previous.clientY);
  });
  element.addEventListener('click', ({ offsetX, offsetY }) => {
    if (travelled > CLICK_SLOP) return;
    click(new Vector2((2 * offsetX) / element.clientWidth - 1, 1 - (2 * offsetY) / element.clientHeight));
  });
}

/** Follows one pointer at a time, from its press on, even outside the element. */
function onDrag(element, move) {
  let last;
  element.addEventListener('pointerdown', (event) => {
    element.setPointerCapture(event.pointerId);
    last = event;
    move(event, last);
  });
  element.addEventListener('pointermove', (event) => {
    if (event.pointerId !== last?.pointerId || !element.hasPointerCapture(event.pointerId)) return;
    move(event, last);
    last = event;
  });
}
