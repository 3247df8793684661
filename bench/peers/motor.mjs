// The velocity model every peer adapter shares, so that only collision handling differs.
export function createMotor(tuning, capacity) {
  const column = () => new Float64Array(capacity);
  const inputX = column(),
    inputZ = column(),
    jump = new Uint8Array(capacity);
  const x = column(),
    y = column(),
    z = column(),
    vx = column(),
    vy = column(),
    vz = column();
  const grounded = new Uint8Array(capacity);

  const motor = {
    count: 0,
    x,
    y,
    z,
    vx,
    vy,
    vz,
    grounded,

    add(px, py, pz) {
      const i = motor.count++;
      x[i] = px;
      y[i] = py;
      z[i] = pz;
      return i;
    },

    setInput(i, ix, iz, pressed) {
      inputX[i] = ix;
      inputZ[i] = iz;
      jump[i] = pressed ? 1 : 0;
    },

    // Updates the velocity character i asks for, relative to the ground it stands on.
    accelerate(i, dt) {
      const dx = inputX[i] * tuning.maxSpeed - vx[i],
        dz = inputZ[i] * tuning.maxSpeed - vz[i];
      const gap = Math.sqrt(dx * dx + dz * dz),
        maxChange = tuning.acceleration * dt;
      const share = gap > maxChange ? maxChange / gap : 1;
      vx[i] += dx * share;
      vz[i] += dz * share;
      // Half a frame of gravity at take-off makes each frame's velocity its midpoint velocity.
      if (grounded[i]) vy[i] = jump[i] ? tuning.jumpSpeed + (tuning.gravity * dt) / 2 : 0;
      vy[i] -= tuning.gravity * dt;
      jump[i] = 0;
    },

    // Records where the move ended. A rising character is airborne, and a ceiling ends its rise.
    settle(i, px, py, pz, supported, dt) {
      if (vy[i] > 0 && py - y[i] < 0.5 * vy[i] * dt) vy[i] = 0;
      x[i] = px;
      y[i] = py;
      z[i] = pz;
      grounded[i] = supported && vy[i] <= 0 ? 1 : 0;
    },

    read(i, out) {
      out.x = x[i];
      out.y = y[i];
      out.z = z[i];
      out.grounded = grounded[i] === 1;
    },
  };
  return motor;
}
