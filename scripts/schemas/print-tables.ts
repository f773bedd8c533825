import type { FieldEntry } from '../../src/kube/table-entries.ts';
import type { Tables } from './merge.ts';
import type { Fields } from './openapi.ts';

/** The source of the run-time tables, by file name. Each kind and each type has a line, so that diffs are readable. */
export function printTables({ minors, newestMinor, kinds, types, gates }: Tables): Map<string, string> {
  return new Map([
    ['minors.ts', printMinors(minors, newestMinor)],
    ['gate-names.ts', printGateNames(gates)],
    ['kind-table.ts', printKindTable(kinds)],
    ['type-table.ts', printTypeTable(types)],
  ]);
}

function printMinors(minors: readonly number[], newestMinor: number = Math.max(...minors)): string {
  return [
    `export const MINORS: readonly number[] = [${minors.join(', ')}];`,
    `export const NEWEST_DESCRIBED_MINOR: number = ${newestMinor};\n`,
  ].join('\n');
}

function printGateNames(gates: readonly string[]): string {
  return ['export const GATE_NAMES: readonly string[] = [', ...gates.map((name) => `  '${name}',`), '];\n'].join('\n');
}

function printKindTable(kinds: Tables['kinds']): string {
  return [
    "import type { KindEntry } from '../table-entries.ts';",
    '',
    'export const KIND_TABLE: Readonly<Record<string, KindEntry>> = {',
    ...[...kinds].map(([key, entry]) => `  ${JSON.stringify(key)}: ${JSON.stringify(entry)},`),
    '};\n',
  ].join('\n');
}

function printTypeTable(types: Tables['types']): string {
  const asText = (fields: Fields): string => `'${JSON.stringify(compactFields(fields)).replace(/['\\]/g, '\\$&')}'`;
  return [
    '/** Each is a `TypeEntry` as JSON. A run needs few of them, and text loads faster than objects. */',
    'export const TYPE_TABLE: Readonly<Record<string, string>> = {',
    ...[...types].map(([key, fields]) => `  ${JSON.stringify(key)}: ${asText(fields)},`),
    '};\n',
  ].join('\n');
}

function compactFields(fields: Fields): Record<string, string | FieldEntry> {
  return Object.fromEntries([...fields].map(([key, field]) => [key, hasOnlyType(field) ? field.type : field]));
}

function hasOnlyType(field: FieldEntry): boolean {
  return Object.values(field).filter((value) => value !== undefined).length === 1;
}
