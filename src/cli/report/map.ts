// The level from above, on the file's own axes.
import * as Plot from '@observablehq/plot';
import { extent, quantile } from 'd3-array';
import type { Point } from '../levels/level';
import { toFile, type Units } from '../levels/load';
import type { CostMap, TimedSquare } from '../measure/cost-map';
import { type Canvas, style } from './charts';
import { LABEL_RADIUS, type Pixel, placeLabels } from './labels';
import type { Segment } from './outline';
import { coordinates, whole } from './wording';

export interface Marker {
  kind: keyof typeof MARKER_COLOURS;
  /** In the file's coordinates. */
  position: Point;
  /** The marker's row in a table. A marker without a label is only a dot. */
  label?: string;
  title: string;
}

export interface Plan {
  costs: CostMap;
  outline: Segment[];
  markers: Marker[];
  units: Units;
}

/** The heat colours are the same in both of the page's schemes, so whatever is drawn over them is too. */
const INK = '#1c2430';
const MARKER_COLOURS = { stuck: '#7c3aed', 'fell out': '#2563c9', expensive: INK };
const OUTLINE = { stroke: INK, strokeWidth: 0.7, strokeOpacity: 0.65, clip: true, pointerEvents: 'none' };
/** Pixels. */
const MARGINS = { marginTop: 24, marginRight: 16, marginBottom: 36, marginLeft: 44 };
/** Pixels. A level far from the origin, or in centimetres, needs a wider margin for its axis. */
const TICK_WIDTH = 10;
const DIGIT_WIDTH = 7.5;
/** The costliest squares beyond this share all get the darkest colour, so that one outlier cannot wash out the rest. */
const COLOUR_QUANTILE = 0.99;
/** The colours span at least this ratio, so that noise on an even level does not look like a finding. */
const MIN_COLOUR_RATIO = 2;

function colourScale(squares: TimedSquare[]): Plot.ScaleOptions {
  const [min = 0, max = 0] = [0, COLOUR_QUANTILE].map((share) => quantile(squares, share, (s) => s.microseconds));
  return { type: 'linear', scheme: 'ylorrd', domain: [min, Math.max(max, MIN_COLOUR_RATIO * min)], clamp: true };
}

/** Plot's own legend for a continuous scale needs a canvas element. */
export function legendChart(canvas: Canvas, { squares }: CostMap): Element {
  const color = colourScale(squares);
  const [min, max] = color.domain as number[];
  const swatches = 40;
  const step = (max - min) / swatches;
  const starts = Array.from({ length: swatches }, (_, i) => min + i * step);
  return Plot.plot({
    ...canvas,
    ...MARGINS,
    style,
    color,
    height: 64,
    marginTop: 12,
    marginBottom: 40,
    x: { label: 'µs for one step of one character', labelAnchor: 'center', labelArrow: false, ticks: 5 },
    marks: [
      Plot.rect(starts, {
        x1: (start) => start,
        x2: (start) => start + step,
        fill: (start) => start,
        shapeRendering: 'crispEdges',
      }),
    ],
  });
}

/** Drops the height from a point in the file's coordinates. */
const flatten = ([x, y, z]: Point, { up }: Units): number[] => [x, up === 'z' ? y : z];
const flattenWorld = (point: Point, units: Units): number[] => flatten(toFile(units)(point), units);

/** Both axes get the same span, which keeps squares square whatever the level's shape. */
function domainsOf({ costs: { side, squares }, markers, units }: Plan): number[][] {
  const points = [
    ...squares.map(({ x, z }) => flattenWorld([x + side / 2, 0, z + side / 2], units)),
    ...markers.map(({ position }) => flatten(position, units)),
  ];
  const ranges = [0, 1].map((axis) => extent(points, (point) => point[axis]) as [number, number]);
  const reach = Math.max(...ranges.map(([min, max]) => max - min)) / 2 + (2 * side) / units.scale;
  return ranges.map(([min, max]) => [-reach, reach].map((offset) => (min + max) / 2 + offset));
}

export function mapChart(canvas: Canvas, plan: Plan): Element {
  const { costs, outline, units } = plan;
  const domains = domainsOf(plan);
  const marginLeft = Math.max(
    MARGINS.marginLeft,
    TICK_WIDTH + DIGIT_WIDTH * Math.max(...domains[1].map((end) => whole(end).length)),
  );
  const size = canvas.width - marginLeft - MARGINS.marginRight;
  const unit = units.scale === 1 ? ' (m)' : '';
  const lines = outline.map((segment) => segment.map((point) => flattenWorld(point, units)));
  return Plot.plot({
    ...canvas,
    ...MARGINS,
    marginLeft,
    style,
    height: size + MARGINS.marginTop + MARGINS.marginBottom,
    x: { label: `x${unit}`, domain: domains[0], ticks: size / 90 },
    // Seen from above, Y points up the page when Z is up, and Z points down it when Y is up.
    y: { label: `${units.up === 'z' ? 'y' : 'z'}${unit}`, domain: domains[1], ticks: 6, reverse: units.up === 'y' },
    color: colourScale(costs.squares),
    marks: [
      Plot.frame({ fill: 'var(--void)' }),
      heatMark(plan),
      Plot.geo({ type: 'MultiLineString', coordinates: lines }, OUTLINE),
      ...markerMarks(plan, domains, size),
    ],
  });
}

/** The squares come cheapest first, so the costliest storey ends up on top. */
function heatMark({ costs: { side, squares }, units }: Plan): Plot.Markish {
  const corner = (offset: number, axis: number) => (square: TimedSquare) =>
    flattenWorld([square.x + offset, 0, square.z + offset], units)[axis];
  return Plot.rect(squares, {
    x1: corner(0, 0),
    y1: corner(0, 1),
    x2: corner(side, 0),
    y2: corner(side, 1),
    fill: 'microseconds',
    shapeRendering: 'crispEdges',
    title: ({ position, microseconds }) =>
      `${microseconds.toFixed(2)} µs at ${coordinates(toFile(units)(position), units)}`,
  });
}

/** A dot on each place, and for those in a table a label nearby with a line to the dot. */
function markerMarks({ markers, units }: Plan, domains: number[][], size: number): Plot.Markish[] {
  const unitsPerPixel = (domains[0][1] - domains[0][0]) / size;
  const dots = markers.map((marker) => ({ ...marker, at: flatten(marker.position, units) }));
  const labelled = dots.filter(({ label }) => label);
  const anchors = labelled.map(
    ({ at }) => at.map((value, axis) => (value - domains[axis][0]) / unitsPerPixel) as Pixel,
  );
  const labels = placeLabels(anchors, size).map((pixel, i) => ({
    ...labelled[i],
    at: pixel.map((value, axis) => domains[axis][0] + value * unitsPerPixel),
    anchor: labelled[i].at,
  }));

  type Label = (typeof labels)[number];
  const at = { x: (label: Label) => label.at[0], y: (label: Label) => label.at[1] };
  const disc = { ...at, fill: { value: ({ kind }: Marker) => MARKER_COLOURS[kind], scale: null }, stroke: 'white' };
  return [
    Plot.link(labels, {
      x1: at.x,
      y1: at.y,
      x2: ({ anchor }) => anchor[0],
      y2: ({ anchor }) => anchor[1],
      stroke: INK,
    }),
    Plot.dot(dots, { ...disc, r: 3, strokeWidth: 1, title: 'title' }),
    Plot.dot(labels, { ...disc, r: LABEL_RADIUS, strokeWidth: 1, title: 'title' }),
    Plot.text(labels, { ...at, text: 'label', fill: 'white', fontWeight: 600, fontSize: 11, pointerEvents: 'none' }),
  ];
}
