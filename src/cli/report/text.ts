import TextTable from 'cli-table3';
import type { Result } from '../commands';
import * as say from './wording';

const PLACES_OF_EACH_KIND = 3;

/** A name from a file must not be able to drive the terminal. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, ' ');

function draw({ head, words, rows }: say.Table): string {
  const colAligns = head.map((_, column) => (column < words ? 'left' : 'right'));
  const table = new TextTable({ head, colAligns, style: { head: [], border: [], compact: true } });
  table.push(...rows.map((row) => row.map(printable)));
  return table.toString();
}

export function renderText(result: Result): string {
  const { settings } = result;
  const places = say.worstPlaces(result, PLACES_OF_EACH_KIND);
  const tables = result.command === 'stress' ? [say.curveTable] : [say.systemTable, say.counterTable];
  if (settings.threads > 1) tables.push(say.threadTable);
  return [
    printable(say.describeLevel(result)),
    say.describeSetup(result),
    '',
    say.describeSurvey(result),
    ...(places.length > 0 ? [say.describeCoordinates(settings), draw(say.troubleTable(places, settings))] : []),
    '',
    ...tables.map((table) => draw(table(result))),
    '',
    `${say.headline(result)}.`,
    say.describeTick(result),
  ].join('\n');
}
