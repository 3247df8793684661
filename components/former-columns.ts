import type { FieldType } from './schema';

export interface FormerColumn {
  /** `Component.field` and its type, as a release saved them. */
  readonly name: string;
  readonly type: FieldType;
  /** The column that takes the saved values today, or null if the column is retired and loading skips them. */
  readonly now: string | null;
}

/**
 * Saved columns that have been renamed, widened or retired.
 * Loading refuses a column that is neither current nor listed here.
 */
export const FORMER_COLUMNS: readonly FormerColumn[] = [
  { name: 'Crowding.veer', type: 'f64', now: 'Crowding.laneBias' },
];
