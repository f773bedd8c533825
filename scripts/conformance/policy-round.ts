import { type JsonObject, stringifyJson } from '../../src/model/json.ts';
import type { Answer, Client } from '../cluster/client.ts';
import { withCluster } from '../cluster/cluster.ts';
import { resourceOf, specimensIn } from './files.ts';
import { withValueAt } from './places.ts';
import { PolicyObjects } from './policy-objects.ts';
import { pollUntil } from './poll.ts';
import type { Plan } from './round.ts';
import { collectionOf } from './server.ts';

const POLICY_DIRECTORIES = ['examples/policies', '__tests__/policies'];
const CONCURRENT_REQUESTS = 4;
const MOST_STORED = 12;
const UPDATE_EVERY = 6;
/** The server cuts and drops warnings from here on, in no fixed order. */
const MOST_WARNING_CHARACTERS = 4096;
const ECHO = /^Validation failed for ValidatingAdmissionPolicy '([^']+)' with binding 'echo-\d+': (.*)$/s;
const DENIAL = /ValidatingAdmissionPolicy '[^']+' (with binding '[^']+' )?denied request/;

export interface PolicyTrial {
  readonly object: JsonObject;
  readonly previous?: JsonObject;
  readonly isDenied: boolean;
  /** Each validation that failed, whatever its binding's actions. */
  readonly failures: readonly (readonly [policy: string, message: string])[];
}

export function installedObjects(): JsonObject[] {
  return POLICY_DIRECTORIES.flatMap(specimensIn).map(({ object }) => object);
}

/** Puts objects to a real server that holds the policies, until `count` of them have got as far as those. */
export function runPolicyRound(plan: Plan): Promise<PolicyTrial[]> {
  const objects = new PolicyObjects(plan);
  const installed = installedObjects();
  const isPolicyPart = ({ kind }: JsonObject): boolean => String(kind).startsWith('ValidatingAdmissionPolicy');
  return withCluster({ release: plan.release }, async ({ client }) => {
    for (const object of installed.filter((one) => !isPolicyPart(one))) await store(client, object);
    const stored = await storeSome(client, objects);
    for (const object of [...installed.filter(isPolicyPart), ...echoesOf(installed)]) await store(client, object);
    await waitUntilEnforced(client);
    const trials: PolicyTrial[] = [];
    for (let turn = 0; trials.length < plan.count; ) {
      const batch = Array.from({ length: CONCURRENT_REQUESTS }, () => {
        const previous = ++turn % UPDATE_EVERY === 0 ? stored[(turn / UPDATE_EVERY) % stored.length] : undefined;
        return ask(client, previous ? objects.varied(previous) : objects.next(), previous);
      });
      trials.push(...(await Promise.all(batch)).filter((trial) => trial !== undefined));
    }
    return trials.slice(0, plan.count);
  });
}

/** A denial names only the first failure, so each binding gets a twin that warns of them all. */
function echoesOf(installed: readonly JsonObject[]): JsonObject[] {
  return installed
    .filter(({ kind }) => kind === 'ValidatingAdmissionPolicyBinding')
    .map((binding, index) =>
      withValueAt({ ...binding, metadata: { name: `echo-${index}` } }, ['spec', 'validationActions'], ['Warn']),
    );
}

async function storeSome(client: Client, objects: PolicyObjects): Promise<JsonObject[]> {
  const stored: JsonObject[] = [];
  for (let tries = 0; stored.length < MOST_STORED && tries < MOST_STORED * 50; tries++) {
    const object = withValueAt(objects.next(), ['metadata', 'name'], `stored-${tries}`);
    if (/^(Deployment|ConfigMap)$/.test(String(object.kind)) && (await send(client, object, 'POST', '')).status === 201)
      stored.push(object);
  }
  return stored;
}

async function store(client: Client, object: JsonObject): Promise<void> {
  const { status, body } = await send(client, object, 'POST', '?fieldValidation=Strict');
  if (status !== 201) throw new Error(`the server refused ${resourceOf(object).id.name}: ${body}`);
}

/** The policy `changes` is installed last, and `many-params` needs its params to be loaded. */
function waitUntilEnforced(client: Client): Promise<void> {
  const metadata = { name: 'limits', namespace: 'prod', labels: { tier: 'prod', team: 'a' } };
  return pollUntil(async () => {
    const answer = await send(client, { apiVersion: 'v1', kind: 'ConfigMap', metadata }, 'PUT', '/limits?dryRun=All');
    const policies = failuresIn(answer).map(([policy]) => policy);
    return policies.includes('changes') && policies.includes('many-params');
  }, 'the server does not enforce the policies');
}

/**
 * A changed object must pass both as new and as an update. Undefined if the server refuses it before any policy, or may
 * not have named every failure.
 */
async function ask(
  client: Client,
  object: JsonObject,
  previous: JsonObject | undefined,
): Promise<PolicyTrial | undefined> {
  const answers = [await send(client, object, 'POST', '?dryRun=All')];
  if (previous) answers.push(await send(client, object, 'PUT', `/${resourceOf(object).id.name}?dryRun=All`));
  const isDenial = ({ body }: Answer): boolean => DENIAL.test(body);
  // The server finds that a name is taken only after admission.
  const isAdmitted = ({ status, body }: Answer): boolean => status < 300 || JSON.parse(body).reason === 'AlreadyExists';
  if (!answers.every((answer) => isDenial(answer) || isAdmitted(answer))) return undefined;
  if (answers.some(({ warnings }) => warnings.join('').length >= MOST_WARNING_CHARACTERS)) return undefined;
  return { object, previous, isDenied: answers.some(isDenial), failures: answers.flatMap(failuresIn) };
}

function failuresIn({ warnings }: Answer): PolicyTrial['failures'] {
  return warnings.flatMap((warning) => {
    const [, policy, message = ''] = ECHO.exec(warning) ?? [];
    return policy ? [[policy, message] as const] : [];
  });
}

function send(client: Client, object: JsonObject, method: 'POST' | 'PUT', suffix: string): Promise<Answer> {
  return client.send(`${collectionOf(resourceOf(object).id)}${suffix}`, { method, body: stringifyJson(object) });
}
