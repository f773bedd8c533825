import type { Finding } from '../../model/finding.ts';
import { compareText } from '../../model/wording.ts';
import { readOutput } from '../../read/classify.ts';
import type { KustomizeUnit } from '../../read/unit.ts';
import { isError } from '../../rules/index.ts';
import type { FileTree } from '../../trees/tree.ts';
import { LOST_OBJECT } from '../../yaml/read.ts';
import { NOT_RENDERED, type RenderContext, type Rendered } from '../context.ts';
import type { ProgramResult } from '../programs.ts';
import { blameBuild, maskedSecretFiles } from './blame.ts';
import { KustomizeBuilder } from './builder.ts';
import { buildError, NOT_BUILT } from './faults.ts';
import { asksForOrigins, ORIGIN_KEY, Origins, printedDocuments, withOrigins, withoutOrigin } from './origins.ts';
import { BuildInputs } from './survey.ts';

/** The documents that a build printed, and the same ones with origin annotations if those did not break the build. */
interface BuildOutput {
  readonly documents: readonly string[];
  readonly traced: readonly string[];
}

export async function renderKustomization(unit: KustomizeUnit, context: RenderContext): Promise<Rendered> {
  const { tree } = context;
  const build = new BuildInputs(unit, context);
  const { top, warnings, obstacles } = build;
  const isGenerated = unit.resources !== undefined;
  const files = [...new Set([...(isGenerated ? [] : [top]), ...build.inputs].map(({ file }) => file))].sort(
    compareText,
  );
  const common = { files, masked: maskedSecretFiles(build, tree) };
  const failed = (findings: readonly Finding[]): Rendered => ({
    ...common,
    pieces: [],
    findings: [...findings, ...(findings.some(isError) ? [] : unparsedIn(build, tree)), ...warnings],
    failure: findings.every(({ rule }) => rule === NOT_BUILT)
      ? 'it needs what the gate does not fetch, read or run'
      : NOT_RENDERED,
  });
  if (obstacles.length > 0) return failed(obstacles);

  const builder = new KustomizeBuilder(unit, build, context);
  const built = await buildWithOrigins(builder, build);
  if ('status' in built) {
    if (built.status !== 'stopped') return failed([await blameBuild(built.stderr, build, builder, tree)]);
    const fault = buildError(`Kustomize was stopped: ${built.why}`, 'Split the kustomization, or exclude it.');
    return failed([{ ...fault, at: { file: top.file } }]);
  }
  const origins = new Origins(build, context, files);
  const isLaid = isGenerated || unit.fields !== undefined || unit.namespace !== undefined;
  const laid = isLaid ? { directory: unit.directory, value: top.value, isGenerated } : undefined;
  const rendering = { type: 'kustomize', target: unit.name, kustomization: top.file, effective: laid } as const;
  const pieces = built.documents.map((text, index) => {
    const source = origins.sourceOf(built.traced[index] ?? text);
    return { rendering: { ...rendering, source }, text };
  });
  return { ...common, pieces, findings: warnings, isCommitted: builder.isCommitted };
}

/** A file that does not parse fails any build, so it is an error even where the gate runs no build. */
function unparsedIn({ inputs }: BuildInputs, tree: FileTree): Finding[] {
  const parsed = inputs.filter(({ use, isDirectory }) => !isDirectory && (use === 'manifest' || use === 'patch'));
  return [...new Set(parsed.map(({ file }) => file))]
    .flatMap((file) => readOutput(file, tree.peek(file) ?? '').findings)
    .filter(({ rule }) => rule === 'yaml/syntax-error' || rule === LOST_OBJECT);
}

/** One build will do, unless our annotations broke it or were copied elsewhere, as a replacement can. */
async function buildWithOrigins(builder: KustomizeBuilder, { top }: BuildInputs): Promise<BuildOutput | ProgramResult> {
  const first = await builder.build(top, withOrigins(top.value));
  if (first.status === 'stopped') return first;
  const traced = first.status === 'succeeded' ? printedDocuments(first.stdout) : [];
  if (first.status === 'succeeded') {
    if (asksForOrigins(top.value)) return { documents: traced, traced };
    const documents = traced.map(withoutOrigin);
    if (!documents.some((text) => text.includes(ORIGIN_KEY))) return { documents, traced };
  }
  const plain = await builder.build();
  return plain.status === 'succeeded' ? { documents: printedDocuments(plain.stdout), traced } : plain;
}
