// What the cases are written with. A check returns a failure message or nothing, so checks chain with `??`.
import { TUNING } from '../../support/crowd.js';
import { cos, sin } from '../../support/shapes.js';

export { TUNING };
export const RADIUS = TUNING.radius;
export const APEX = TUNING.jumpSpeed ** 2 / (2 * TUNING.gravity);
/** How deep a capsule may sink into a surface, and how far it may keep from one that it touches. */
export const SINK = 0.01;
export const GAP = 0.03;

// Inputs.

export const STAND = [0, 0];
/** Full input, `degrees` from +x towards +z. */
export const heading = (degrees) => [cos(degrees), sin(degrees)];
/** Full input anticlockwise round the y axis (seen from above), turned outwards by `degrees`. */
export const orbit = ({ x, z }, degrees) => heading((Math.atan2(z, x) * 180) / Math.PI - 90 + degrees);
/** Distance covered at time t by something that reaches unit speed evenly over the first second. */
export const eased = (t) => (t < 1 ? (t * t) / 2 : t - 0.5);
export const rates = (...hertz) => Object.fromEntries(hertz.map((hz) => [`${hz} Hz`, { dt: 1 / hz }]));

// Measures. Those of no samples are NaN, which fails every check.

export const during = (trace, from, to = Infinity) => trace.filter(({ t }) => t >= from && t <= to);
export const at = (trace, time) => trace.findLast(({ t }) => t <= time + 1e-6);
export const highest = (samples) => (samples.length ? Math.max(...samples.map(({ y }) => y)) : NaN);
export const apart = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);
/** How far the feet of a capsule that touches a slope are above the surface straight below them. */
export const standoff = (degrees, gap = 0) => (RADIUS + gap) / cos(degrees) - RADIUS;

/** The first jump: its height, and the time and sample at which it is back down to where it began (Infinity if never). */
export function flight(trace) {
  const first = trace.findIndex(({ jump }) => jump);
  const takeOff = trace[first - 1],
    after = trace.slice(first);
  const top = highest(after);
  const landing = after.slice(after.findIndex(({ y }) => y === top)).find(({ y }) => y < takeOff.y + GAP) ?? {
    t: Infinity,
    x: NaN,
  };
  return { takeOff, landing, height: top - takeOff.y, seconds: landing.t - takeOff.t };
}

// Checks.

const show = (value) => +value.toFixed(3);

export function within(label, value, low, high = Infinity) {
  if (value >= low && value <= high) return;
  const wanted =
    high === Infinity
      ? `at least ${show(low)}`
      : low === -Infinity
        ? `at most ${show(high)}`
        : `${show(low)} to ${show(high)}`;
  return `${label} is ${show(value)}, expected ${wanted}`;
}

export const near = (label, value, target, tolerance) => within(label, value, target - tolerance, target + tolerance);

/** `measure` is within bounds in every sample; reports the worst one. */
export function always(label, samples, measure, low, high = Infinity) {
  if (!samples.length) return `never got to where ${label} is measured`;
  const excess = (sample) => Math.max(low - measure(sample), measure(sample) - high);
  const worst = samples.reduce((a, b) => (excess(b) > excess(a) ? b : a));
  return within(`${label} at ${show(worst.t)} s`, measure(worst), low, high);
}

export function grounded(samples) {
  if (!samples.length) return 'never got to where ground contact is measured';
  const airborne = samples.filter((sample) => !sample.grounded);
  if (airborne.length)
    return `airborne for ${airborne.length} of ${samples.length} frames, first at ${show(airborne[0].t)} s`;
}

export const keepsSpeed = (samples, low, high = TUNING.maxSpeed * 1.02) =>
  always('speed', samples, (s) => s.speed, low, high);

/** No creep and no jitter: within 5 mm of the first sample throughout. */
export const still = (samples) =>
  always('movement at rest', samples, (s) => Math.hypot(apart(s, samples[0]), s.y - samples[0].y), 0, 0.005);

/** On the ground throughout, bobbing by no more than 1 cm. */
export const level = (samples) =>
  always('change of height', samples, (s) => s.y - samples[0].y, -0.01, 0.01) ?? grounded(samples);

export const standsAt = (sample, y) => within('height of the feet', sample.y, y - SINK, y + GAP) ?? grounded([sample]);

/** `distance`, from the capsule's axis to a wall, is that of a capsule touching it. */
export const touches = (distance) => within('distance from the wall', distance, RADIUS - SINK, RADIUS + GAP);
