// Moves a map's labels aside, so that none covers another.
import { range } from 'd3-array';

export type Pixel = [x: number, y: number];

export const LABEL_RADIUS = 9;
/** Pixels between the middles of two labels, which is also the step from one ring of candidates to the next. */
const PITCH = 2 * LABEL_RADIUS + 2;
/** Pixels from a label's middle to any anchor, which leave the anchor's dot in sight. */
const ANCHOR_GAP = LABEL_RADIUS + 5;

/** Each label takes the nearest place that covers no other label and no anchor, within a square of `size` pixels. */
export function placeLabels(anchors: Pixel[], size: number): Pixel[] {
  const labels: Pixel[] = [];
  const isClear = ([x, y]: Pixel, others: Pixel[], gap: number): boolean =>
    others.every(([otherX, otherY]) => Math.hypot(x - otherX, y - otherY) >= gap);
  const isFree = (pixel: Pixel): boolean =>
    pixel.every((value) => value >= LABEL_RADIUS && value <= size - LABEL_RADIUS) &&
    isClear(pixel, labels, PITCH) &&
    isClear(pixel, anchors, ANCHOR_GAP);
  for (const anchor of anchors) labels.push(candidatesAround(anchor, size).find(isFree) ?? anchor);
  return labels;
}

/** Rings of growing radius, with a candidate at every half pitch. */
function candidatesAround([x, y]: Pixel, size: number): Pixel[] {
  return range(PITCH, size, PITCH).flatMap((radius) =>
    range(0, 2 * Math.PI, PITCH / radius / 2).map(
      (angle): Pixel => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)],
    ),
  );
}
