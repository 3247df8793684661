// The charts of time. Their colours are the page's variables, which follow its scheme.
import * as Plot from '@observablehq/plot';
import { max } from 'd3-array';
import type { Result } from '../commands';

/** Where a chart is drawn, and how many pixels wide. */
export interface Canvas {
  document: Document;
  width: number;
}

export const style = { fontSize: '12px', fontFamily: 'inherit', overflow: 'visible' };

/** The axis ends this many times above the highest median, so that a slow tick cannot flatten the line. */
const HEADROOM = 1.3;
/** A budget more than this many times the highest median would flatten the line too, and is not drawn. */
const MAX_BUDGET_RATIO = 2;

export function curveChart(canvas: Canvas, { curve, settings: { budget } }: Result): Element {
  const highest = max(curve, ({ median }) => median) ?? 0;
  const budgets = budget !== null && budget <= MAX_BUDGET_RATIO * highest ? [budget] : [];
  const top = HEADROOM * Math.max(highest, ...budgets);
  const cutOff = curve.filter(({ p99 }) => p99 > top);
  return Plot.plot({
    ...canvas,
    style,
    height: 300,
    marginTop: 32,
    marginRight: 24,
    marginBottom: 40,
    x: { label: 'Characters', zero: true, nice: true, ticks: canvas.width / 100 },
    y: { label: 'ms a tick', domain: [0, top], grid: true, ticks: 6 },
    marks: [
      Plot.ruleY([0]),
      Plot.ruleY(budgets, { stroke: 'var(--budget)', strokeDasharray: '5 4' }),
      Plot.ruleX(curve, {
        x: 'count',
        y1: 'median',
        y2: ({ p99 }) => Math.min(p99, top),
        stroke: 'var(--tail)',
        strokeWidth: 3,
      }),
      Plot.dot(cutOff, { x: 'count', y: top, symbol: 'triangle', fill: 'var(--tail)', r: 4 }),
      Plot.line(curve, { x: 'count', y: 'median', stroke: 'var(--accent)', strokeWidth: 2 }),
      Plot.dot(curve, { x: 'count', y: 'median', fill: 'var(--accent)', stroke: 'var(--halo)', r: 4 }),
      Plot.text(budgets, {
        y: (ms) => ms,
        text: (ms) => `budget ${ms} ms`,
        frameAnchor: 'left',
        dx: 6,
        dy: -9,
        fill: 'var(--budget)',
        stroke: 'var(--halo)',
      }),
    ],
  });
}

export function systemChart(canvas: Canvas, { profile: { systems } }: Result): Element {
  return Plot.plot({
    ...canvas,
    style,
    height: 300,
    marginLeft: 112,
    marginRight: 44,
    marginBottom: 40,
    x: { label: 'Median ms a tick', grid: true, ticks: canvas.width / 130 },
    y: { label: null, tickSize: 0 },
    marks: [
      Plot.barX(systems, { x: 'median', y: 'name', fill: 'var(--accent)', sort: { y: '-x' } }),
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
