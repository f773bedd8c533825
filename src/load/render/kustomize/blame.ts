import type { Finding, TextSite } from '../../../model/finding.ts';
import { isJsonArray, isJsonObject, type Json } from '../../../model/json.ts';
import { type Path, valueAt } from '../../../model/path.ts';
import type { Reader } from '../../files/reader.ts';
import { readOutput } from '../../manifests/classify.ts';
import type { Builder } from './builder.ts';
import { type Culprit, errorIn, findCulprit } from './culprit.ts';
import { BUILD_ERROR, NOT_BUILT } from './faults.ts';
import { type Input, siteIn } from './layer.ts';
import { type Explanation, explain } from './messages.ts';
import { hasSecrets } from './secrets.ts';
import type { Survey } from './survey.ts';

const REPEATED_KEY = 'yaml/duplicate-key';
const ABOUT_YAML = /yaml: |MalformedYAML|unable to parse|missing (?:kind|Resource metadata)|invalid document separator/;
const UNQUOTED_PLACEHOLDER = {
  rule: NOT_BUILT,
  reason: 'unsupported',
  message: 'Kustomize cannot read this placeholder until it is filled in, so this kustomization was not checked',
  help: 'Put the value in quotes, or fill it in during an earlier step and check the result.',
} as const;

/** The one finding for a build that failed. */
export async function blame(stderr: string, survey: Survey, builder: Builder, reader: Reader): Promise<Finding> {
  const error = builder.withoutScratch(errorIn(stderr));
  const culprit = await findCulprit(stderr, survey.top, builder);
  const { layer, step } = culprit;
  const inputs = layer.inputs.filter(({ at }) => at[0] === step?.[0] && at[1] === step?.[1]);
  if (ABOUT_YAML.test(error)) {
    // A repeated key shows only when the objects are printed, long after their layer was built.
    const suspects = /already defined/.test(error) ? [...inputs, ...survey.inputs] : inputs;
    const faults = suspects.flatMap((input) => faultsIn(input, reader));
    const fault = faults.find(({ rule }) => rule !== REPEATED_KEY) ?? faults[0];
    // kubectl lets a repeated key pass, so its own rule only warns.
    if (fault?.rule === REPEATED_KEY)
      return { ...fault, rule: BUILD_ERROR, message: 'Kustomize refuses a key that is written twice' };
    if (fault) return fault;
  }
  const explanation = explain(error, hasSecrets(survey, reader));
  const file = inputs.find(({ use, isDirectory }) => use === 'patch' && !isDirectory)?.file;
  const at = (file && siteInPatch(file, explanation, reader)) || siteInLayer(culprit, explanation, reader);
  return { ...explanation.fault, at };
}

function faultsIn({ use, file, isDirectory }: Input, reader: Reader): readonly Finding[] {
  if (isDirectory || use === 'secret') return [];
  const written = readOutput(file, reader.peek(file) ?? '').findings;
  const unquoted = written.find(({ rule }) => rule === 'gate/unresolved-placeholder');
  if (unquoted && use !== 'data') return [{ ...unquoted, ...UNQUOTED_PLACEHOLDER }];
  const read = reader
    .documentsOf(file)
    .flatMap(({ value, findings }) => findings.filter(({ rule }) => value === undefined || rule === REPEATED_KEY));
  if (use !== 'manifest') return use === 'data' && !/\.ya?ml$/.test(file) ? [] : read;
  return [...read, ...written.filter(({ rule }) => rule.startsWith('gate/'))];
}

function siteInPatch(file: string, { object, text }: Explanation, reader: Reader): TextSite | undefined {
  for (const document of reader.documentsOf(file)) {
    const { value = null } = document;
    const name = ['metadata', 'name'];
    if (object !== undefined && valueAt(value, name) === object) return siteIn({ file, document }, name, reader);
    const operation = isJsonArray(value) ? value.findIndex((each) => isAbout(each, text)) : -1;
    if (operation >= 0) return siteIn({ file, document }, [operation, 'path'], reader);
  }
  return undefined;
}

function isAbout(operation: Json, text: string | undefined): boolean {
  const path = valueAt(operation, ['path']);
  return typeof path === 'string' && text !== undefined && (path === text || path.endsWith(`/${text}`));
}

function siteInLayer({ layer, step }: Culprit, { key, object, text }: Explanation, reader: Reader): TextSite {
  const entry = step ?? [];
  const keyPath = key === undefined ? undefined : pathToKey(valueAt(layer.value, entry), key);
  if (keyPath) return siteIn(layer, [...entry, ...keyPath], reader, 'key');
  if (!step) return { file: layer.file };
  const site = siteIn(layer, step, reader, step[0] === key ? 'key' : 'value');
  const needle = text ?? (object && `name: ${object}`);
  if (!needle || !site.span) return site;
  // In an inline patch, the line that says it.
  const within = (reader.peek(layer.file) ?? '').slice(site.span.start, site.span.end).indexOf(needle);
  const start = site.span.start + within;
  return within < 0 ? site : { file: layer.file, span: { start, end: start + needle.length } };
}

/** The shallowest place of a key. */
function pathToKey(root: Json | undefined, key: string): Path | undefined {
  const queue: [Json | undefined, Path][] = [[root, []]];
  for (const [value, path] of queue) {
    if (isJsonArray(value)) for (const [index, item] of value.entries()) queue.push([item, [...path, index]]);
    else if (isJsonObject(value)) {
      if (Object.hasOwn(value, key)) return [...path, key];
      for (const [name, member] of Object.entries(value)) queue.push([member, [...path, name]]);
    }
  }
  return undefined;
}
