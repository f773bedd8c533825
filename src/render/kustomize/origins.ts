import { groupBy, highestScoring } from '../../model/collections.ts';
import { isJsonArray, type Json, type JsonObject, scalarText } from '../../model/json.ts';
import { valueAt } from '../../model/path.ts';
import { readDocuments } from '../../yaml/read.ts';
import type { ProgramResult } from '../programs.ts';

const ORIGIN_KEY = 'config.kubernetes.io/origin';

const OPTION = 'originAnnotations';
const METADATA = /^metadata:\n(?:(?: .*)?\n)*/m;
const ANNOTATIONS = /^ {2}annotations:\n(?:(?: {4}.*)?\n)*/m;
const ORIGIN = /^ {4}config\.kubernetes\.io\/origin: \|\n((?: {6}.*\n)+)/m;

/** The documents that a build printed, and the same ones with origin annotations if those did not break the build. */
export interface BuildOutput {
  readonly documents: readonly string[];
  readonly traced: readonly string[];
}

/** One build will do, unless our annotations broke it or were copied elsewhere, as a replacement can. */
export async function buildWithOrigins(
  kustomization: JsonObject,
  build: (value: JsonObject) => Promise<ProgramResult>,
): Promise<BuildOutput | ProgramResult> {
  const first = await build(withOrigins(kustomization));
  if (first.status === 'stopped') return first;
  const traced = first.status === 'succeeded' ? printedDocuments(first.stdout) : [];
  if (first.status === 'succeeded') {
    if (asksForOrigins(kustomization)) return { documents: traced, traced };
    const documents = traced.map(withoutOrigin);
    if (!documents.some((text) => text.includes(ORIGIN_KEY))) return { documents, traced };
  }
  const plain = await build(kustomization);
  return plain.status === 'succeeded' ? { documents: printedDocuments(plain.stdout), traced } : plain;
}

export function asksForOrigins({ buildMetadata }: JsonObject): boolean {
  return isJsonArray(buildMetadata) && buildMetadata.includes(OPTION);
}

function withOrigins(kustomization: JsonObject): JsonObject {
  const own = kustomization.buildMetadata ?? [];
  return isJsonArray(own) ? { ...kustomization, buildMetadata: [...new Set([...own, OPTION])] } : kustomization;
}

/** Kustomize prints every object in one layout, so its text can be cut without being written anew. */
function printedDocuments(output: string): string[] {
  return output.split(/^---\n/m).filter((text) => text.trim() !== '');
}

function withoutOrigin(document: string): string {
  return document.replace(METADATA, (metadata) =>
    metadata.replace(ANNOTATIONS, (annotations) => {
      const rest = annotations.replace(ORIGIN, '');
      return rest === '  annotations:\n' ? '' : rest;
    }),
  );
}

/** The file that a printed object began in, from the directory that was built. */
export function originPathIn(document: string): string | undefined {
  const annotations = ANNOTATIONS.exec(METADATA.exec(document)?.[0] ?? '')?.[0] ?? '';
  const origin = firstValue(ORIGIN.exec(annotations)?.[1] ?? '');
  // A transformer that drops an object's origin is then said to have made the object.
  const isGenerated = scalarText(valueAt(origin, ['configuredBy', 'kind'])).endsWith('Generator');
  return scalarText(valueAt(origin, [isGenerated ? 'configuredIn' : 'path'])) || undefined;
}

/** A printed object whose origin annotation has other lines. */
export function withOriginLines(document: string, rewrite: (lines: string[]) => string[]): string {
  const edit = (whole: string, body: string): string => {
    const lines = rewrite(body.replace(/^ {6}|\n$/gm, '').split('\n'));
    return whole.slice(0, -body.length) + lines.map((line) => `      ${line}\n`).join('');
  };
  return document.replace(METADATA, (metadata) => metadata.replace(ORIGIN, edit));
}

/** Finds where an object began if a patch has dropped its origin. The files are only read once that is asked. */
export class ObjectIndex {
  private readonly read: () => Iterable<readonly [file: string, text: string]>;
  private byKind: ReadonlyMap<string, readonly (ObjectName & { readonly file: string })[]> | undefined;

  constructor(read: () => Iterable<readonly [file: string, text: string]>) {
    this.read = read;
  }

  /** The name may have gained a prefix and a suffix. */
  likeliestFileOf(document: string): string | undefined {
    this.byKind ??= groupBy(
      [...this.read()].flatMap(([file, text]) =>
        readDocuments(file, text).map(({ value = null }) => ({ ...objectNameOf(value), file })),
      ),
      ({ kind }) => kind,
    );
    const printed = objectNameOf(firstValue(document));
    const matches = this.byKind.get(printed.kind)?.filter(({ name }) => printed.name.includes(name)) ?? [];
    return highestScoring(matches, ({ name, namespace }) => 2 * name.length + Number(namespace === printed.namespace))
      ?.file;
  }
}

interface ObjectName {
  readonly kind: string;
  readonly name: string;
  readonly namespace: string;
}

function objectNameOf(object: Json): ObjectName {
  const text = (...path: string[]): string => scalarText(valueAt(object, path));
  return { kind: text('kind'), name: text('metadata', 'name'), namespace: text('metadata', 'namespace') };
}

function firstValue(text: string): Json {
  return readDocuments('', text)[0]?.value ?? null;
}
