import type { Deprecation, KindEntry } from '../../src/kube/table-entries.ts';
import type { Client } from '../cluster/client.ts';
import { withCluster } from '../cluster/cluster.ts';
import { type Fields, type GroupVersionKind, type OpenApi, readTypes, typeName } from './openapi.ts';

/** What one release serves. */
export interface Survey {
  readonly minor: number;
  readonly kinds: ReadonlyMap<string, KindEntry>;
  readonly types: ReadonlyMap<string, Fields>;
  /** The names of its feature gates. */
  readonly gates: readonly string[];
}

const EVERY_API = ['--runtime-config=api/all=true', '--feature-gates=AllAlpha=true,AllBeta=true'];
const COLLECTION_PATH = /^\/(?:api|apis\/[^/]+)\/[^/]+\/(?:namespaces\/\{namespace\}\/)?\w+$/;
const GATE_METRIC = /(?<=^kubernetes_feature_enabled\{name=")\w+/gm;
const DEPRECATION_WARNING = /is deprecated in v1\.(\d+)\+(?:, unavailable in v1\.(\d+)\+)?(?:; use (\S+) (\w+))?/;

/** Asks two servers: one as it comes, and one with every alpha and beta API turned on. */
export async function surveyRelease(release: string): Promise<Survey> {
  const standard = await withCluster({ release }, ({ client }) => client.get<OpenApi>('/openapi/v2'));
  const servedByDefault = collectionPaths(standard);

  return withCluster({ release, flags: EVERY_API }, async ({ client }) => {
    const openApi = await client.get<OpenApi>('/openapi/v2');
    const definitionNames = definitionsByKind(openApi);
    const kinds = new Map<string, KindEntry>();
    const roots: string[] = [];
    for (const [key, path] of collectionPaths(openApi)) {
      const definitionName = definitionNames.get(key);
      if (!definitionName) throw new Error(`${release} serves ${key} and has no definition of it`);
      roots.push(definitionName);
      kinds.set(key, {
        type: typeName(definitionName),
        plural: path.slice(path.lastIndexOf('/') + 1),
        namespaced: isNamespaced(path),
        access: accessOf(openApi, path),
        needsFlags: servedByDefault.has(key) ? undefined : true,
        deprecation: await askDeprecation(client, path),
      });
    }
    const gates = (await client.send('/metrics')).body.match(GATE_METRIC) ?? [];
    return { minor: Number(release.split('.')[1]), kinds, types: readTypes(openApi, roots), gates };
  });
}

/** Where each kind is listed or created. Subresources such as Scale have no such path. */
function collectionPaths({ paths }: OpenApi): Map<string, string> {
  const byKind = new Map<string, string>();
  for (const [path, { get, post }] of Object.entries(paths)) {
    const kind = (post ?? get)?.['x-kubernetes-group-version-kind'];
    if (!kind || !COLLECTION_PATH.test(path)) continue;
    // A namespaced kind has a second path, which lists it across all namespaces.
    if (isNamespaced(path) || !byKind.has(keyOf(kind))) byKind.set(keyOf(kind), path);
  }
  return byKind;
}

function definitionsByKind({ definitions }: OpenApi): Map<string, string> {
  return new Map(
    Object.entries(definitions).flatMap(([name, definition]) =>
      (definition['x-kubernetes-group-version-kind'] ?? []).map((kind) => [keyOf(kind), name] as const),
    ),
  );
}

function keyOf({ group, version, kind }: GroupVersionKind): string {
  return [group, version, kind].filter(Boolean).join('/');
}

function isNamespaced(path: string): boolean {
  return path.includes('{namespace}');
}

function accessOf({ paths }: OpenApi, path: string): KindEntry['access'] {
  if (!paths[path]?.post) return 'read-only';
  return paths[path].get ? 'stored' : 'request';
}

/** OpenAPI does not say what is deprecated, but the server warns of it on any request, even for a missing object. */
async function askDeprecation(client: Client, path: string): Promise<Deprecation | undefined> {
  const { warnings } = await client.send(`${path.replace('{namespace}', 'default')}/absent`);
  const [, deprecatedIn, removalIn, apiVersion, kind] = DEPRECATION_WARNING.exec(warnings.join('\n')) ?? [];
  if (!deprecatedIn) return undefined;
  return {
    deprecatedIn: Number(deprecatedIn),
    removalIn: removalIn ? Number(removalIn) : undefined,
    successor: kind && `${apiVersion}/${kind}`,
  };
}
