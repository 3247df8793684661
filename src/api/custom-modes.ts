import { type Columns, createColumns, rowResetter } from '../../components/columns';
import { FIRST_CUSTOM_MODE } from '../../components/movement-mode';
import { attached, type Schema, saved } from '../../components/schema';
import type { Mover } from '../../systems/context/mover';
import { between, type Check, callable, checkOptions, reject } from '../options/checks';
import { type CharacterWorld, runtimeOf } from '../runtime/runtime';
import { ModeTools } from './mode-tools';

export interface ModeOptions<Field extends string> {
  /** The mode's own numbers for each character, with the values that they have whenever it enters the mode. */
  state?: Record<Field, number> | undefined;
  /** Runs for each sub-step of each character in the mode, always on the calling thread. */
  step(tools: ModeTools, state: Record<Field, Float64Array>): void;
}

export interface CustomMode<Field extends string = string> {
  /** What `MovementMode.mode` holds for it. */
  readonly id: number;
  /** A column for each of its numbers. They are saved with the rest of a character's state. */
  readonly state: Record<Field, Float64Array>;
}

/** `MovementMode.mode` is one byte. */
const LAST_MODE = 255;

const checkState: Check = (name, value) => {
  if (typeof value !== 'object' || value === null) reject(name, 'an object of numbers', value);
  for (const [field, initial] of Object.entries(value))
    between(-Number.MAX_VALUE, Number.MAX_VALUE)(`${name}.${field}`, initial);
};

export function defineMode<Field extends string = never>(
  world: CharacterWorld,
  options: ModeOptions<Field>,
): CustomMode<Field> {
  const runtime = runtimeOf(world);
  checkOptions('defineMode', options, { state: checkState, step: callable });
  callable('step', options.step);
  const id = runtime.sim.behaviours.length;
  if (id > LAST_MODE)
    throw new RangeError(`A world has room for ${LAST_MODE + 1 - FIRST_CUSTOM_MODE} modes of its own.`);

  const schema: Schema = attached(
    Object.fromEntries(
      Object.entries<number>(options.state ?? {}).map(([field, initial]) => [field, saved('f64', initial)]),
    ),
  );
  const columns = createColumns(schema, runtime.settings.highestId + 1, runtime.allocate);
  const own = columns as Columns<Schema> & Record<Field, Float64Array>;
  const reset = rowResetter(schema, columns);
  const tools = new ModeTools(runtime);
  const step = (): void => options.step(tools, own);

  function carryOut(m: Mover): void {
    try {
      tools.run(step);
    } catch (error) {
      // The sub-step is undone and the tick goes on, so that the world is whole when the error reaches the game.
      runtime.failures.push(error);
      m.load(m.id);
      m.velocity.load(m.components.Velocity, m.id);
    }
  }

  runtime.sim.behaviours.push({ propose: (m) => m.move.clear(), carryOut });
  runtime.sim.tick.modes = id + 1;
  runtime.customModes.push({ schema, columns, reset });
  runtime.sim.mover.onCustomMode = (mode, eid) => runtime.customModes[mode - FIRST_CUSTOM_MODE].reset(eid);
  return { id, state: own };
}
