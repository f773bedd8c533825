import { isKustomizationName } from '../../kube/kustomization.ts';
import { append, remembered } from '../../model/collections.ts';
import { isJsonArray, isJsonObject } from '../../model/json.ts';
import type { ExcerptLine } from '../../model/outcome.ts';
import type { Path } from '../../model/path.ts';
import type { Span } from '../../model/resource.ts';
import { isSecretValue } from '../../model/secrets.ts';
import { writeYaml } from '../../yaml/write.ts';
import { LineIndex } from '../lines.ts';
import type { SourceFiles } from '../source-files.ts';
import { objectsAmong, type WrittenValue } from '../written.ts';
import { contentOf } from './patches.ts';
import { patchEntriesOf } from './transformers.ts';

const HOLDS_DATA = /\b(?:string)?data/i;
const PATH_OUTSIDE_SPEC = /\bpath["']?\s*:\s*["']?\/(?!spec\b|metadata\b)/;
const OPERATION = /\bop["']?\s*:/;
const IS_LIST = /^(?:\s|#.*\n|---\n)*(?:- |\[)/;

/** Hides the values of patches that target a Secret, which have no `kind: Secret` to give them away. */
export class PatchMask {
  private readonly files: SourceFiles;
  private secrets: Map<string, Span[]> | undefined;
  private readonly masked = new Map<string, LineIndex | undefined>();

  constructor(files: SourceFiles) {
    this.files = files;
  }

  apply(file: string, excerpt: readonly ExcerptLine[]): ExcerptLine[] {
    if (excerpt.length === 0) return [];
    const lines = remembered(this.masked, file, () => {
      this.secrets ??= this.findSecrets();
      const found = [
        ...(this.secrets.get(file) ?? this.secretsInLoosePatch(file)),
        ...this.secretsInDeployerPatches(file),
      ];
      return found.length > 0 ? new LineIndex(starred(this.files.textOf(file), found)) : undefined;
    });
    if (!lines) return [...excerpt];
    // The excerpt has stars of its own, which must stay.
    return excerpt.map(({ line, text }) => {
      const masked = lines.textOf(line);
      return { line, text: text.replace(/./gs, (char, column: number) => (masked[column] === '*' ? '*' : char)) };
    });
  }

  private findSecrets(): Map<string, Span[]> {
    const secrets = new Map<string, Span[]>();
    for (const [file, text] of this.files.sources) {
      if (!isKustomizationName(file) || !/patch|transformers|helmChart/i.test(text)) continue;
      const [kustomization] = this.files.documentsOf(file);
      for (const entry of kustomization ? patchEntriesOf(kustomization, this.files) : []) {
        const holder = this.files.fileNamedBy(contentOf(entry)) ?? entry.file;
        const known = remembered(secrets, holder, (): Span[] => []);
        for (const span of this.secretsOf(entry)) known.push(span);
      }
      for (const values of kustomization ? this.chartValuesOf(kustomization) : [])
        for (const span of values.spans) append(secrets, values.file, span);
    }
    return secrets;
  }

  /** A chart may put any of its values into a Secret. A file that cannot be read is hidden as a whole. */
  private chartValuesOf(kustomization: WrittenValue): { file: string; spans: Span[] }[] {
    const fields = kustomization
      .entries()
      .flatMap(([key, list]) => (/^helmChart/i.test(key) ? list.items() : []))
      .flatMap((chart) => chart.entries().filter(([key]) => /^(?:additional)?values(?!Merge)/i.test(key)))
      .flatMap(([, field]) => (isJsonArray(field.value) ? field.items() : field));
    return fields.map((field) => {
      const file = this.files.fileNamedBy(field);
      if (file === undefined) return { file: field.file, spans: field.text ? [] : scalarsBelow(field) };
      const documents = this.files.documentsOf(file);
      const isRead = documents.every(({ value }) => isJsonObject(value));
      return {
        file,
        spans: isRead ? documents.flatMap(scalarsBelow) : [{ start: 0, end: this.files.textOf(file).length }],
      };
    });
  }

  /** JSON operations that no kustomization names may be meant for a Secret: Argo CD can name them too. */
  private secretsInLoosePatch(file: string): Span[] {
    const text = this.files.textOf(file);
    const isPatch = IS_LIST.test(text) && OPERATION.test(text) && HOLDS_DATA.test(text);
    return isPatch ? (secretsOfPatches(this.files.documentsOf(file)) ?? [{ start: 0, end: text.length }]) : [];
  }

  /** The secret values in the inline patches of Flux and Argo CD objects. */
  private secretsInDeployerPatches(file: string): Span[] {
    if (!this.files.textOf(file).includes('patches')) return [];
    return objectsAmong(this.files.documentsOf(file))
      .map((object) => object.at('spec'))
      .flatMap((spec) => [
        spec,
        ...[spec.at('source'), ...spec.at('sources').items(), ...spec.at('postRenderers').items()].map((one) =>
          one.at('kustomize'),
        ),
      ])
      .flatMap((options) => patchEntriesOf(options, this.files))
      .filter((entry) => entry.at('path').value === undefined)
      .flatMap((entry) => this.secretsOf(entry));
  }

  private secretsOf(entry: WrittenValue): Span[] {
    const content = contentOf(entry);
    const file = this.files.fileNamedBy(content);
    // Flux's older lists hold a patch as an object.
    const object = [entry.at('patch'), entry].find(({ value }) => typeof value === 'object' && content.text === '');
    const text = object ? writeYaml(object.value ?? null) : content.text;
    if (!isForSecret(entry, file ? this.files.textOf(file) : text)) return [];
    const hasTarget = entry.at('target').value !== undefined;
    const patches = (object ? [object] : this.files.documentsNamedBy(content)).filter(
      (patch) => hasTarget || /^(?:secret.*|.*List|)$/i.test(patch.at('kind').text),
    );
    return (
      secretsOfPatches(patches) ?? [file ? { start: 0, end: this.files.textOf(file).length } : content.valueSpan()]
    );
  }
}

/** Undefined if a patch cannot be read, in which case all of its text must be hidden. */
function secretsOfPatches(patches: readonly WrittenValue[]): Span[] | undefined {
  return patches.every(({ value }) => typeof value === 'object') ? patches.flatMap(secretsOfPatch) : undefined;
}

/** A target whose kind is a pattern, or is not given, may take in a Secret. */
function isForSecret(entry: WrittenValue, patch: string): boolean {
  const kind = entry.at('target', 'kind').text;
  if (/^\w+$/.test(kind)) return /^secret/i.test(kind);
  // A Secret has no spec, and any other path may be its data, misspelt.
  const mayReachData = HOLDS_DATA.test(patch) || PATH_OUTSIDE_SPEC.test(patch);
  return /kind["']?: *["']?secret/i.test(patch) || (entry.at('target').value !== undefined && mayReachData);
}

function secretsOfPatch(patch: WrittenValue): Span[] {
  if (!isJsonArray(patch.value)) return secretsBelow(patch, []);
  return patch.items().flatMap((operation) => {
    const path = operation.at('path').text.split('/').slice(1);
    const values = operation.entries().filter(([key]) => !['op', 'path', 'from'].includes(key));
    return values.flatMap(([, value]) => secretsBelow(value, path));
  });
}

function secretsBelow(written: WrittenValue, path: Path): Span[] {
  const entries = written.entries();
  if (entries.length > 0) return entries.flatMap(([key, field]) => secretsBelow(field, [...path, key]));
  return isSecretValue({ kind: 'Secret' }, path) ? [written.valueSpan()] : [];
}

function scalarsBelow(written: WrittenValue): Span[] {
  const members = [...written.items(), ...written.entries().map(([, member]) => member)];
  return members.length > 0 ? members.flatMap(scalarsBelow) : [written.valueSpan()];
}

function starred(text: string, spans: readonly Span[]): string {
  const chars = text.split('');
  for (const { start, end } of spans) {
    for (let offset = start; offset < end; offset++) if (/\S/.test(text.charAt(offset))) chars[offset] = '*';
  }
  return chars.join('');
}
