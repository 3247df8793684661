// `tsc` checks this file: each line that expects an error fails the check if it ever compiles.
import type { Columns } from '../../components/columns';
import { defining, hidden, pending, saved, scratch, slot, unsaved, VECTOR } from '../../components/schema';

// @ts-expect-error A column has to say whether it is saved.
hidden({ stamina: ['f64'] });
// @ts-expect-error So does a public one.
defining({ ...VECTOR });
// @ts-expect-error So does a request's.
pending(1, { strength: { type: 'f64', initial: 0 } });
// @ts-expect-error Scratch is never saved.
scratch({ stamina: saved('f64') });
// @ts-expect-error A saved entity has to say what it refers to.
saved('entity');
// @ts-expect-error A slot's guard is one of its fields.
slot('used', { serial: saved('i32') });

const Example = hidden({ stamina: saved('f64', 1), cached: unsaved('u8') });
export const typed = (columns: Columns<typeof Example>): [Float64Array, Uint8Array] => [
  columns.stamina,
  columns.cached,
];
