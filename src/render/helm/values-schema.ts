import { shownSource } from '../../fetch/urls.ts';
import type { Finding, TextSite } from '../../model/finding.ts';
import { isJsonArray, type Json } from '../../model/json.ts';
import { formatPath, type Path, pointerStep, valueAt } from '../../model/path.ts';
import { compareText, quote } from '../../model/wording.ts';
import { unlessFailed } from '../../trees/storage.ts';
import { type ChartFile, type ChartTree, helmError, siteInChartFile, valueIn } from './chart.ts';
import type { HelmInput } from './command.ts';
import { hasOwnValues, missingValue, redacted, unknownInput, unlessGuessed } from './errors.ts';
import { unknownInValue } from './unknowns.ts';

/** A chart, and the keys that its values lie under. */
interface ChartScope {
  readonly chart: ChartTree;
  readonly keys: readonly string[];
}

interface ValuesViolation {
  readonly at: TextSite;
  readonly text: string;
  readonly isMissing: boolean;
  /** What stands for the value until deployment, as a phrase. */
  readonly unknown?: string;
}

/** Helm changed its validator in 3.18.5: `- at '/a/b': …` since then, and `- a.b: …` before. */
const LINE = /^ *- (?:at '(.*?)': |(\S+): )(.*)$/gm;
const ONLY_GROUPS = /^(?:'?\w+'? |validation )failed$|failed, none matched$|^Must validate /;
const MISSING = /^missing propert|is required$/;
const EXTRA = /^additional propert\w+ '(.*?)'|^Additional property (\S+)/;

const SCHEMA = /^(?:charts\/[^/]+\/)*values\.schema\.json$/i;
const REFERENCE = /^\$(?:ref|dynamicRef|recursiveRef|schema)$/;
const DRAFT = /^https?:\/\/json-schema\.org\/(?:draft-0[467]\/|draft\/20(?:19-09|20-12)\/)?schema#?$/;
/** Older releases of Helm have only these drafts built in, and fetch any other that a `$ref` names. */
const NEEDS_NO_LOADING = /^(?:#|http:\/\/json-schema\.org\/draft-0[467]\/schema#?$)/;
/** Before 3.18.5, Helm resolves `#` against such an id, does not know the address that results, and loads it. */
const MISLEADING_ID = /^[^#]+#.|^file:/is;

export function schemaFaults(error: string, input: HelmInput): Finding[] {
  if (!error.startsWith("values don't meet the specifications")) return [];
  const sections = error.split(/^([\w.-]+):\n/m).slice(1);
  const all: ValuesViolation[] = [];
  for (let index = 0; index < sections.length; index += 2) {
    const [name = '', body = ''] = sections.slice(index);
    const scopes = scopesOf(name, { chart: input.tree, keys: [] });
    if (!body.startsWith('- ')) return [brokenSchema(body, scopes, input)];
    for (const group of body.split(/^(?=- )/m)) all.push(...violationIn(group, scopes, input));
  }
  all.sort((left, right) => compareText(left.text, right.text));
  const violations = all.filter(({ unknown }) => !unknown);
  if (all[0] && violations.length === 0)
    return [unknownInput(all[0].at, `values.schema.json refuses ${all[0].unknown}`)];
  const faults = hasOwnValues(input.unit) ? violations : violations.filter(({ isMissing }) => !isMissing);
  const [first] = violations;
  if (first && faults.length === 0)
    return [missingValue(first.at, violations.map(({ text }) => text).join('; '), input.unit)];
  return faults.map(({ at, text }) =>
    unlessGuessed(helmError(at, `values.schema.json refuses ${text}`, 'Change the value, or the schema.'), input.unit),
  );
}

/** The charts from this one down to the one of that name. */
function scopesOf(name: string, scope: ChartScope): ChartScope[] {
  const { chart, keys } = scope;
  if ((keys.at(-1) ?? chart.metadata('name')) === name) return [scope];
  const aliases = chart.dependencies().flatMap(({ alias }) => alias || []);
  for (const key of new Set([...aliases, ...chart.subcharts.map((one) => one.metadata('name'))])) {
    const subchart = chart.subchart(key);
    const below = subchart ? scopesOf(name, { chart: subchart, keys: [...keys, key] }) : [];
    if (below.length > 0) return [scope, ...below];
  }
  return [];
}

function brokenSchema(said: string, scopes: readonly ChartScope[], input: HelmInput): Finding {
  const schema = scopes.at(-1)?.chart.at('values.schema.json');
  const why = schema && !schemaReferencesIn(schema) ? 'it is not valid JSON' : redacted(said, input);
  const at = { file: schema?.origin ?? input.unit.file };
  return helmError(at, `values.schema.json cannot be used: ${why}`, 'Correct the schema.');
}

/** One fault, with the alternatives that it failed beneath it. */
function violationIn(group: string, scopes: readonly ChartScope[], input: HelmInput): ValuesViolation[] {
  const lines = [...group.matchAll(LINE)].map(([, pointer, dotted = '', said = '']) => ({
    steps: pointer?.split('/').slice(1).map(pointerStep) ?? dotted.split('.').filter((step) => step !== '(root)'),
    said,
  }));
  const leaves = lines.filter(({ said }) => !ONLY_GROUPS.test(said));
  const [leaf = lines[0]] = leaves;
  if (!leaf) return [];
  const extra = EXTRA.exec(leaf.said)?.slice(1).filter(Boolean) ?? [];
  const path = [...(scopes.at(-1)?.keys ?? []), ...leaf.steps];
  const { at, value } = whereSet([...path, ...extra], scopes, input);
  const atLeaf = leaves.filter(({ steps }) => steps.join('/') === leaf.steps.join('/'));
  const causes = [...new Set([leaf, ...atLeaf].map(({ said }) => redacted(withoutValue(said), input)))];
  const text = `${path.length > 0 ? formatPath(path.map((step) => (/^\d+$/.test(step) ? Number(step) : step))) : 'the values'}: ${causes.join(', or ')}`;
  const isBlank = extra.length === 0 && (value === '' || value === null || (isJsonArray(value) && value.length === 0));
  const given = valueAt(input.unit.set ?? {}, pathIn(input.unit.set, path)) ?? value;
  const unknown = extra.length === 0 ? unknownInValue(given) : undefined;
  return [{ at, text, unknown, isMissing: isBlank || atLeaf.some(({ said }) => MISSING.test(said)) }];
}

function withoutValue(said: string): string {
  return said.replace(/^['"].*['"] (does not match pattern .*|is not valid [\w-]+).*/, 'the value $1');
}

/** Finds a value in the file that wins. If no file has it, this gives its nearest parent in the file that would win. */
function whereSet(
  steps: readonly string[],
  scopes: readonly ChartScope[],
  { unit, values }: HelmInput,
): { at: TextSite; value?: Json } {
  const own = scopes.flatMap(({ chart, keys }) => {
    const file = chart.at('values.yaml');
    return file ? { file, steps: steps.slice(keys.length) } : [];
  });
  const layers = [...values.toReversed().map((file) => ({ file, steps })), ...own].map(({ file, steps }) => ({
    file,
    path: pathIn(valueIn(file, []), steps),
  }));
  const holder = layers.find(({ file, path }) => valueIn(file, path) !== undefined);
  const isSet = steps.length > 0 && valueAt(unit.set ?? {}, pathIn(unit.set, steps)) !== undefined;
  const layer: { file: ChartFile; path: Path } | undefined = holder ?? layers[0];
  if (!layer || isSet) return { at: { file: scopes.at(-1)?.chart.at('values.schema.json')?.origin ?? unit.file } };
  return { at: siteInChartFile(layer.file, layer.path), value: valueIn(layer.file, layer.path) };
}

/** A pointer does not tell an index from a key. */
function pathIn(value: Json | undefined, [step, ...rest]: readonly string[]): Path {
  if (step === undefined) return [];
  const key = isJsonArray(value) ? Number(step) : step;
  return [key, ...pathIn(valueAt(value ?? null, [key]), rest)];
}

/** Helm would open any file or URL that a values schema refers to, so it never gets to see such a schema. */
export function withoutForeignSchemas(files: readonly ChartFile[], findings: Finding[]): ChartFile[] {
  return files.flatMap((file) => {
    if (!SCHEMA.test(file.path)) return file;
    const references = schemaReferencesIn(file);
    // Helm must refuse it too, and not read on where its parser is more lenient.
    if (!references) return { ...file, bytes: Buffer.from('{') };
    const foreign = references.find((reference) => !NEEDS_NO_LOADING.test(reference));
    if (foreign === undefined) return file;
    findings.push({
      rule: 'render/helm-schema-skipped',
      reason: 'unsupported',
      message: `the values were not checked against a values.schema.json, because it refers to ${quote(shownSource(foreign))}`,
      help: 'Copy the definitions into the schema, and refer to them with "#/…".',
      at: { file: file.origin },
    });
    return [];
  });
}

/** Undefined where it is not JSON. */
function schemaReferencesIn({ bytes }: ChartFile): string[] | undefined {
  const references: string[] = [];
  const ids: string[] = [];
  const collect = (key: string, value: unknown): unknown => {
    if (typeof value !== 'string') return value;
    if (REFERENCE.test(key) && !(key === '$schema' && DRAFT.test(value))) references.push(value);
    if ((key === '$id' || key === 'id') && MISLEADING_ID.test(value)) ids.push(value);
    return value;
  };
  if (unlessFailed(() => JSON.parse(new TextDecoder().decode(bytes), collect)) === undefined) return undefined;
  return references.length > 0 ? [...references, ...ids] : [];
}
