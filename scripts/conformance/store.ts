import { isJsonArray, isJsonObject, type Json, type JsonObject, stringifyJson } from '../../src/model/json.ts';
import { valueAt } from '../../src/model/path.ts';
import type { Answer, Client } from '../cluster/client.ts';
import { resourceOf } from './files.ts';
import { pollUntil } from './poll.ts';
import { collectionOf, type Verdict, verdictOn } from './server.ts';

const CREATED = 201;
const NOT_FOUND = 404;
const CONFLICT = 409;

/** Stores the object as a running cluster would hold it. False if the server will not have it. */
export async function store(client: Client, object: JsonObject): Promise<boolean> {
  if ((await apply(client, object, '')).status !== CREATED) return false;
  if (object.kind === 'PersistentVolumeClaim') await bind(client, object);
  if (object.kind === 'CustomResourceDefinition') await waitFor(client, object, isEstablished);
  return true;
}

/** Applies the object over the stored one, if there is one, as a dry run. */
export async function askToApply(client: Client, object: JsonObject): Promise<Verdict> {
  const answer = await apply(client, object, '&dryRun=All');
  // A uid or resourceVersion in the file is a condition on what the cluster holds.
  const isConditional = answer.status === CONFLICT || /metadata\.(uid|resourceVersion)|ParseUint/.test(answer.body);
  const { outcome, message } = verdictOn(answer, object);
  return { outcome: isConditional ? 'depends on the cluster' : outcome, message, warnings: [] };
}

/** No controller runs, so nothing else would take the finalizers off. */
export async function remove(client: Client, object: JsonObject): Promise<void> {
  const path = pathOf(object);
  await client.send(`${path}?gracePeriodSeconds=0`, { method: 'DELETE' });
  await merge(client, path, { metadata: { finalizers: null } });
  if (object.kind === 'Namespace') {
    const { apiVersion = '', kind } = object;
    const body = stringifyJson({ apiVersion, kind, metadata: { name: resourceOf(object).id.name } });
    await client.send(`${path}/finalize`, { method: 'PUT', body });
  }
  await waitFor(client, object, ({ status }) => status === NOT_FOUND);
}

function apply(client: Client, object: JsonObject, options: string): Promise<Answer> {
  return client.send(`${pathOf(object)}?fieldManager=conformance&force=true&fieldValidation=Strict${options}`, {
    method: 'PATCH',
    contentType: 'application/apply-patch+yaml',
    body: stringifyJson(object),
  });
}

async function bind(client: Client, claim: JsonObject): Promise<void> {
  const capacity = { storage: valueAt(claim, ['spec', 'resources', 'requests', 'storage']) ?? null };
  const currentVolumeAttributesClassName = valueAt(claim, ['spec', 'volumeAttributesClassName']) || null;
  const status = { phase: 'Bound', capacity, currentVolumeAttributesClassName };
  const answer = await merge(client, `${pathOf(claim)}/status`, { status });
  if (answer.status !== 200) throw new Error(`the claim could not be bound: ${answer.body}`);
}

function merge(client: Client, path: string, patch: Json): Promise<Answer> {
  return client.send(path, {
    method: 'PATCH',
    contentType: 'application/merge-patch+json',
    body: stringifyJson(patch),
  });
}

function isEstablished({ body }: Answer): boolean {
  const conditions = valueAt(JSON.parse(body), ['status', 'conditions']);
  return (
    isJsonArray(conditions) &&
    conditions.some((one) => isJsonObject(one) && one.type === 'Established' && one.status === 'True')
  );
}

function waitFor(client: Client, object: JsonObject, isDone: (answer: Answer) => boolean): Promise<void> {
  const path = pathOf(object);
  return pollUntil(async () => isDone(await client.send(path)), `${path} did not settle`);
}

function pathOf(object: JsonObject): string {
  const { id } = resourceOf(object);
  return `${collectionOf(id)}/${encodeURIComponent(id.name)}`;
}
