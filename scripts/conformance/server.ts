import { builtinKind } from '../../src/kube/kinds.ts';
import { type JsonObject, stringifyJson } from '../../src/model/json.ts';
import type { ResourceId } from '../../src/model/resource.ts';
import type { Answer, Client } from '../cluster/client.ts';
import { customEndpoint } from './custom-kinds.ts';
import { resourceOf } from './files.ts';
import { placesIn } from './places.ts';

const CREATED = 201;
const HIGHEST_PORT = 65_535;

/** Refusals that come from what the cluster holds or how it was started, which no offline check can know. */
const ABOUT_THE_CLUSTER =
  /already exists|already allocated|not in the valid range|does not match the current range|not configured on this cluster|when serviceAccountName is not set|label on the containing namespace|only dynamically provisioned pvc/;

export interface Verdict {
  readonly outcome: 'accepted' | 'refused' | 'depends on the cluster';
  readonly message: string;
  readonly warnings: readonly string[];
  /** The object as the server would have stored it. */
  readonly stored?: JsonObject;
}

/** Creates the object as a dry run, with strict field validation. */
export async function askServer(client: Client, object: JsonObject): Promise<Verdict> {
  const collection = collectionOf(resourceOf(object).id);
  if (!collection) return { outcome: 'depends on the cluster', message: 'its CRD is not installed', warnings: [] };
  return verdictOn(await create(client, collection, object), object);
}

export function collectionOf(id: ResourceId): string | undefined {
  const entry = builtinKind(id) ?? customEndpoint(id);
  if (!entry) return undefined;
  const root = id.apiVersion === 'v1' ? '/api' : '/apis';
  const scope = entry.namespaced ? `/namespaces/${encodeURIComponent(id.namespace || 'default')}` : '';
  return `${root}/${id.apiVersion}${scope}/${entry.plural}`;
}

export function verdictOn({ status, body, warnings }: Answer, object: JsonObject): Verdict {
  const { id } = resourceOf(object);
  const answer = body.startsWith('{') ? JSON.parse(body) : { message: body };
  if (status >= 200 && status < 300) return { outcome: 'accepted', message: '', warnings, stored: answer };
  const message = `${status} ${answer.message}`;
  const isSwitchedOff = status === 404 && builtinKind(id)?.needsFlags;
  return {
    outcome: isSwitchedOff || ABOUT_THE_CLUSTER.test(message) ? 'depends on the cluster' : 'refused',
    message,
    warnings,
  };
}

/** A dry run takes any number as a node port, so a Service with one that is no port is also created for real. */
async function create(client: Client, collection: string, object: JsonObject): Promise<Answer> {
  const body = stringifyJson(object);
  const dryRun = await post(client, `${collection}?dryRun=All&fieldValidation=Strict`, body);
  if (dryRun.status !== CREATED || !hasImpossibleNodePort(object)) return dryRun;
  const real = await post(client, collection, body);
  if (real.status === CREATED)
    await client.send(`${collection}/${JSON.parse(real.body).metadata.name}`, { method: 'DELETE' });
  return real;
}

function hasImpossibleNodePort(object: JsonObject): boolean {
  if (object.kind !== 'Service') return false;
  return placesIn(object).some(
    ({ path, value }) => /nodePort$/i.test(String(path.at(-1))) && (Number(value) < 0 || Number(value) > HIGHEST_PORT),
  );
}

/** Some invalid objects crash the server's handler, which then hangs up. A second try tells that from a stale connection. */
async function post(client: Client, path: string, body: string, triesLeft = 1): Promise<Answer> {
  try {
    return await client.send(path, { method: 'POST', body });
  } catch (error) {
    if (!(error instanceof Error && 'code' in error && error.code === 'ECONNRESET')) throw error;
    return triesLeft > 0
      ? post(client, path, body, triesLeft - 1)
      : { status: 500, body: 'the server hung up', warnings: [] };
  }
}
