// Which columns a save holds, and under which keys. All of it follows from the schemas.
import { type Components, SCHEMAS } from '../../components';
import type { Column, Columns } from '../../components/columns';
import { FORMER_COLUMNS, type FormerColumn } from '../../components/former-columns';
import { FIRST_CUSTOM_MODE } from '../../components/movement-mode';
import type { Field, FieldType, Schema } from '../../components/schema';

export interface SavedField extends Field {
  /** `Component.field`, or for a custom mode the field's own name. */
  readonly name: string;
  readonly key: number;
  readonly column: Column;
  /** Games cannot write a hidden column, so no tick checks its values, and loading has to. */
  readonly hidden: boolean;
}

/** Columns that are saved for the same characters. */
export interface Group {
  readonly fields: SavedField[];
  /** Whether a character's rows count. Without this, every character's do. */
  readonly applies?: ((id: number) => boolean) | undefined;
}

/** What a key stands for: the type of the saved values, and the field that takes them unless the column is retired. */
export interface KeyedColumn {
  readonly name: string;
  readonly type: FieldType;
  readonly field: SavedField | null;
}

/** The top 16 bits of the 32-bit FNV-1a hash of `name:type`. */
export function keyOf(name: string, type: FieldType): number {
  const text = `${name}:${type}`;
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 16;
}

export class SaveLayout {
  /** The first group applies to everyone, and has the columns that decide to whom the others apply. */
  readonly groups: readonly Group[];
  readonly byKey = new Map<number, KeyedColumn>();
  readonly initials = new Map<Column, number>();

  constructor(
    components: object,
    schemas: Record<string, Schema> = SCHEMAS,
    formerColumns: readonly FormerColumn[] = FORMER_COLUMNS,
  ) {
    this.groups = groupByGuard(schemas, components as Record<string, Columns<Schema>>);
    const fields = this.groups.flatMap((group) => group.fields);
    for (const field of fields) this.addKey({ name: field.name, type: field.type, field });
    for (const { column, initial } of fields) this.initials.set(column, initial);
    for (const { name, type, now } of formerColumns) {
      const field = now === null ? null : fields.find((candidate) => candidate.name === now);
      if (field === undefined) throw new Error(`The former column ${name} leads to ${now}, which is no saved column.`);
      this.addKey({ name, type, field });
    }
  }

  private addKey(column: KeyedColumn): void {
    const key = keyOf(column.name, column.type);
    const other = this.byKey.get(key);
    if (other) throw new Error(`${other.name} and ${column.name} have the same key in a save. Rename the newer one.`);
    this.byKey.set(key, column);
  }
}

function savedFieldsOf(prefix: string, { kind, fields }: Schema, columns: Columns<Schema>): SavedField[] {
  const hidden = kind !== 'defining' && kind !== 'attached';
  return Object.entries(fields)
    .filter(([, field]) => field.saved)
    .map(([own, field]) => {
      const name = prefix + own;
      return { ...field, name, key: keyOf(name, field.type), column: columns[own], hidden };
    });
}

function groupByGuard(schemas: Record<string, Schema>, components: Record<string, Columns<Schema>>): Group[] {
  const always: Group = { fields: [] };
  const guarded = new Map<string, Group>();
  for (const [name, schema] of Object.entries(schemas)) {
    const fields = savedFieldsOf(`${name}.`, schema, components[name]);
    if (!schema.guard) {
      always.fields.push(...fields);
      continue;
    }
    const { component = name, field, bits } = schema.guard;
    const guardColumn = components[component][field];
    const condition = `${component}.${field} & ${bits}`;
    const group = guarded.get(condition) ?? { fields: [], applies: (id) => (guardColumn[id] & bits) !== 0 };
    guarded.set(condition, group);
    for (const saved of fields) (saved.column === guardColumn ? always : group).fields.push(saved);
  }
  return [always, ...guarded.values()];
}

/** The state of a game's own mode, which counts only for the characters in that mode. */
export function customModeGroup({ Last }: Components, index: number, schema: Schema, columns: Columns<Schema>): Group {
  return { fields: savedFieldsOf('', schema, columns), applies: (id) => Last.mode[id] === FIRST_CUSTOM_MODE + index };
}
