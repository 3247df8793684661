// One page with no scripts and no links. It is built as a DOM, so a name from a file can only ever be text.
import { parseHTML } from 'linkedom';
import type { Result } from '../commands';
import { type Level, partAt } from '../levels/level';
import { toFile, type Units } from '../levels/load';
import type { CostMap } from '../measure/cost-map';
import type { Trouble } from '../measure/survey';
import { type Canvas, curveChart, systemChart } from './charts';
import { legendChart, type Marker, mapChart, type Plan } from './map';
import { outlineOf } from './outline';
import { CHART_WIDTHS, SHELL } from './shell';
import * as say from './wording';

const PLACES_OF_EACH_KIND = 8;
const SQUARE_LABELS = [...'ABCDEF'];

const { document } = parseHTML(SHELL);

function element(tag: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function table({ head, words, rows, notes }: say.Table): HTMLElement {
  const row = (tag: string, texts: string[]): HTMLElement => {
    const cells = texts.map((text) => element(tag, text));
    for (const cell of cells.slice(0, words)) cell.className = 'words';
    // Only a name from the file can be so long that it has to break.
    cells[head.indexOf('Near')]?.classList.add('name');
    if (notes?.[texts[0]]) cells[0].append(element('small', notes[texts[0]]));
    return element('tr', ...cells);
  };
  return element('table', row('th', head), ...rows.map((texts) => row('td', texts)));
}

const section = (title: string, note: string, ...content: Node[]): HTMLElement =>
  element('section', element('h2', title), element('p', note), ...content);

function figures(...charts: ((canvas: Canvas) => Element)[]): HTMLElement[] {
  return Object.entries(CHART_WIDTHS).map(([className, width]) =>
    Object.assign(element('figure', ...charts.map((draw) => draw({ document, width }))), { className }),
  );
}

function costliestSquares({ squares }: CostMap, level: Level, units: Units) {
  return squares
    .slice(-SQUARE_LABELS.length)
    .reverse()
    .map(({ position, microseconds }, i) => ({
      label: SQUARE_LABELS[i],
      part: say.partName(partAt(level, position)),
      cost: microseconds.toFixed(2),
      position: toFile(units)(position),
    }));
}

type CostlySquare = ReturnType<typeof costliestSquares>[number];

function squareTable(squares: CostlySquare[], units: Units): say.Table {
  const rows = squares.map(({ label, part, cost, position }) => [label, part, cost, say.coordinates(position, units)]);
  return { head: ['#', 'Near', 'µs a step', 'x, y, z'], words: 2, rows };
}

function markersOf({ survey, settings }: Result, listed: Trouble[], costliest: CostlySquare[]): Marker[] {
  const troubles = survey.places.map((place): Marker => {
    const row = listed.indexOf(place);
    const title = `${place.kind} × ${place.count} at ${say.coordinates(place.position, settings)}`;
    return { ...place, title, label: row < 0 ? undefined : `${row + 1}` };
  });
  const squares = costliest.map((square): Marker => ({ ...square, kind: 'expensive', title: `${square.cost} µs` }));
  return [...troubles, ...squares];
}

function placeSections(result: Result, level: Level, costs: CostMap): HTMLElement[] {
  const units = result.settings;
  const listed = say.worstPlaces(result, PLACES_OF_EACH_KIND);
  const costliest = costliestSquares(costs, level, units);
  const plan: Plan = { costs, units, outline: outlineOf(level), markers: markersOf(result, listed, costliest) };
  return [
    section(
      'Where steps are expensive',
      `From above, for a squad of ${say.counted(costs.squad, 'wanderer')} who ${say.describeMeeting(result)}. ` +
        'Lines are walls and the edges of floors. Characters got stuck at purple dots and fell out at blue ones. ' +
        'Numbers and letters are rows under "Places to look at".',
      ...figures(
        (canvas) => mapChart(canvas, plan),
        (canvas) => legendChart(canvas, costs),
      ),
    ),
    section(
      'Places to look at',
      `${say.describeSurvey(result)} ${say.describeCoordinates(units)}`,
      ...(listed.length > 0 ? [table(say.troubleTable(listed, units))] : []),
      element('h3', 'The most expensive squares'),
      table(squareTable(costliest, units)),
    ),
  ];
}

const withCrowd = ({ profile }: Result): string => `With a crowd of ${say.whole(profile.characters)}`;

function chartSections(result: Result): HTMLElement[] {
  return [
    section(
      'Cost against count',
      `Each dot is a crowd that was timed: the median of ${say.counted(result.profile.ticks, 'tick')}. ` +
        'Its bar reaches the p99, which one tick in a hundred exceeds, or ends in an arrow if that is off the chart.',
      ...figures((canvas) => curveChart(canvas, result)),
    ),
    section(
      'Cost per system',
      `${withCrowd(result)}, summed over the threads. The table under "Systems" says what each one does.`,
      ...figures((canvas) => systemChart(canvas, result)),
    ),
  ];
}

function tableSections(result: Result): HTMLElement[] {
  const threads = result.settings.threads > 1 ? [element('h3', 'Threads'), table(say.threadTable(result))] : [];
  return [
    section(
      'Systems',
      `${withCrowd(result)}, in the order in which they start.`,
      table(say.systemTable(result)),
      ...threads,
    ),
    section(
      'Work done',
      `${withCrowd(result)}, on average.`,
      table(say.counterTable(result)),
      element('h3', 'Crowds timed'),
      table(say.curveTable(result)),
    ),
  ];
}

export function renderPage(result: Result, level: Level, costs: CostMap): string {
  const summary = [say.describeTick, say.describeLevel, say.describeSetup].map((line) => element('p', line(result)));
  document.body.replaceChildren(
    element('header', element('h1', say.headline(result)), ...summary),
    element('main', ...chartSections(result), ...placeSections(result, level, costs), ...tableSections(result)),
  );
  return document.toString();
}
