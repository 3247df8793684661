import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';

/** Writes an SVG with a bar for each `{ level, controller, micros }`. */
export function writeChart(file, results) {
  const inOrder = (field) => [...new Set(results.map((result) => result[field]))];
  const bar = { x: 'micros', y: 'controller', fy: 'level' };
  const svg = Plot.plot({
    document: parseHTML('<html></html>').document,
    ariaLabel: 'Microseconds for one step of one character, by level and controller',
    width: 720,
    height: 80 + 22 * results.length,
    marginLeft: 70,
    marginRight: 70,
    marginBottom: 45,
    style: { background: 'white', color: 'black', fontSize: '12px' },
    x: { label: 'µs for one step of one character (less is better)', grid: true, insetRight: 45 },
    y: { label: null, domain: inOrder('controller') },
    fy: { label: null, domain: inOrder('level'), padding: 0.15 },
    marks: [
      Plot.barX(results, { ...bar, fill: ({ controller }) => (controller === 'ours' ? '#2563eb' : '#9ca3af') }),
      Plot.text(results, { ...bar, text: ({ micros }) => micros.toFixed(2), textAnchor: 'start', dx: 4 }),
    ],
  });
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  svg.setAttribute('role', 'img');
  svg.querySelector('style').remove(); // it only fits the chart into a page
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `${svg.outerHTML}\n`);
}
