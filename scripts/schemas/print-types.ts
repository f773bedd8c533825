import type { Primitive } from '../../src/kube/table-entries.ts';
import { ownValue } from '../../src/model/json.ts';
import type { Tables } from './merge.ts';
import type { Fields } from './openapi.ts';

/** What `decode` makes of each primitive. */
const PRIMITIVES: Readonly<Record<Primitive, string>> = {
  string: 'string',
  boolean: 'boolean',
  int32: 'number',
  int64: 'number',
  number: 'number',
  bytes: 'string',
  quantity: 'string',
  time: 'string',
  'micro-time': 'string',
  'int-or-string': 'number | string',
  any: 'Json',
  'schema-or-boolean': 'JSONSchemaProps | boolean',
  'schema-or-schemas': 'JSONSchemaProps | readonly JSONSchemaProps[]',
  'schema-or-strings': 'JSONSchemaProps | readonly string[]',
};

/** The source of the TypeScript types, by file name. */
export function printTypes({ kinds, types }: Tables): Map<string, string> {
  const files = new Map<string, SourceFile>();
  for (const [type, fields] of types) {
    const { module, name } = splitType(type);
    const file = files.get(module) ?? new SourceFile(module);
    files.set(module, file);
    file.declareType(name, fields);
  }

  const index = new SourceFile('kind-types');
  index.declareInterface('KindTypes', kinds);
  return new Map([...files.values(), index].map((file) => [`${file.module}.ts`, file.print()]));
}

class SourceFile {
  readonly module: string;
  private readonly imports = new Set<string>();
  private readonly declarations: string[] = [];

  constructor(module: string) {
    this.module = module;
  }

  /** An alias and not an interface, because only an alias is assignable to `JsonObject`. */
  declareType(name: string, fields: Fields): void {
    const body = fields.size > 0 ? this.members(fields, '?') : 'Readonly<Record<string, never>>';
    this.declarations.push(`export type ${name} = ${body};`);
  }

  declareInterface(name: string, members: Fields): void {
    this.declarations.push(`export interface ${name} ${this.members(members, '')}`);
  }

  print(): string {
    const imports = [...this.imports].sort().join('\n');
    return `${[imports, ...this.declarations].filter(Boolean).join('\n\n')}\n`;
  }

  private members(fields: Fields, modifier: '?' | ''): string {
    const lines = [...fields].map(([key, { type }]) => {
      const property = /^[$\w]+$/.test(key) ? key : `'${key}'`;
      return `  readonly ${property}${modifier}: ${this.expression(type)};`;
    });
    return ['{', ...lines, '}'].join('\n');
  }

  private expression(type: string): string {
    if (type.startsWith('{}')) return `Readonly<Record<string, ${this.expression(type.slice(2))}>>`;
    if (type.startsWith('[]')) {
      const item = this.expression(type.slice(2));
      return `readonly ${item.includes(' ') ? `(${item})` : item}[]`;
    }
    if (type === 'any') this.imports.add("import type { Json } from '../../model/json.ts';");
    return ownValue(PRIMITIVES, type) ?? this.reference(type);
  }

  private reference(type: string): string {
    const { module, name } = splitType(type);
    if (module === this.module) return name;
    const alias = module.replace('-v', 'V');
    this.imports.add(`import type * as ${alias} from './${module}.ts';`);
    return `${alias}.${name}`;
  }
}

function splitType(type: string): { module: string; name: string } {
  const dot = type.indexOf('.');
  return { module: type.slice(0, dot), name: type.slice(dot + 1) };
}
