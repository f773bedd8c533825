import { groupBy, remembered } from '../model/collections.ts';
import type { Finding } from '../model/finding.ts';
import { isJsonArray, isJsonObject, isSameJson, type Json, ownValue } from '../model/json.ts';
import { type Path, valueAt } from '../model/path.ts';
import type { Renderings } from '../model/rendering.ts';
import type { Resource, Sources } from '../model/resource.ts';
import type { Target } from '../model/target.ts';
import { type ManifestFile, readOutput } from '../read/classify.ts';
import { type PlaceholderValues, type SuppliedValues, supplyOf } from '../read/substitute.ts';
import type { PlainUnit, ProgramUnit } from '../read/unit.ts';
import type { FileTree } from '../trees/tree.ts';
import type { Rendered, RenderedPiece } from './context.ts';
import { findMadeUp, type TemplateOutput } from './made-up.ts';

/** What a unit gives, before its target has a name. */
export interface RenderedUnit
  extends Pick<Target, 'files' | 'otherInputs' | 'remotes' | 'resources' | 'release' | 'chartSettings'> {
  readonly sources: Sources;
  readonly renderings: Renderings;
  readonly findings: readonly Finding[];
  /** Its pieces as they were read, by their templates. */
  readonly parts?: ReadonlyMap<string, readonly ReadPiece[]>;
  /** Its pieces, if the output follows from committed bytes alone. */
  readonly committedPieces?: readonly string[];
  readonly hasStandIns?: boolean;
  /** Why there is no output, as a phrase. */
  readonly failure?: string;
}

interface ReadPiece extends Pick<ManifestFile, 'file' | 'resources' | 'findings'>, RenderedPiece {}

export function readPlain({ files, manifests, strays = [] }: PlainUnit): RenderedUnit {
  return {
    files: [...new Set([...files, ...strays.map(({ file }) => file)])],
    resources: manifests.flatMap(({ resources }) => resources),
    sources: new Map([...manifests, ...strays].flatMap(({ file, text }) => (text === undefined ? [] : [[file, text]]))),
    renderings: new Map(),
    findings: [...manifests.flatMap(({ findings }) => findings), ...strays.map(({ finding }) => finding)],
  };
}

/**
 * Reads what a program printed as kubectl would read it. `serial` makes the names of its pieces unique. A variant
 * takes from the `installed` output the pieces that both have.
 */
export function readRendered(
  unit: ProgramUnit,
  serial: number,
  rendered: Rendered,
  tree: FileTree,
  variables?: PlaceholderValues,
  installed?: RenderedUnit,
): RenderedUnit {
  const { files, otherInputs, remotes, samples, failure } = rendered;
  const supply = supplyOf(variables, unit.postBuild);
  const taken = new Set<ReadPiece>();
  const pieces = rendered.pieces.map((piece, index): ReadPiece => {
    const alike = installed?.parts?.get(templateOf(piece))?.find((one) => one.text === piece.text && !taken.has(one));
    if (alike) taken.add(alike);
    const file = `<piece ${index + 1} of render ${serial}>`;
    return alike ? { ...alike, again: piece.again } : { ...piece, file, ...readOutput(file, piece.text, supply) };
  });
  const output = pieces.flatMap((piece) => {
    const twins = piece.again === undefined ? [] : readOutput(piece.file, piece.again, supply).resources;
    const marked = withRandomFields(piece.resources, twins, rendered.lookedUp ?? []);
    return marked.map((resource) => ({ template: templateOf(piece), resource }));
  });
  const resources = samples ? withMadeUp(output, samples, pieces, supply) : output.map(({ resource }) => resource);
  const texts = files.map((file) => ({ file, text: rendered.masked?.get(file) ?? tree.peek(file) ?? '' }));
  const all = [...pieces, ...[...(rendered.chartOutput ?? [])].map(([file, piece]) => ({ ...piece, file }))];
  const findings = [...rendered.findings, ...pieces.flatMap((piece) => piece.findings)];
  return {
    files,
    ...(otherInputs?.length && { otherInputs }),
    remotes,
    resources,
    sources: new Map([...texts, ...all].map(({ file, text }) => [file, text])),
    renderings: new Map(all.map(({ file, rendering }) => [file, rendering])),
    findings,
    parts: groupBy(pieces, templateOf),
    committedPieces: rendered.isCommitted ? all.map(({ file }) => file) : undefined,
    chartSettings: rendered.chartSettings,
    hasStandIns: rendered.hasStandIns,
    failure,
  };
}

function templateOf({ rendering }: RenderedPiece): string {
  return rendering.type === 'helm' ? rendering.printedAs : '';
}

function withMadeUp(
  output: TemplateOutput,
  { first, second, upgrade }: NonNullable<Rendered['samples']>,
  pieces: readonly ReadPiece[],
  supply: SuppliedValues,
): Resource[] {
  // Most pieces are the same in every run.
  const known = new Map(pieces.map(({ text, resources }) => [text, resources]));
  const objectsIn = (text: string): readonly Resource[] =>
    remembered(known, text, () => readOutput('', text, supply).resources);
  const read = (sample: typeof first): TemplateOutput =>
    sample.flatMap(({ name, text }) => objectsIn(text).map((resource) => ({ template: name, resource })));
  const found = findMadeUp(output, { first: read(first), second: read(second), upgrade: read(upgrade) });
  return output.map(({ resource }) => (found.has(resource) ? { ...resource, madeUp: found.get(resource) } : resource));
}

/** Marks the objects of one piece with what the cluster or chance decides. `again` are the same ones from another run. */
function withRandomFields(
  resources: readonly Resource[],
  again: readonly Resource[],
  lookedUp: readonly string[],
): Resource[] {
  return resources.map((resource, index) => {
    const twin = again[index];
    const random = twin?.id.kind === resource.id.kind ? differingPaths(resource.written, twin.written, []) : [];
    const isLookedUp = lookedUp.includes(resource.id.kind);
    if (random.length === 0 && !isLookedUp) return resource;
    const randomLines = random.flatMap((path) => {
      const lines = differingLines(valueAt(resource.written, path), twin && valueAt(twin.written, path));
      return lines ? { path, lines } : [];
    });
    return { ...resource, ...(random.length > 0 && { random, randomLines }), ...(isLookedUp && { isLookedUp }) };
  });
}

/** A map whose keys differ, or a list whose length does, counts as a whole. */
function differingPaths(one: Json, other: Json, path: Path): Path[] {
  if (isJsonArray(one) && isJsonArray(other) && one.length === other.length) {
    return one.flatMap((item, index) => differingPaths(item, other[index] ?? null, [...path, index]));
  }
  if (isJsonObject(one) && isJsonObject(other) && isSameJson(Object.keys(one).sort(), Object.keys(other).sort())) {
    return Object.entries(one).flatMap(([key, value]) =>
      differingPaths(value, ownValue(other, key) ?? null, [...path, key]),
    );
  }
  return isSameJson(one, other) ? [] : [path];
}

/** Undefined unless two texts match line for line. The lines of two certificates may agree by chance. */
function differingLines(one: unknown, other: unknown): number[] | undefined {
  if (typeof one !== 'string' || typeof other !== 'string' || one.includes('-----BEGIN')) return undefined;
  const [lines, others] = [one.split('\n'), other.split('\n')];
  if (lines.length !== others.length) return undefined;
  const differing = lines.flatMap((line, index) => (line === others[index] ? [] : index));
  return differing.length < lines.filter(Boolean).length ? differing : undefined;
}
