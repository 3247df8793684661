// The keyboard, a stick that is wherever a finger lands, and buttons to jump and to fire.

/** CSS pixels from the stick's centre to full tilt. */
const STICK_RADIUS = 48;

function watchKeys() {
  const keys = new Set();
  addEventListener('keydown', ({ code }) => keys.add(code));
  addEventListener('keyup', ({ code }) => keys.delete(code));
  addEventListener('blur', () => keys.clear());
  return (...codes) => Number(codes.some((code) => keys.has(code)));
}

/** Follows one pointer at a time. The result has how far that has been dragged, and whether it is down. */
function watchDrag(element) {
  const drag = { down: false, x: 0, y: 0 };
  let start;
  element.addEventListener('pointerdown', (event) => {
    if (drag.down) return;
    start = event;
    drag.down = true;
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener('pointermove', ({ pointerId, clientX, clientY }) => {
    if (drag.down && pointerId === start.pointerId)
      Object.assign(drag, { x: clientX - start.clientX, y: clientY - start.clientY });
  });
  element.addEventListener('lostpointercapture', ({ pointerId }) => {
    if (pointerId === start.pointerId) Object.assign(drag, { down: false, x: 0, y: 0 });
  });
  return drag;
}

/** Returns a function that writes the controls into a character's `Input`. */
export function watchControls(stickArea, jumpButton) {
  const held = watchKeys();
  const stick = watchDrag(stickArea);
  const button = watchDrag(jumpButton);
  // A tap can begin and end between two frames.
  let pressed = false;
  jumpButton.addEventListener('pointerdown', () => {
    pressed = true;
  });
  addEventListener('keydown', ({ code, repeat }) => {
    pressed ||= code === 'Space' && !repeat;
  });

  return (Input, eid) => {
    Input.x[eid] = held('KeyD', 'ArrowRight') - held('KeyA', 'ArrowLeft') + stick.x / STICK_RADIUS;
    Input.z[eid] = held('KeyS', 'ArrowDown') - held('KeyW', 'ArrowUp') + stick.y / STICK_RADIUS;
    Input.jumpHeld[eid] = held('Space') || Number(button.down);
    // The player aims the way it last walked.
    if (Input.x[eid] || Input.z[eid]) Input.yaw[eid] = Math.atan2(Input.x[eid], Input.z[eid]);
    if (pressed) Input.jump[eid] = 1;
    pressed = false;
  };
}

export function watchTrigger(fireButton, fire) {
  fireButton.addEventListener('pointerdown', fire);
  addEventListener('keydown', ({ code }) => code === 'KeyF' && fire());
}
