// Saves that pass between releases with different schemas, and between games with different modes.
import { addEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { createColumns } from '../../../components/columns.ts';
import { FORMER_COLUMNS } from '../../../components/former-columns.ts';
import { SCHEMAS } from '../../../components/index.ts';
import { hidden, pending, saved, savedEntity, unsaved } from '../../../components/schema.ts';
import * as api from '../../../src/index.ts';
import { keyOf, SaveLayout } from '../../../src/runtime/save-layout.ts';
import { createSampleWorld } from '../../samples/set-up.js';
import { internals } from '../../support/scene.js';
import { expectContents, readContents, readSample } from './samples.js';
import { loadedSample, refusalOf, withChecksum } from './support.js';

const { loadState, saveState } = api;
const FULL_SAMPLES = ['state-v1-full.bin', 'state-v2.bin'];
const JUNK = 77;

/** A sample world as a release would make it that has these schemas too. New columns start full of junk. */
function release(schemas, { former = [], ...options } = {}) {
  const scene = createSampleWorld(api, options);
  const runtime = internals(scene.world);
  // A thread's first world inherits its components, so spreading them would copy nothing.
  const components = Object.fromEntries(Object.keys(SCHEMAS).map((name) => [name, runtime.components[name]]));
  for (const [name, schema] of Object.entries(schemas)) {
    const columns = createColumns(schema, 101, (bytes) => new ArrayBuffer(bytes));
    for (const column of Object.values(columns)) column.fill(JUNK);
    components[name] = { ...columns, ...components[name] };
  }
  runtime.saveLayout = new SaveLayout(components, { ...SCHEMAS, ...schemas }, [...FORMER_COLUMNS, ...former]);
  return { ...scene, ...components, valuesOf: (column) => [...new Set(scene.eids.map((eid) => column[eid]))] };
}

describe.each(FULL_SAMPLES)('%s', (file) => {
  test('loads after columns, components, requests and slots are added, which take their initial values', () => {
    const later = release({
      MovementMode: { ...SCHEMAS.MovementMode, fields: { zeal: saved('f64', 1), ...SCHEMAS.MovementMode.fields } },
      Stamina: hidden({ left: saved('i32', 5), cached: unsaved('u8') }),
      PendingSpin: pending(~0, { rate: saved('f64', 2) }),
      SpareSource: SCHEMAS.Source0,
    });
    loadState(later.world, readSample(file));
    expectContents(later, readContents('state-v1-full'));
    expect(later.valuesOf(later.MovementMode.zeal)).toEqual([1]);
    expect(later.valuesOf(later.Stamina.left)).toEqual([5]);
    expect(later.valuesOf(later.Stamina.cached)).toEqual([JUNK]);
    expect(later.valuesOf(later.SpareSource.serial)).toEqual([0]);
    for (const eid of later.eids) expect(later.PendingSpin.rate[eid]).toBe(later.Pending.requests[eid] ? 2 : JUNK);
  });

  test('loads after a column is retired', () => {
    const { offset: _, ...kept } = SCHEMAS.Nav.fields;
    const later = release({ Nav: hidden(kept) }, { former: [{ name: 'Nav.offset', type: 'f64', now: null }] });
    loadState(later.world, readSample(file));
    const contents = readContents('state-v1-full');
    contents.columns['Nav.offset'].fill(0);
    expectContents(later, contents);
  });

  test('loads after a column is renamed and widened', () => {
    const { basis: _, ...kept } = SCHEMAS.Nav.fields;
    const former = [{ name: 'Nav.basis', type: 'u8', now: 'Nav.heightFrom' }];
    const later = release({ Nav: hidden({ ...kept, heightFrom: saved('i32') }) }, { former });
    loadState(later.world, readSample(file));
    expect(later.eids.map((eid) => later.Nav.heightFrom[eid])).toEqual(
      readContents('state-v1-full').columns['Nav.basis'],
    );
  });

  test('loads after the game defines further modes', () => {
    const scene = createSampleWorld(api);
    api.defineMode(scene.world, { state: { grip: 1 }, step() {} });
    loadState(scene.world, readSample(file));
    expectContents(scene, readContents('state-v1-full'));
  });

  test.each([
    ['a mode', [{ fuel: 0 }, {}]],
    ["a mode's field", [{ fuel: 0 }, {}, { charge: 0, heat: 0 }]],
  ])('is refused by a world that lacks %s', (_, modeStates) => {
    const { world } = createSampleWorld(api, { modeStates });
    expect(refusalOf(world, readSample(file))).toMatch(/other modes of the game's own/);
  });
});

test("a mode's state is found by name, and a field that the save lacks takes its initial value", () => {
  const modeStates = [{ fuel: 9 }, {}, { höhe: 0, grip: 4, heat: 0, charge: 0 }];
  const scene = createSampleWorld(api, { modeStates });
  loadState(scene.world, readSample('state-v2.bin'));
  const contents = readContents('state-v1-full');
  contents.modes[2].grip = contents.modes[2].heat.map((value) => (value === null ? null : 4));
  expectContents(scene, contents);
});

test('a save from a newer release loads, unless it uses a column that this one does not know', () => {
  const later = release({ Stamina: hidden({ left: saved('f64', JUNK) }) });
  const { world } = loadedSample();
  expect(refusalOf(world, saveState(later.world))).toBeUndefined();
  later.Stamina.left[later.eids[3]] = 1;
  expect(refusalOf(world, saveState(later.world))).toMatch(/unknown column.*needs a newer bitecs-character/);
});

test('a section that this release does not know is refused', () => {
  const { world } = loadedSample();
  const bytes = withChecksum(Uint8Array.of(...saveState(world).subarray(0, -4), 200, 0, 0, 0, 0));
  expect(refusalOf(world, bytes)).toMatch(/unknown section.*needs a newer bitecs-character/);
});

test('a new entity column goes through the map, and is cleared if it names the wrong kind of entity', () => {
  const kinds = ['shape', 'character', 'any'];
  const schemas = { Ties: hidden(Object.fromEntries(kinds.map((kind) => [kind, savedEntity(kind)]))) };
  const [from, to] = [release(schemas), release(schemas, { padding: 5 })];
  addEntity(to.world);
  const targets = [from.colliders[0], from.eids[0], addEntity(from.world), 90];
  for (const kind of kinds) from.Ties[kind].set(targets, from.eids[0]);
  loadState(to.world, saveState(from.world), { map: (eid) => eid + 5 });
  const [shape, character, other] = targets.map((eid) => eid + 5);
  expect(kinds.map((kind) => to.eids.slice(0, 4).map((eid) => to.Ties[kind][eid]))).toEqual([
    [shape, 0, 0, 0],
    [0, character, 0, 0],
    [shape, character, other, 0],
  ]);
});

test('two columns with one key are refused as soon as a world is made', () => {
  let n = 0;
  while (keyOf(`Clash.f${n}`, 'f64') !== keyOf('Position.x', 'f64')) n++;
  expect(() => release({ Clash: hidden({ [`f${n}`]: saved('f64') }) })).toThrow(
    /Position.x and Clash.f\d+ .* same key/,
  );
});

test('a former column that leads nowhere is refused as soon as a world is made', () => {
  expect(() => release({}, { former: [{ name: 'Nav.old', type: 'u8', now: 'Nav.typo' }] })).toThrow(/Nav.typo/);
});
