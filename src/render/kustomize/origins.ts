import { resolve } from 'node:path';
import { append } from '../../model/collections.ts';
import { isJsonArray, type Json, type JsonObject, scalarText } from '../../model/json.ts';
import { valueAt } from '../../model/path.ts';
import { readDocuments } from '../../yaml/read.ts';
import type { RenderContext } from '../context.ts';
import type { BuildInputs } from './survey.ts';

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

/** Tells which of the user's files a printed object came from. */
export class Origins {
  private readonly build: BuildInputs;
  private readonly context: RenderContext;
  private readonly files: ReadonlySet<string>;
  private namesByKind: Map<Json | undefined, { readonly name: string; readonly file: string }[]> | undefined;

  constructor(build: BuildInputs, context: RenderContext, files: readonly string[]) {
    this.build = build;
    this.context = context;
    this.files = new Set(files);
  }

  sourceOf(document: string): string {
    const { top } = this.build;
    const annotations = ANNOTATIONS.exec(METADATA.exec(document)?.[0] ?? '')?.[0] ?? '';
    const origin = firstValue(ORIGIN.exec(annotations)?.[1] ?? '');
    // A transformer that drops an object's origin is then said to have made the object.
    const isGenerated = scalarText(valueAt(origin, ['configuredBy', 'kind'])).endsWith('Generator');
    const path = valueAt(origin, [isGenerated ? 'configuredIn' : 'path']);
    const real =
      typeof path === 'string' &&
      !valueAt(origin, ['repo']) &&
      this.context.tree.realPathOf(resolve(top.directory, path));
    const file = real && this.context.tree.nameOf(real);
    if (file && this.files.has(file)) return file;
    const isRemote = valueAt(origin, ['repo']) || /^https?:/.test(scalarText(path));
    return (isRemote ? undefined : this.byName(firstValue(document))) ?? top.file;
  }

  /** A patch can drop the annotation, and a link can mislead it. The name may have gained a prefix and a suffix. */
  private byName(object: Json): string | undefined {
    this.namesByKind ??= this.indexNames();
    const printed = scalarText(valueAt(object, ['metadata', 'name']));
    const matches = this.namesByKind.get(valueAt(object, ['kind']))?.filter(({ name }) => printed.includes(name));
    return matches?.sort((left, right) => right.name.length - left.name.length)[0]?.file;
  }

  private indexNames(): NonNullable<Origins['namesByKind']> {
    const index: NonNullable<Origins['namesByKind']> = new Map();
    for (const { file } of this.build.inputs.filter(({ use, isDirectory }) => use === 'manifest' && !isDirectory)) {
      for (const { value = null } of this.context.tree.documentsOf(file)) {
        const kind = valueAt(value, ['kind']);
        append(index, kind, { name: scalarText(valueAt(value, ['metadata', 'name'])), file });
      }
    }
    return index;
  }
}

function firstValue(text: string): Json {
  return readDocuments('', text)[0]?.value ?? null;
}
