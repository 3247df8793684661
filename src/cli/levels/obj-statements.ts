// Rewrites an OBJ file as the statements that the parser reads rightly. Left to itself, the parser logs statements that
// it does not know, cuts a name at its first space, and cuts a number at the first character that it does not expect.

const SKIPPED = '#';
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** A vertex's index, then those of a texture coordinate and a normal, if any. */
const CORNER = /^[+-]?\d+(\/[+-]?\d*){0,2}$/;
/** Characters of a faulty statement that its error shows. */
const MAX_QUOTED = 60;

/** Every statement stays on its line, for the parser's errors. Names come out URI-encoded. */
export function geometryOf(text: string): string {
  // The parser counts lines from 0, hence the extra one.
  const lines = [SKIPPED, ...text.split(/\r\n?|\n/)];
  for (let line = 1; line < lines.length; line++) {
    const [keyword] = lines[line].trim().split(/\s/, 1);
    if (keyword === 'o' || keyword === 'g') {
      lines[line] = `${keyword} ${encodeURIComponent(lines[line].trim().slice(1).trim() || 'default')}`;
    } else if (keyword === 'v' || keyword === 'f') {
      lines[line] = checked(takeStatement(lines, line), line);
    } else {
      lines[line] = SKIPPED;
    }
  }
  return lines.join('\n');
}

/** Joins the lines that backslashes continue, without their comments, and leaves them to be skipped. */
function takeStatement(lines: string[], first: number): string {
  const pieces: string[] = [];
  for (let line = first; line < lines.length; line++) {
    const code = lines[line].split('#', 1)[0].trim();
    lines[line] = SKIPPED;
    pieces.push(code.replace(/\\$/, ''));
    if (!code.endsWith('\\')) break;
  }
  return pieces.join(' ').trim();
}

function checked(statement: string, line: number): string {
  const fault = faultOf(statement);
  if (fault) throw new Error(`Line ${line}, "${statement.slice(0, MAX_QUOTED)}", ${fault}.`);
  return statement;
}

function faultOf(statement: string): string | null {
  const [keyword, ...values] = statement.split(/\s+/);
  if (keyword === 'f') {
    if (values.length < 3) return 'has fewer than three corners';
    return values.every((value) => CORNER.test(value)) ? null : 'has a corner that is not a whole number';
  }
  // A weight or a colour may follow the position.
  const position = values.slice(0, 3);
  if (position.length === 3 && position.every((value) => DECIMAL.test(value))) return null;
  return /,\d/.test(statement) ? 'has a decimal comma. Export it with decimal points' : 'is not three numbers';
}
