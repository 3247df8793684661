import * as Plot from '@observablehq/plot';
import { extent, quantile } from 'd3-array';
import type { Result } from '../commands';
import type { CostMap, Square } from '../measure/cost-map';
import type { Trouble } from '../measure/survey';

const BLUE = '#2563c9';
const PALE_BLUE = '#a9c3ee';
const RED = '#c8372d';
const MARKERS = { stuck: '#7c3aed', 'fell out': BLUE };
/** Pixels. */
const WIDTH = 520;
const style = { fontSize: '12px', fontFamily: 'inherit', overflow: 'visible' };

export function curveChart(document: Document, { curve, settings: { budget } }: Result): Element {
  const budgets = budget === null ? [] : [budget];
  return Plot.plot({
    document,
    style,
    width: WIDTH,
    height: 320,
    marginTop: 28,
    marginBottom: 40,
    x: { label: 'Characters', zero: true, nice: true, ticks: 5 },
    y: { label: 'ms a tick', zero: true, nice: true, grid: true },
    marks: [
      Plot.ruleY([0]),
      Plot.ruleY(budgets, { stroke: RED, strokeDasharray: '5 4' }),
      Plot.ruleX(curve, { x: 'count', y1: 'median', y2: 'p99', stroke: PALE_BLUE, strokeWidth: 3 }),
      Plot.line(curve, { x: 'count', y: 'median', stroke: BLUE, strokeWidth: 2, marker: 'circle' }),
      Plot.text(budgets, {
        y: (ms) => ms,
        text: (ms) => `budget ${ms} ms`,
        frameAnchor: 'left',
        dx: 6,
        dy: -9,
        fill: RED,
        stroke: 'white',
      }),
    ],
  });
}

export function systemChart(document: Document, { profile: { systems } }: Result): Element {
  return Plot.plot({
    document,
    style,
    width: WIDTH,
    height: 320,
    marginLeft: 116,
    marginRight: 44,
    marginBottom: 40,
    x: { label: 'Median ms a tick', grid: true, ticks: 5 },
    y: { label: null, tickSize: 0 },
    marks: [
      Plot.barX(systems, { x: 'median', y: 'name', fill: BLUE, sort: { y: '-x' } }),
      Plot.text(systems, {
        x: 'median',
        y: 'name',
        text: ({ median }) => median.toFixed(2),
        textAnchor: 'start',
        dx: 5,
      }),
    ],
  });
}

/** The dearest squares beyond this share all get the darkest colour, so that one outlier cannot wash out the rest. */
const COLOUR_QUANTILE = 0.99;
/** The colours span at least this ratio, so that noise on an even level does not look like a finding. */
const MIN_COLOUR_RATIO = 2;

function colourScale(squares: Square[]): Plot.ScaleOptions {
  const [least = 0, most = 0] = [0, COLOUR_QUANTILE].map((share) => quantile(squares, share, (s) => s.microseconds));
  return { type: 'linear', scheme: 'ylorrd', domain: [least, Math.max(most, MIN_COLOUR_RATIO * least)], clamp: true };
}

/** Plot's own legend for a continuous scale needs a canvas. */
export function legendChart(document: Document, { squares }: CostMap): Element {
  const color = colourScale(squares);
  const [least, most] = color.domain as number[];
  const swatches = 40;
  const step = (most - least) / swatches;
  const starts = Array.from({ length: swatches }, (_, i) => least + i * step);
  return Plot.plot({
    document,
    style,
    color,
    width: WIDTH,
    height: 64,
    marginTop: 12,
    marginLeft: 40,
    marginBottom: 40,
    x: { label: 'µs for one step of one character', labelAnchor: 'center', labelArrow: false, ticks: 6 },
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

/** Both axes get the same span, which keeps squares square whatever the level's shape. */
function mapDomains({ side, squares }: CostMap): number[][] {
  const ranges = (['x', 'z'] as const).map((axis) => extent(squares, (square) => square[axis]) as [number, number]);
  const reach = Math.max(...ranges.map(([least, most]) => most - least)) / 2 + 2 * side;
  return ranges.map(([least, most]) => [-reach, reach].map((offset) => (least + most + side) / 2 + offset));
}

export function mapChart(document: Document, map: CostMap, places: Trouble[], numbered: Trouble[]): Element {
  const { side, squares } = map;
  const [xDomain, zDomain] = mapDomains(map);
  const at = { x: ({ position }: Trouble) => position[0], y: ({ position }: Trouble) => position[2] };
  const marker = {
    ...at,
    fill: { value: ({ kind }: Trouble) => MARKERS[kind], scale: null },
    stroke: 'white',
    title: ({ kind, count, position }: Trouble) =>
      `${kind} × ${count} at ${position.map((m) => m.toFixed(1)).join(', ')}`,
  };
  return Plot.plot({
    document,
    style,
    width: WIDTH,
    height: WIDTH,
    marginTop: 24,
    marginBottom: 36,
    marginLeft: 40,
    marginRight: 20,
    x: { label: 'x (m)', domain: xDomain, ticks: 8 },
    y: { label: 'z (m)', domain: zDomain, ticks: 8, reverse: true },
    color: colourScale(squares),
    marks: [
      Plot.frame({ fill: '#e8ebf0' }),
      Plot.rect(squares, {
        x1: 'x',
        y1: 'z',
        x2: ({ x }) => x + side,
        y2: ({ z }) => z + side,
        fill: 'microseconds',
        shapeRendering: 'crispEdges',
        title: ({ x, z, microseconds }) => `${microseconds.toFixed(2)} µs at x ${x.toFixed(1)}, z ${z.toFixed(1)}`,
      }),
      Plot.dot(places, { ...marker, r: 3.5, strokeWidth: 1 }),
      Plot.dot(numbered, { ...marker, r: 10 }),
      Plot.text(numbered, { ...at, text: (_, i) => `${i + 1}`, fill: 'white', fontWeight: 600, pointerEvents: 'none' }),
    ],
  });
}
