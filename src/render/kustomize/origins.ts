import { resolve } from 'node:path';
import { groupBy, highestScoring } from '../../model/collections.ts';
import { isJsonArray, type Json, type JsonObject, scalarText } from '../../model/json.ts';
import { valueAt } from '../../model/path.ts';
import type { FileTree } from '../../trees/tree.ts';
import { readDocuments } from '../../yaml/read.ts';
import type { BuildInputs } from './inputs.ts';

export const ORIGIN_KEY = 'config.kubernetes.io/origin';

const OPTION = 'originAnnotations';
const METADATA = /^metadata:\n(?:(?: .*)?\n)*/m;
const ANNOTATIONS = /^ {2}annotations:\n(?:(?: {4}.*)?\n)*/m;
const ORIGIN = /^ {4}config\.kubernetes\.io\/origin: \|\n((?: {6}.*\n)+)/m;

export function asksForOrigins({ buildMetadata }: JsonObject): boolean {
  return isJsonArray(buildMetadata) && buildMetadata.includes(OPTION);
}

export function withOrigins(kustomization: JsonObject): JsonObject {
  const own = kustomization.buildMetadata ?? [];
  return isJsonArray(own) ? { ...kustomization, buildMetadata: [...new Set([...own, OPTION])] } : kustomization;
}

/** Kustomize prints every object in one layout, so its text can be cut without being written anew. */
export function printedDocuments(output: string): string[] {
  return output.split(/^---\n/m).filter((text) => text.trim() !== '');
}

export function withoutOrigin(document: string): string {
  return document.replace(METADATA, (metadata) =>
    metadata.replace(ANNOTATIONS, (annotations) => {
      const rest = annotations.replace(ORIGIN, '');
      return rest === '  annotations:\n' ? '' : rest;
    }),
  );
}

/** Gives a function that tells which of the user's files a printed object came from. */
export function sourceFinder(build: BuildInputs, tree: FileTree): (document: string) => string {
  const { top } = build;
  const files = new Set(build.files);
  let written: ReturnType<typeof objectsByKind> | undefined;
  return (document) => {
    const annotations = ANNOTATIONS.exec(METADATA.exec(document)?.[0] ?? '')?.[0] ?? '';
    const origin = firstValue(ORIGIN.exec(annotations)?.[1] ?? '');
    // A transformer that drops an object's origin is then said to have made the object.
    const isGenerated = scalarText(valueAt(origin, ['configuredBy', 'kind'])).endsWith('Generator');
    const path = valueAt(origin, [isGenerated ? 'configuredIn' : 'path']);
    if (valueAt(origin, ['repo']) || /^https?:/.test(scalarText(path))) return top.file;
    const real = typeof path === 'string' && tree.realPathOf(resolve(top.directory, path));
    if (real && files.has(tree.nameOf(real))) return tree.nameOf(real);
    // A patch can drop the annotation, and a link can mislead it. The name may have gained a prefix and a suffix.
    written ??= objectsByKind(build, tree);
    const printed = kindAndName(firstValue(document));
    const matches = written.get(printed.kind)?.filter(({ name }) => printed.name.includes(name)) ?? [];
    return highestScoring(matches, ({ name }) => name.length)?.file ?? top.file;
  };
}

function objectsByKind({ inputs }: BuildInputs, tree: FileTree): Map<string, { name: string; file: string }[]> {
  const objects = inputs
    .filter(({ use, isDirectory }) => use === 'manifest' && !isDirectory)
    .flatMap(({ file }) => tree.documentsOf(file).map(({ value = null }) => ({ ...kindAndName(value), file })));
  return groupBy(objects, ({ kind }) => kind);
}

function kindAndName(object: Json): { kind: string; name: string } {
  return { kind: scalarText(valueAt(object, ['kind'])), name: scalarText(valueAt(object, ['metadata', 'name'])) };
}

function firstValue(text: string): Json {
  return readDocuments('', text)[0]?.value ?? null;
}
