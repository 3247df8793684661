// The level for when no file is given. Its broken wall and its shaft are there to be found.
import { createLevel, type Level, type Part, type Point, type Triangle } from './level';
import { triangulate } from './polygon';

type Square = [x: number, z: number, side: number];

const range = (length: number): number[] => Array.from({ length }, (_, i) => i);

function block([x0, y0, z0]: Point, [x1, y1, z1]: Point): Triangle[] {
  const outline = [
    [x0, z0],
    [x0, z1],
    [x1, z1],
    [x1, z0],
  ];
  const [bottom, top] = [y0, y1].map((y) => outline.map(([x, z]): Point => [x, y, z]));
  const sides = range(4).map((i) => [bottom[i], bottom[(i + 1) % 4], top[(i + 1) % 4], top[i]]);
  return [top, ...sides].flatMap(triangulate);
}

/** A square of ground whose relief fades to nothing at its border. */
function ground([left, near, side]: Square, cell: number, relief: (x: number, z: number) => number): Triangle[] {
  const cells = side / cell;
  const corner = (i: number, j: number): Point => {
    const [x, z] = [left + i * cell, near + j * cell];
    return [x, relief(x, z) * Math.sin((Math.PI * i) / cells) * Math.sin((Math.PI * j) / cells), z];
  };
  return range(cells).flatMap((i) =>
    range(cells).flatMap((j) => triangulate([corner(i, j), corner(i, j + 1), corner(i + 1, j + 1), corner(i + 1, j)])),
  );
}

const pillar = (x: number, z: number): Triangle[] => block([x, 0, z], [x + 0.6, 4, z + 0.6]);

function parts(): Part[] {
  const named = (name: string, ...pieces: Triangle[][]): Part => ({ name, triangles: pieces.flat() });
  return [
    named(
      'Plaza',
      ground([-40, -40, 40], 10, () => 0),
      ground([0, 0, 40], 10, () => 0),
    ),
    named(
      'Hills',
      ground([0, -40, 40], 2, (x, z) => 2 + 1.5 * Math.sin(x / 3) * Math.cos(z / 4)),
    ),
    named(
      'Rubble',
      ground([-40, 0, 40], 0.5, (x, z) => 0.25 * Math.sin(3 * x + z) * Math.sin(2.3 * z)),
    ),
    named('Colonnade', ...range(36).map((i) => pillar(7 + 5 * (i % 6), 7 + 5 * Math.floor(i / 6)))),
    named('Stairs', ...range(7).map((i) => block([-13 - 0.4 * (i + 1), 0, -30], [-13 - 0.4 * i, 0.2 * (i + 1), -10]))),
    named('Terrace', block([-32, 0, -30], [-15.8, 1.6, -21]), block([-32, 0, -19], [-15.8, 1.6, -10])),
    named('Shaft', block([-32, 0, -21], [-24, 1.6, -19]), block([-22, 0, -21], [-15.8, 1.6, -19])),
    named(
      'Walls',
      block([-40, 0, -40], [40, 3, -39.5]),
      block([-40, 0, 39.5], [40, 3, 40]),
      block([-40, 0, -40], [-39.5, 3, 40]),
    ),
    named('Broken wall', block([39.5, 0, -40], [40, 3, 18]), block([39.5, 0, 22], [40, 3, 40])),
  ];
}

export function generateLevel(place?: (point: Point) => Point): Level {
  return createLevel('Generated level', parts(), place);
}
