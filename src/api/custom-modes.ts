import { type Columns, createColumns } from '../../components/columns';
import { FIRST_CUSTOM_MODE } from '../../components/movement-mode';
import { attached, type Schema, saved } from '../../components/schema';
import { between, type Check, callable, checkOptions, reject } from '../options/checks';
import { type CharacterWorld, runtimeOf } from '../runtime/runtime';
import { ModeStepper } from './mode-stepper';
import type { ModeTools } from './mode-tools';

export interface ModeOptions<Field extends string> {
  /** The mode's own numbers for each character, with the values that they take whenever a character enters the mode. */
  state?: Record<Field, number> | undefined;
  /** Runs for each sub-step of each character in the mode, always on the calling thread. */
  step(tools: ModeTools, state: Record<Field, Float64Array>): void;
}

export interface CustomMode<Field extends string = string> {
  /** The value of `MovementMode.mode` for a character in this mode. */
  readonly id: number;
  /** A column for each of the mode's numbers. `saveState` includes them. */
  readonly state: Record<Field, Float64Array>;
}

/** `MovementMode.mode` is one byte. */
const LAST_MODE = 255;

const checkState: Check = (name, value) => {
  if (typeof value !== 'object' || value === null) reject(name, 'an object of numbers', value);
  for (const [field, initial] of Object.entries(value))
    between(-Number.MAX_VALUE, Number.MAX_VALUE)(`${name}.${field}`, initial);
};

/** Adds a movement mode of the game's own, which `setMode` can then give to characters. */
export function defineMode<Field extends string = never>(
  world: CharacterWorld,
  options: ModeOptions<Field>,
): CustomMode<Field> {
  const runtime = runtimeOf(world);
  checkOptions('defineMode', options, { state: checkState, step: callable });
  callable('step', options.step);
  const id = runtime.sim.tick.modes;
  if (id > LAST_MODE)
    throw new RangeError(`A world has room for ${LAST_MODE + 1 - FIRST_CUSTOM_MODE} modes of its own.`);

  const schema: Schema = attached(
    Object.fromEntries(
      Object.entries<number>(options.state ?? {}).map(([field, initial]) => [field, saved('f64', initial)]),
    ),
  );
  const columns = createColumns(schema, runtime.settings.highestId + 1, runtime.allocate);
  const own = columns as Columns<Schema> & Record<Field, Float64Array>;
  const stepper = new ModeStepper(runtime, (tools) => options.step(tools, own));
  runtime.sim.tick.modes = id + 1;
  runtime.customModes.push({ schema, columns, step: (eid) => stepper.step(eid) });
  runtime.sim.modeStates.push(
    Object.entries(schema.fields).map(([field, { initial }]) => ({ column: own[field as Field], initial })),
  );
  runtime.pool?.noteChange();
  return { id, state: own };
}
