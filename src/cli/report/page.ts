// One page with no scripts and no links. It is built as a DOM, so a name from a file can only ever be text.
import { parseHTML } from 'linkedom';
import type { Result } from '../commands';
import type { CostMap } from '../measure/cost-map';
import { curveChart, legendChart, mapChart, systemChart } from './charts';
import * as say from './wording';

const PLACES_OF_EACH_KIND = 8;

const SHELL = `<!doctype html>
<html lang="en"><head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>bitecs-character report</title>
<style>
  body { max-width: 1140px; margin: 0 auto; padding: 32px 24px; background: #f4f5f8; color: #1c2430;
    font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
  h1 { margin: 0 0 4px; font-size: 34px; letter-spacing: -0.02em; }
  h2 { margin: 0; font-size: 17px; }
  h3 { margin: 24px 0 4px; font-size: 15px; }
  p { margin: 0; color: #566173; }
  section p { margin-bottom: 12px; font-size: 13px; }
  main { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(440px, 100%), 1fr)); gap: 16px; margin-top: 24px; }
  section { padding: 20px; border: 1px solid #e0e4eb; border-radius: 10px; background: white; overflow-x: auto; }
  table { width: 100%; border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; }
  th, td { padding: 4px 8px; border-bottom: 1px solid #eceef3; text-align: right; white-space: nowrap; }
  th { color: #566173; font-weight: 600; }
  .words { text-align: left; white-space: normal; }
</style>
</head><body></body></html>`;

const { document } = parseHTML(SHELL);

function element(tag: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function table({ head, words, rows }: say.Table): HTMLElement {
  const row = (tag: string, texts: string[]): HTMLElement => {
    const cells = texts.map((text) => element(tag, text));
    for (const cell of cells.slice(0, words)) cell.className = 'words';
    return element('tr', ...cells);
  };
  return element('table', row('th', head), ...rows.map((texts) => row('td', texts)));
}

const section = (title: string, note: string, ...content: Node[]): HTMLElement =>
  element('section', element('h2', title), element('p', note), ...content);

function dearestTable({ side, squares }: CostMap): say.Table {
  const dearest = [...squares].sort((a, b) => b.microseconds - a.microseconds).slice(0, PLACES_OF_EACH_KIND);
  const middle = (corner: number): string => (corner + side / 2).toFixed(1);
  const rows = dearest.map(({ x, z, microseconds }) => [microseconds.toFixed(2), middle(x), middle(z)]);
  return { head: ['µs a step', 'x', 'z'], words: 1, rows };
}

export function renderPage(result: Result, map: CostMap): string {
  const places = say.worstPlaces(result, PLACES_OF_EACH_KIND);
  const crowd = `With a crowd of ${say.whole(result.profile.characters)}`;
  const summary = [say.describeTick, say.describeLevel, say.describeSetup].map((line) => element('p', line(result)));
  const sections = [
    section(
      'Cost against count',
      'The line is the median tick. Each bar reaches up to the p99.',
      curveChart(document, result),
    ),
    section('Cost per system', `${crowd}, summed over the threads.`, systemChart(document, result)),
    section(
      'Where steps are expensive',
      'From above. Characters got stuck at purple marks and fell out at blue ones.',
      mapChart(document, map, result.survey.places, places),
      legendChart(document, map),
    ),
    section(
      'Places to look at',
      `${say.describeSurvey(result)} Coordinates are in metres, with Y up.`,
      ...(places.length > 0 ? [table(say.troubleTable(places))] : []),
      element('h3', 'The most expensive squares'),
      table(dearestTable(map)),
    ),
    section('Systems', `${crowd}, in the order in which they run.`, table(say.systemTable(result))),
    section(
      'Work done',
      `${crowd}, on average.`,
      table(say.counterTable(result)),
      element('h3', 'Crowds timed'),
      table(say.curveTable(result)),
    ),
  ];
  document.body.replaceChildren(
    element('header', element('h1', say.headline(result)), ...summary),
    element('main', ...sections),
  );
  return document.toString();
}
