import { setTimeout as sleep } from 'node:timers/promises';
import { type JsonObject, stringifyJson } from '../../../src/model/json.ts';
import type { Answer, Call, Client } from '../../cluster/client.ts';
import type { ControlPlane } from '../../cluster/control-plane.ts';
import { resourceOf } from '../files.ts';
import { collectionOf } from '../server.ts';

const REFUSALS = [400, 403, 422];
const TRIES = 10;
const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 1000;
/** It ends a round that hangs, and never decides a verdict. */
const PATIENCE_MS = 300_000;

/** Returns the server's reason if it refuses the object. */
export async function create(client: Client, object: JsonObject): Promise<string | undefined> {
  const { status, body } = await post(client, object, 'fieldValidation=Strict');
  if (status === 201) return undefined;
  if (REFUSALS.includes(status)) return JSON.parse(body).message;
  throw new Error(`${pathOf(object)} could not be created: ${body}`);
}

/** The object as it would be stored, or the refusal. */
export async function dryRun(client: Client, object: JsonObject): Promise<string> {
  return (await post(client, object, 'dryRun=All')).body;
}

/** Creates or changes an object that the server must accept. */
export async function apply(client: Client, object: JsonObject): Promise<void> {
  await patch(client, `${pathOf(object)}?fieldManager=conformance&force=true`, object, 'apply-patch+yaml');
}

/** Returns the changed object. The caller vouches for its type. */
export async function patch<T>(
  client: Client,
  path: string,
  change: JsonObject,
  type = 'merge-patch+json',
): Promise<T> {
  const call = { method: 'PATCH', contentType: `application/${type}`, body: stringifyJson(change) } as const;
  const { status, body } = await send(client, path, call);
  if (status >= 300) throw new Error(`${path} could not be changed: ${body}`);
  return JSON.parse(body);
}

export async function list<T>(client: Client, path: string): Promise<T[]> {
  return (await client.get<{ items: T[] }>(path)).items;
}

export function pathOf(object: JsonObject): string {
  const { id } = resourceOf(object);
  return `${collectionOf(id)}/${id.name}`;
}

/** Looks again, ever less often, until there is something to see. */
export async function waitFor<T>(plane: ControlPlane, what: string, look: () => Promise<T | false>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (let pause = FIRST_PAUSE_MS; Date.now() < deadline; pause = Math.min(pause * 1.5, LONGEST_PAUSE_MS)) {
    plane.assertRunning();
    const seen = await look();
    if (seen !== false) return seen;
    await sleep(pause);
  }
  throw new Error(`gave up waiting for ${what}`);
}

function post(client: Client, object: JsonObject, query: string): Promise<Answer> {
  return send(client, `${collectionOf(resourceOf(object).id)}?${query}`, {
    method: 'POST',
    body: stringifyJson(object),
  });
}

/** Two requests that charge one quota can conflict, and a busy server asks to be called again. */
async function send(client: Client, path: string, call: Call): Promise<Answer> {
  for (let tries = 1; ; tries++) {
    const answer = await client.send(path, call);
    if (tries === TRIES || ![409, 429].includes(answer.status)) return answer;
    await sleep(FIRST_PAUSE_MS * tries);
  }
}
