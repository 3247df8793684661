import type { ColliderInstance } from '../../colliders/instance';
import type { Runtime } from '../../runtime/runtime';
import type { Reader, Writer } from '../bytes';
import type { ParsedState } from '../parsed';

/** What one call of `saveState` covers. */
export interface Selection {
  readonly wholeWorld: boolean;
  readonly ids: Uint32Array;
  readonly movables: readonly ColliderInstance[];
}

/** One kind of saved state. A section with nothing in it is left out, so older saves are valid without a newer one. */
export interface Section {
  /** The byte that the section starts with. A tag is never changed or used again. */
  readonly tag: number;
  /** Returns whether there was anything to write. */
  write(out: Writer, selection: Selection, runtime: Runtime): boolean;
  /** Checks the section and adds it to `state`, without changing the world. */
  read(input: Reader, state: ParsedState, runtime: Runtime): void;
}
