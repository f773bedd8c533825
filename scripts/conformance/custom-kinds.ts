import { prepareFor } from '../../src/admit/prepare.ts';
import type { KindId } from '../../src/kube/kinds.ts';
import { stringifyJson } from '../../src/model/json.ts';
import type { Resource } from '../../src/model/resource.ts';
import { Catalog, type CatalogSources, type Lookup } from '../../src/schema/custom/catalog.ts';
import type { CustomKind } from '../../src/schema/custom/definition.ts';
import type { Client } from '../cluster/client.ts';
import { resourceOf, SEEDS, specimensIn } from './files.ts';
import { pollUntil } from './poll.ts';

const DEFINITIONS = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions';

const seeds = { resources: specimensIn(SEEDS).map(({ object }) => resourceOf(object)) };
const project: CatalogSources = { targets: [seeds], definitions: { named: [], found: [] }, schemas: new Map() };

/** What the CRDs among the seeds say of a kind. */
export const lookUp: (id: KindId) => Lookup | undefined = new Catalog(project).within(seeds);

export function customKind(id: KindId): CustomKind | undefined {
  const lookup = lookUp(id);
  return lookup?.type === 'served' ? lookup.kind : undefined;
}

/** Loads what the gate needs to judge these objects beside the seeds. */
export function prepareGate(resources: readonly Resource[]): Promise<void> {
  return prepareFor({ ...project, targets: [seeds, { resources }] });
}

export function customEndpoint(id: KindId): { readonly plural: string; readonly namespaced: boolean } | undefined {
  const spec = customKind(id)?.definition?.spec.value;
  return spec && { plural: spec.names?.plural ?? '', namespaced: spec.scope === 'Namespaced' };
}

/** Creates the CRDs that have objects among the seeds, and waits until those are served. */
export async function installDefinitions(client: Client): Promise<void> {
  const definitions = seeds.resources.flatMap(({ id }) => customKind(id)?.definition?.spec.resource ?? []);
  for (const { id, written } of new Set(definitions)) {
    const { status, body } = await client.send(DEFINITIONS, { method: 'POST', body: stringifyJson(written) });
    if (status !== 201) throw new Error(`the server refused the CRD ${id.name}: ${body}`);
  }
  for (const { id } of seeds.resources) {
    const endpoint = customEndpoint(id);
    if (endpoint) await waitUntilServed(client, `/apis/${id.apiVersion}/${endpoint.plural}`);
  }
}

function waitUntilServed(client: Client, collection: string): Promise<void> {
  const isServed = async (): Promise<boolean> => (await client.send(collection)).status === 200;
  return pollUntil(isServed, `the server does not serve ${collection}`);
}
