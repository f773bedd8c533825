import { setTimeout } from 'node:timers/promises';
import type { Client } from '../../scripts/cluster/client.ts';
import { stringifyJson } from '../../src/model/json.ts';
import { SCHEMA, SPECIMEN } from './table.ts';

interface Cause {
  readonly field?: string;
  readonly message: string;
}

export interface ServerVerdict {
  readonly verdict: 'holds' | 'fails' | 'errs' | 'does not compile';
  readonly message: string;
}

/** Installs one CRD with every rule that compiles, and creates the specimen. */
export async function serverVerdicts(client: Client, rules: readonly string[]): Promise<Map<string, ServerVerdict>> {
  const verdicts = new Map<string, ServerVerdict>();
  const refusals = await install(client, rules);
  for (const { field = '', message } of refusals) {
    const rule = rules[Number(/validations\[(\d+)\]/.exec(field)?.[1])];
    if (rule) verdicts.set(rule, { verdict: 'does not compile', message });
  }
  const accepted = rules.filter((rule) => !verdicts.has(rule));
  const [problem] = refusals.length > 0 ? await install(client, accepted) : [];
  if (problem) throw new Error(problem.message);

  for (const rule of accepted) verdicts.set(rule, { verdict: 'holds', message: '' });
  for (const { message } of await post(client, '/apis/example.com/v1/specimens', stringifyJson(SPECIMEN))) {
    const [, asError, index] = /(rule: )?#(\d+)$/.exec(message) ?? [];
    const rule = accepted[Number(index)];
    if (!rule) throw new Error(message);
    verdicts.set(rule, { verdict: asError ? 'errs' : 'fails', message });
  }
  return verdicts;
}

function install(client: Client, rules: readonly string[]): Promise<Cause[]> {
  const validations = rules.map((rule, index) => ({ rule, message: `#${index}` }));
  const schema = { openAPIV3Schema: { ...SCHEMA, 'x-kubernetes-validations': validations } };
  const spec = {
    group: 'example.com',
    scope: 'Cluster',
    names: { kind: 'Specimen', plural: 'specimens' },
    versions: [{ name: 'v1', served: true, storage: true, schema }],
  };
  const body = JSON.stringify({ metadata: { name: 'specimens.example.com' }, spec });
  return post(client, '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', body);
}

async function post(client: Client, path: string, body: string, triesLeft = 100): Promise<Cause[]> {
  const answer = await client.send(path, { method: 'POST', body });
  if (answer.status === 201) return [];
  if (answer.status === 422) return JSON.parse(answer.body).details.causes;
  if (answer.status !== 404 || triesLeft === 0) throw new Error(answer.body);
  // A new CRD takes a moment to be served.
  await setTimeout(100);
  return post(client, path, body, triesLeft - 1);
}
