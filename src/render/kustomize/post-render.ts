import { join } from 'node:path';
import { isHelmHook } from '../../kube/hooks.ts';
import type { Finding } from '../../model/finding.ts';
import { type JsonObject, stringifyJson } from '../../model/json.ts';
import { valueAt } from '../../model/path.ts';
import { placeholdersIn } from '../../model/placeholder.ts';
import type { PostRenderer } from '../../model/rendering.ts';
import { readOutput } from '../../read/classify.ts';
import type { HelmUnit } from '../../read/unit.ts';
import { writeYaml } from '../../yaml/write.ts';
import { NOT_RENDERED, type RenderContext, type Rendered } from '../context.ts';
import type { ProgramResult } from '../programs.ts';
import { failingItem, kustomizeErrorIn, siteOfItem } from './blame.ts';
import { chartOutputName, isCrdFile, isUnreadable } from './charts.ts';
import { buildError, explainBuildError, NOT_BUILT } from './faults.ts';
import { buildWithOrigins, ObjectIndex, originPathIn } from './origins.ts';
import { KustomizeProgram } from './program.ts';

const DIRECTORY = 'post-renderer';
const NEEDS_KUSTOMIZE = 'its post-renderers need Kustomize';

/** What one template printed, under the name that Helm gives the template. */
interface NamedText {
  readonly name: string;
  readonly text: string;
}

/** A build that failed, with what is needed to run it again. */
interface FailedBuild {
  readonly renderer: PostRenderer;
  readonly ran: ProgramResult;
  readonly build: (fields: JsonObject) => Promise<ProgramResult>;
}

/** Gives a chart's output to its release's post-renderers, as helm-controller does. Each piece keeps its template. */
export async function postRender(
  rendered: Rendered,
  unit: HelmUnit,
  context: RenderContext,
  serial: number,
): Promise<Rendered> {
  const { postRenderers = [], hookStrategy } = unit;
  const { pieces, samples } = rendered;
  const first = postRenderers[0]?.inline[0]?.at;
  if (!first || pieces.length === 0 || isUnreadable(rendered)) return rendered;
  const failed = (finding: Finding | undefined, failure: string): Rendered => ({
    ...rendered,
    pieces: [],
    // These tell which files are values, and so must be masked.
    chartOutput: new Map(pieces.slice(0, 1).map((piece) => [chartOutputName(serial, 0), { ...piece, text: '' }])),
    samples: undefined,
    findings: [...rendered.findings, ...(finding ? [finding] : [])],
    failure,
  });
  const program = KustomizeProgram.find(context);
  if (!program) {
    const message = 'neither kustomize nor kubectl is on PATH to apply this, so the release was not checked';
    const help = 'Install one of them before the gate runs.';
    return failed({ rule: NOT_BUILT, reason: 'unsupported', message, help, at: first }, NEEDS_KUSTOMIZE);
  }

  const printed = pieces.map(({ rendering, text }) => ({
    name: rendering.type === 'helm' ? rendering.printedAs : '',
    text,
  }));
  const runWith = (strategy: HelmUnit['hookStrategy'], output: readonly NamedText[]): Promise<string[] | FailedBuild> =>
    applyAll(postRenderers, output, strategy, program, rendered.isCommitted === true && output === printed);
  let strategy = hookStrategy ?? 'combined';
  let texts = await runWith(strategy, printed);
  // Controllers that were built on Helm 3 leave hooks alone, and the files do not tell which one the cluster runs.
  if (!Array.isArray(texts) && !hookStrategy && printed.some(isHookText)) {
    strategy = 'nohooks';
    const without = await runWith(strategy, printed);
    if (Array.isArray(without)) texts = without;
  }
  if (!Array.isArray(texts)) {
    // A patch may be for the very object that the chart could not print.
    if (rendered.failure) return failed(undefined, rendered.failure);
    const fault = await blamePostRenderer(texts, unit, printed);
    return failed(
      fault,
      fault.rule === NOT_BUILT ? 'its post-renderers need what only a deployment has' : NOT_RENDERED,
    );
  }

  const patched = async (output: readonly NamedText[]): Promise<NamedText[]> => {
    const result = await runWith(strategy, output);
    return Array.isArray(result) ? output.map(({ name }, index) => ({ name, text: result[index] ?? '' })) : [];
  };
  const again = pieces.some((piece) => piece.again !== undefined)
    ? await patched(printed.map(({ name, text }, index) => ({ name, text: pieces[index]?.again ?? text })))
    : [];
  const results = pieces.map((piece, index) => {
    const [text = '', other] = [texts[index], again[index]?.text];
    if (text === piece.text) return { piece };
    const input = chartOutputName(serial, index);
    const rendering = { ...piece.rendering, input, postRenderers };
    return { piece: { rendering, text, again: other === text ? undefined : other }, input: [input, piece] as const };
  });
  return {
    ...rendered,
    pieces: results.map(({ piece }) => piece),
    chartOutput: new Map(results.flatMap(({ input }) => (input ? [input] : []))),
    samples: samples && {
      first: await patched(samples.first),
      second: await patched(samples.second),
      upgrade: await patched(samples.upgrade),
    },
  };
}

/** Gives the new text of each piece. Helm installs the files in `crds/` as they are. */
async function applyAll(
  renderers: readonly PostRenderer[],
  output: readonly NamedText[],
  strategy: HelmUnit['hookStrategy'],
  program: KustomizeProgram,
  isCommitted: boolean,
): Promise<string[] | FailedBuild> {
  const texts = output.map(({ text }) => text);
  const templates = [...output.entries()].filter(([, { name }]) => !isCrdFile(name));
  const hooks = strategy === 'combined' ? [] : templates.filter(([, piece]) => isHookText(piece));
  const streams = [templates.filter((one) => !hooks.includes(one)), strategy === 'separate' ? hooks : []];
  for (const stream of streams.filter(({ length }) => length > 0)) {
    for (const renderer of renderers) {
      const inputs = new Map(stream.map(([index]) => [`${index}.yaml`, texts[index] ?? '']));
      const build = (fields: JsonObject): Promise<ProgramResult> => {
        const kustomization = writeYaml({ ...fields, resources: [...inputs.keys()] });
        const all = [...inputs, ['kustomization.yaml', kustomization] as const];
        const files = new Map(all.map(([name, text]) => [join(DIRECTORY, name), text]));
        return program.build({ directory: DIRECTORY, files, isCommitted });
      };
      const built = await buildWithOrigins(renderer.fields, build);
      if ('status' in built) return { renderer, ran: built, build };
      const objects = new ObjectIndex(() => inputs);
      for (const [index] of stream) texts[index] = '';
      for (const [position, document] of built.documents.entries()) {
        const origin = originPathIn(built.traced[position] ?? '') ?? '';
        const name = inputs.has(origin) ? origin : (objects.likeliestFileOf(document) ?? `${stream[0]?.[0]}`);
        const index = Number.parseInt(name, 10);
        texts[index] = texts[index] ? `${texts[index]}---\n${document}` : document;
      }
    }
  }
  return texts;
}

function isHookText({ text }: NamedText): boolean {
  return text.includes('helm.sh/hook') && readOutput('', text).resources.some(isHelmHook);
}

async function blamePostRenderer(
  { renderer: { fields, inline }, ran, build }: FailedBuild,
  { unknownValues, file }: HelmUnit,
  printed: readonly NamedText[],
): Promise<Finding> {
  const item = ran.status === 'stopped' ? undefined : await failingItem(ran.stderr, fields, build);
  const [first] = inline;
  // Without an entry, Kustomize refuses the chart's output itself.
  const at =
    siteOfItem(item, inline) ?? (first ? { resource: first.at.resource, path: first.at.path.slice(0, -2) } : { file });
  if (ran.status === 'stopped')
    return { ...buildError(`Kustomize was stopped: ${ran.why}`, 'Exclude the release.'), at };
  const hasSecrets = [stringifyJson(fields), ...printed.map(({ text }) => text)].some((text) => /Secret/.test(text));
  const { rule, reason, message, help } = explainBuildError(kustomizeErrorIn(ran.stderr), hasSecrets);
  const hasVariable = item && placeholdersIn(stringifyJson(valueAt(fields, item) ?? null)).length > 0;
  const unknown = hasVariable ? 'a variable that has no value' : unknownValues && `the values in ${unknownValues}`;
  if (!unknown) return { rule, reason, message, help, at };
  return {
    rule: NOT_BUILT,
    reason: 'unsupported',
    message: `without ${unknown} this post-renderer fails, so the release was not checked: ${message}`,
    help: 'To check it as it is deployed, render it in an earlier step and give the output to the gate.',
    at,
  };
}
