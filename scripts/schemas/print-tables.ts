import type { FieldEntry } from '../../src/kube/table-entries.ts';
import type { Tables } from './merge.ts';
import type { Fields } from './openapi.ts';

/** The source of the run-time tables, by file name. Each kind and each type has a line, so that diffs are readable. */
export function printTables({ minors, newestMinor, kinds, types, gates }: Tables): Map<string, string> {
  const compactTypes = new Map([...types].map(([name, fields]) => [name, compactFields(fields)]));
  return new Map([
    ['minors.ts', printMinors(minors, newestMinor)],
    ['gate-names.ts', printGateNames(gates)],
    ['kind-table.ts', printTable('KIND_TABLE', 'KindEntry', kinds)],
    ['type-table.ts', printTable('TYPE_TABLE', 'TypeEntry', compactTypes)],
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

function printTable(name: string, entryType: string, entries: ReadonlyMap<string, unknown>): string {
  return [
    `import type { ${entryType} } from '../table-entries.ts';`,
    '',
    `export const ${name}: Readonly<Record<string, ${entryType}>> = {`,
    ...[...entries].map(([key, entry]) => `  ${JSON.stringify(key)}: ${JSON.stringify(entry)},`),
    '};\n',
  ].join('\n');
}

function compactFields(fields: Fields): Record<string, string | FieldEntry> {
  return Object.fromEntries([...fields].map(([key, field]) => [key, hasOnlyType(field) ? field.type : field]));
}

function hasOnlyType(field: FieldEntry): boolean {
  return Object.values(field).filter((value) => value !== undefined).length === 1;
}
