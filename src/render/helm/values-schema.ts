import type { Finding } from '../../model/finding.ts';
import { isJsonArray } from '../../model/json.ts';
import { formatPath, pointerStep } from '../../model/path.ts';
import { compareText } from '../../model/wording.ts';
import { type ChartScope, helmError, isEditable } from './chart.ts';
import type { HelmInput } from './command.ts';
import { missingValue, unknownInput, unlessGuessed } from './errors.ts';
import { redacted } from './redaction.ts';
import { referencesIn } from './schema-references.ts';
import { unknownInValue } from './unknowns.ts';
import { ChartValues, hasOwnValues, onValue, type ValueSteps, type WrittenPart } from './values.ts';

/** A line of Helm's report, with those that are indented beneath it. */
interface ReportLine {
  readonly steps: ValueSteps;
  readonly said: string;
  readonly causes: ReportLine[];
}

interface ValuesViolation {
  readonly steps: ValueSteps;
  /** What is wrong with it, by each alternative that the schema has. */
  readonly causes: readonly string[];
  readonly isMissing: boolean;
  /** What stands for the value until deployment, as a phrase. */
  readonly unknown?: string;
  readonly part?: WrittenPart;
}

/** Helm changed its validator in 3.18.5: `- at '/a/b': …` since then, and `- a.b: …` before. */
const LINE = /^( *)- (?:at '(.*?)': |(\S+): )(.*)$/gm;
const ALTERNATIVES = /^'?(?:anyOf|oneOf)'? failed/;
const ONLY_A_HEADING = /^Must validate /;
const MISSING = /^missing propert|is required$/;
const EXTRA = /^additional propert\w+ '(.*?)'|^Additional property (\S+)/;
/** A key that no part of the schema has judged. That is also so where the part that has it failed. */
const UNEVALUATED = 'false schema';
/** Such a fault mostly says that an alternative is not the one that was meant. */
const OTHER_KIND = /^value must be |^got \w+, want /;

export function isSchemaFailure(error: string): boolean {
  return error.startsWith("values don't meet the specifications");
}

export function schemaFaults(error: string, input: HelmInput): Finding[] {
  const { unit } = input;
  const sections = error.split(/^([\w.-]+):\n/m).slice(1);
  const all: (ValuesViolation & { finding: Finding; text: string })[] = [];
  for (let index = 0; index < sections.length; index += 2) {
    const [name = '', body = ''] = sections.slice(index);
    const scopes = scopesOf(name, { chart: input.tree, keys: [] });
    const schema = scopes.at(-1)?.chart.at('values.schema.json');
    const at = { file: schema?.origin ?? unit.file };
    if (!body.startsWith('- ')) {
      const why = schema && !referencesIn(schema) ? 'it is not valid JSON' : redacted(body, input);
      return [helmError(at, `values.schema.json cannot be used: ${why}`, 'Correct the schema.')];
    }
    for (const violation of violationsIn(linesOf(body), new ChartValues(input, scopes), input)) {
      const { steps, causes, part, isMissing } = violation;
      const path = formatPath(steps.map((step) => (/^\d+$/.test(step) ? Number(step) : step)));
      const text = `${steps.length > 0 ? path : 'the values'}: ${causes.map((said) => redacted(said, input)).join(', or ')}`;
      const change = isMissing ? 'Give the value that the chart needs.' : 'Change the value to what the chart takes.';
      const fault = helmError(at, `values.schema.json refuses ${text}`, 'Change the value, or the schema.', change);
      const note = schema && !isEditable(schema) ? "the chart's schema is here" : undefined;
      all.push({ ...violation, text, finding: onValue(fault, part, note) });
    }
  }
  all.sort((left, right) => compareText(left.text, right.text));
  const violations = all.filter(({ unknown }) => !unknown);
  if (all[0] && violations.length === 0)
    return [unknownInput(all[0].finding, `values.schema.json ${all[0].unknown}`, unit)];
  const faults = hasOwnValues(unit) ? violations : violations.filter(({ isMissing }) => !isMissing);
  const [first] = violations;
  if (first && faults.length === 0)
    return [missingValue(first.finding, violations.map(({ text }) => text).join('; '), unit)];
  // A library chart may have the schema of its parent.
  return [...new Map(faults.map(({ text, finding }) => [text, unlessGuessed(finding, unit)])).values()];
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

function linesOf(report: string): ReportLine[] {
  const levels: ReportLine[][] = [[]];
  for (const [, indent = '', pointer, dotted = '', said = ''] of report.matchAll(LINE)) {
    const steps =
      pointer?.split('/').slice(1).map(pointerStep) ?? dotted.split('.').filter((step) => step !== '(root)');
    const line = { steps, said, causes: [] };
    levels.length = Math.min(levels.length, Math.floor(indent.length / 2) + 1);
    levels.at(-1)?.push(line);
    levels.push(line.causes);
  }
  return levels[0] ?? [];
}

/** The faults behind lines that must all hold. */
function violationsIn(lines: readonly ReportLine[], values: ChartValues, input: HelmInput): ValuesViolation[] {
  const isExplained = (line: ReportLine, by: (other: ReportLine) => boolean): boolean =>
    lines.some((other) => other.said !== line.said && by(other));
  const telling = lines.filter((line) => {
    if (line.said === UNEVALUATED)
      return !isExplained(line, (other) => other.causes.length > 0 && other.steps.length < line.steps.length);
    return !ONLY_A_HEADING.test(line.said) || !isExplained(line, ({ said }) => !ONLY_A_HEADING.test(said));
  });
  return telling.flatMap((line) => {
    if (line.causes.length === 0) return violationOf(line, values, input);
    if (!ALTERNATIVES.test(line.said)) return violationsIn(line.causes, values, input);
    return likeliest(line.causes.map((cause) => violationsIn([cause], values, input)));
  });
}

/** The faults by the alternative that the values come nearest to. */
function likeliest(alternatives: readonly ValuesViolation[][]): ValuesViolation[] {
  const mayHold = alternatives.find((faults) => faults.every(({ unknown }) => unknown));
  if (mayHold) return mayHold;
  const depthOf = (faults: readonly ValuesViolation[]): number => Math.max(...faults.map(({ steps }) => steps.length));
  const isOtherKind = (faults: readonly ValuesViolation[]): number =>
    Number(faults.some(({ causes }) => causes.every((said) => OTHER_KIND.test(said))));
  const [best = []] = alternatives.toSorted(
    (left, right) =>
      isOtherKind(left) - isOtherKind(right) || left.length - right.length || depthOf(right) - depthOf(left),
  );
  const [only] = best;
  if (!only || best.length > 1) return best;
  const isAlike = (faults: readonly ValuesViolation[]): boolean =>
    faults.length === 1 && faults[0]?.steps.join('\n') === only.steps.join('\n');
  const alike = alternatives.filter(isAlike).flat();
  const causes = [...new Set(alike.flatMap((one) => one.causes))];
  return [{ ...only, causes, isMissing: alike.some(({ isMissing }) => isMissing) }];
}

function violationOf({ steps: own, said }: ReportLine, values: ChartValues, { unit }: HelmInput): ValuesViolation {
  const extra = EXTRA.exec(said)?.slice(1).join('');
  const steps = [...values.keys, ...own];
  const marked = values.stepsOf(extra === undefined ? own : [...own, extra]);
  const winner = values.winner(marked);
  const value = extra === undefined ? winner?.value : undefined;
  const isMissing = MISSING.test(said) || value === '' || value === null || (isJsonArray(value) && value.length === 0);
  const stand = said === UNEVALUATED ? undefined : unknownInValue(value);
  // What is written inline wins over all other values, but they can add keys to a map.
  const isFinal =
    winner && !winner.layer.file && !MISSING.test(said) && !/^minProperties|^Must have at least \d+ prop/.test(said);
  const mayChange =
    unit.unknownValues && !isFinal ? `needs more values, which may be in ${unit.unknownValues}` : undefined;
  const cause = said === UNEVALUATED ? 'this key is not allowed' : withoutValue(said);
  const unknown = stand ? `refuses ${stand}` : mayChange;
  return { steps, causes: [cause], isMissing, unknown, part: values.placeFor(marked, isMissing) };
}

function withoutValue(said: string): string {
  return said.replace(/^['"].*['"] (does not match pattern .*|is not valid [\w-]+).*/, 'the value $1');
}
