import type { Finding } from '../../../../model/finding.ts';
import { isJsonArray, isJsonObject, type Json } from '../../../../model/json.ts';
import { remembered } from '../../../../model/maps.ts';
import { quote } from '../../../../model/wording.ts';
import type { ChartJob } from '../../job.ts';
import type { ChartFile } from '../chart-file.ts';
import { type ChartTree, valueIn } from '../tree.ts';

/** What Helm was given when it failed. */
export interface Scene {
  readonly job: ChartJob;
  readonly tree: ChartTree;
  /** The job's values files. */
  readonly values: readonly ChartFile[];
}

export const MISSING_VALUE = 'render/helm-missing-value';
const SECRET_KEY = /pass|pwd|secret|token|key|cert|credential|auth|dsn|stringData/i;
const SHORTEST_SECRET = 4;
const LONGEST_MESSAGE = 400;

const secretTexts = new WeakMap<Scene, readonly string[]>();

export function hasOwnValues({ values, set = {} }: ChartJob): boolean {
  return values.length > 0 || Object.keys(set).length > 0;
}

export function missingValue(at: Finding['at'], what: string, { of }: ChartJob): Finding {
  return {
    rule: MISSING_VALUE,
    reason: 'required',
    message: `the chart was not checked, because its default values are not enough: ${what}`,
    help: `Put values in ci/test-values.yaml in the chart, or list a target with chart: ${quote(of.directory)} and its values in the config file.`,
    at,
  };
}

/** Helm's words on one line. They may quote a value, and nothing tells which values end up in a Secret but their keys. */
export function inPublic(said: string, scene: Scene): string {
  const line = remembered(secretTexts, scene, () => secretTextsOf(scene))
    .reduce((text, secret) => text.replaceAll(secret, '***'), said)
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/\.$/, '');
  return line.length > LONGEST_MESSAGE ? `${line.slice(0, LONGEST_MESSAGE).toWellFormed()}…` : line;
}

/** Each form in which Helm may quote one, longest first. */
function secretTextsOf({ job, tree, values }: Scene): string[] {
  const files = [...values, ...tree.files.filter(({ path }) => /(?:^|\/)values\.yaml$/.test(path))];
  const texts = [job.set, ...files.map((file) => valueIn(file, []))]
    .flatMap((value) => secretsIn(value, false))
    .flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1), Buffer.from(secret).toString('base64')]);
  return [...new Set(texts)].sort((left, right) => right.length - left.length);
}

function secretsIn(value: Json | undefined, isSecret: boolean): string[] {
  if (isJsonArray(value)) return value.flatMap((item) => secretsIn(item, isSecret));
  if (isJsonObject(value)) {
    const isSecretHere = isSecret || (typeof value.name === 'string' && SECRET_KEY.test(value.name));
    return Object.entries(value).flatMap(([key, member]) => secretsIn(member, isSecretHere || SECRET_KEY.test(key)));
  }
  const text = value === null || value === undefined || typeof value === 'boolean' ? '' : String(value);
  return isSecret && text.length >= SHORTEST_SECRET ? [text] : [];
}
