import { decodeBase64, decodedLength } from '../../../kube/base64.ts';
import type { Secret } from '../../../kube/generated/core-v1.ts';
import type { Field } from '../../../model/field.ts';
import { isJsonObject, parseJson } from '../../../model/json.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { nearest } from '../../../model/spelling.ts';
import { listOf, quote } from '../../../model/wording.ts';
import { named } from '../../checks/describe.ts';
import { kind } from '../../selectors.ts';
import { checkEntries } from './entries.ts';

const ACCOUNT_ANNOTATION = 'kubernetes.io/service-account.name';

interface SecretTypeContents {
  readonly keys: readonly string[];
  /** One of the keys is enough. */
  readonly isEither?: boolean;
  checkValue?(entry: Field<string>, context: Context): void;
}

const CONTENTS_BY_TYPE: ReadonlyMap<string, SecretTypeContents> = new Map<string, SecretTypeContents>([
  ['kubernetes.io/basic-auth', { keys: ['username', 'password'], isEither: true }],
  ['kubernetes.io/dockercfg', { keys: ['.dockercfg'], checkValue: checkDockerConfig }],
  ['kubernetes.io/dockerconfigjson', { keys: ['.dockerconfigjson'], checkValue: checkDockerConfig }],
  ['kubernetes.io/ssh-auth', { keys: ['ssh-privatekey'], checkValue: checkPrivateKey }],
  ['kubernetes.io/tls', { keys: ['tls.crt', 'tls.key'] }],
]);

export const invalidSecret: Rule<Secret> = defineRule<Secret>({
  id: 'builtin/invalid-secret',
  severity: 'error',
  summary: 'A Secret that the API server would refuse.',
  details: `\`stringData\` is merged into \`data\`, and wins where both have a key. Keys take only letters, digits, \`-\`, \`_\` and \`.\`,
and the decoded values together at most 1 MiB. The built-in types need their own keys, such as \`tls.crt\` and \`tls.key\`. A Docker
configuration must be a JSON object, and a service account token must name its account in an annotation. No finding shows a value.`,
  upstream: 'kubernetes: pkg/apis/core/validation, ValidateSecret',
  on: kind('v1/Secret'),
  check(secret, context): void {
    const fields = Object.keys(secret.value?.data ?? {}).map((key) => entryOf(secret, key));
    const entries = fields.map((field) => ({ field, bytes: decodedLength(field.value ?? '') ?? 0 }));
    checkEntries(entries, context);
    const type = secret.value?.type ?? '';
    const contents = CONTENTS_BY_TYPE.get(type);
    if (contents) checkContents(secret, contents, context);
    if (type === 'kubernetes.io/service-account-token') checkAccountName(secret, context);
  },
});

/** A value of the merged data, in base64, at the place where it was written. */
export function entryOf(secret: Field<Secret>, key: string): Field<string> {
  const merged = secret.at('data').at(key);
  const plain = secret.at('stringData').at(key);
  return plain.isWritten || !secret.at('data').isWritten ? plain.with(merged.value) : merged;
}

function checkContents(secret: Field<Secret>, contents: SecretTypeContents, context: Context): void {
  const { keys, isEither, checkValue } = contents;
  const entries = keys.map((key) => entryOf(secret, key));
  for (const entry of entries) if (entry.isSet) checkValue?.(entry, context);

  const missing = entries.filter(({ isSet }) => !isSet);
  const [first] = missing;
  if (!first || (isEither && missing.length < keys.length)) return;
  const type = secret.at('type');
  const wanted = listOf(
    missing.map(({ key }) => quote(key)),
    isEither ? 'or' : 'and',
  );
  const slip = nearest(
    first.key,
    Object.keys(secret.value?.data ?? {}).filter((key) => !keys.includes(key)),
  );
  context.report.required(
    slip ? entryOf(secret, slip).asKey() : first,
    `a Secret of ${named(type)} needs ${wanted}`,
    slip ? `Did you mean ${quote(first.key)}?` : `Add ${wanted} under data or stringData, or use the type "Opaque".`,
    { field: type, message: 'the type' },
  );
}

function checkPrivateKey(entry: Field<string>, { report }: Context): void {
  if (decodedLength(entry.value ?? '') === 0)
    report.required(entry, `${entry.label} must not be empty`, 'Set it to the private key.');
}

function checkDockerConfig(entry: Field<string>, { report }: Context): void {
  const text = decodeBase64(entry.value);
  if (text === undefined) return;
  const config = parseJson(text);
  // Go also reads `null` as a map.
  if (config === null || isJsonObject(config)) return;
  report.invalid(
    entry,
    `${entry.label} does not hold a JSON object`,
    'Write the JSON as it is under stringData, or in base64 under data. "kubectl create secret docker-registry" makes one.',
  );
}

function checkAccountName(secret: Field<Secret>, { report }: Context): void {
  const account = secret.at('metadata').at('annotations').at(ACCOUNT_ANNOTATION);
  if (account.value) return;
  report.required(
    account,
    'a service account token does not say whose it is',
    `Set the annotation "${ACCOUNT_ANNOTATION}" to the name of a ServiceAccount.`,
    { field: secret.at('type'), message: 'the type' },
  );
}
