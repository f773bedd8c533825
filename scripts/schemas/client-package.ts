import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export interface Attribute {
  readonly baseName: string;
  /** As TypeScript: `Array<V1EnvVar>`. */
  readonly type: string;
  readonly format: string;
}

export interface ClientKind {
  /** `V1Pod`. */
  readonly model: string;
  readonly plural: string;
  readonly namespaced: boolean;
  /** The last release that the package saw serve it. It keeps the files of APIs that have gone. */
  readonly lastSeenIn: number;
}

/** What `@kubernetes/client-node` knows of the release that it was generated from. */
export interface ClientPackage {
  readonly minor: number;
  /** The kinds that can be created, by keys such as `apps/v1/Deployment`. */
  readonly kinds: ReadonlyMap<string, ClientKind>;
  attributesOf(model: string): readonly Attribute[];
}

const RELEASE_STAMP = /OpenAPI spec version: (?:v|release-)1\.(\d+)/;
const COLLECTION_PATH = /localVarPath = '\/apis?\/((?:[\w.]+\/)?v\w+)\/(namespaces\/\{namespace\}\/)?(\w+)'/;
const BODY_MODEL = /serialize\(body, "(\w*?V\d+(?:(?:alpha|beta)\d+)?(\w+))"/;
const ATTRIBUTES = /\.attributeTypeMap = (\[.*?\]);\n/s;

/** Reads the package's files as text, and runs none of them. */
export function readClientPackage(): ClientPackage {
  const root = join(dirname(fileURLToPath(import.meta.resolve('@kubernetes/client-node'))), 'gen');
  const read = (...path: readonly string[]): string => readFileSync(join(root, ...path), 'utf8');
  const apis = readdirSync(join(root, 'apis')).filter((name) => name.endsWith('Api.js'));
  const releaseOf = (model: string): number => {
    const minor = RELEASE_STAMP.exec(read('models', `${model}.js`))?.[1];
    if (!minor) throw new Error(`@kubernetes/client-node does not say which release ${model} comes from`);
    return Number(minor);
  };
  return {
    minor: releaseOf('V1Pod'),
    kinds: new Map(apis.sort().flatMap((name) => kindsIn(read('apis', name), releaseOf))),
    attributesOf(model: string): readonly Attribute[] {
      const attributes = ATTRIBUTES.exec(read('models', `${model}.js`))?.[1];
      if (!attributes) throw new Error(`@kubernetes/client-node lists no attributes of ${model}`);
      return JSON.parse(attributes);
    },
  };
}

function kindsIn(source: string, releaseOf: (model: string) => number): [string, ClientKind][] {
  return source.split(/\basync (?=\w+\()/).flatMap((method): [string, ClientKind][] => {
    const [, apiVersion, namespace, plural] = COLLECTION_PATH.exec(method) ?? [];
    const [, model, kind] = BODY_MODEL.exec(method) ?? [];
    if (!method.startsWith('create') || !plural || !model) return [];
    return [
      [`${apiVersion}/${kind}`, { model, plural, namespaced: namespace !== undefined, lastSeenIn: releaseOf(model) }],
    ];
  });
}
