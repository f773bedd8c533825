import { isKustomizationName } from '../../kube/kustomization.ts';
import { isJsonArray } from '../../model/json.ts';
import type { ExcerptLine } from '../../model/outcome.ts';
import type { Path } from '../../model/path.ts';
import type { Sources, Span } from '../../model/resource.ts';
import { isSecretValue } from '../../model/secrecy.ts';
import { LineIndex } from '../lines.ts';
import type { Files } from './files.ts';
import { contentOf } from './patches.ts';
import { patchEntriesOf } from './transformers.ts';
import type { Written } from './written.ts';

const HOLDS_DATA = /\b(?:string)?data/i;

/** Hides a Secret's values where no `kind: Secret` gives them away: in the patches that are aimed at one. */
export class SecretMask {
  private readonly sources: Sources;
  private readonly files: Files;
  private secrets: Map<string, Span[]> | undefined;
  private readonly masked = new Map<string, LineIndex>();

  constructor(sources: Sources, files: Files) {
    this.sources = sources;
    this.files = files;
  }

  apply(file: string, excerpt: readonly ExcerptLine[]): ExcerptLine[] {
    this.secrets ??= this.findSecrets();
    const spans = this.secrets.get(file);
    if (!spans) return [...excerpt];
    const lines = this.masked.get(file) ?? new LineIndex(starred(this.files.textOf(file), spans));
    this.masked.set(file, lines);
    // The excerpt has stars of its own, which must stay.
    return excerpt.map(({ line, text }) => {
      const masked = lines.textOf(line);
      return { line, text: text.replace(/./gs, (char, column: number) => (masked[column] === '*' ? '*' : char)) };
    });
  }

  private findSecrets(): Map<string, Span[]> {
    const secrets = new Map<string, Span[]>();
    const hide = (file: string, spans: readonly Span[]): void => {
      const known = secrets.get(file) ?? [];
      for (const span of spans) known.push(span);
      secrets.set(file, known);
    };
    for (const [file, text] of this.sources) {
      if (!isKustomizationName(file) || !/patch|transformers/.test(text)) continue;
      const [kustomization] = this.files.documentsOf(file);
      if (!kustomization) continue;
      for (const entry of patchEntriesOf(kustomization, this.files)) {
        const content = contentOf(entry);
        const patchFile = this.files.fileNamedBy(content);
        if (!isForSecret(entry, patchFile ? this.files.textOf(patchFile) : content.text)) continue;
        const isAimed = entry.at('target').value !== undefined;
        const patches = this.files
          .documentsNamedBy(content)
          .filter((patch) => isAimed || /^(?:secret.*|.*List|)$/i.test(patch.at('kind').text));
        if (patches.every(({ value }) => typeof value === 'object')) {
          hide(patchFile ?? entry.file, patches.flatMap(secretsOfPatch));
        } else if (patchFile) hide(patchFile, [{ start: 0, end: this.files.textOf(patchFile).length }]);
        else hide(entry.file, [content.valueSpan()]);
      }
    }
    return secrets;
  }
}

/** A target whose kind is a pattern, or is not given, may take in a Secret. */
function isForSecret(entry: Written, patch: string): boolean {
  const kind = entry.at('target', 'kind').text;
  if (/^\w+$/.test(kind)) return /^secret/i.test(kind);
  return /kind["']?: *["']?secret/i.test(patch) || (entry.at('target').value !== undefined && HOLDS_DATA.test(patch));
}

function secretsOfPatch(patch: Written): Span[] {
  if (!isJsonArray(patch.value)) return secretsBelow(patch, []);
  return patch.items().flatMap((operation) => {
    const path = operation.at('path').text.split('/').slice(1);
    const values = operation.entries().filter(([key]) => !['op', 'path', 'from'].includes(key));
    return values.flatMap(([, value]) => secretsBelow(value, path));
  });
}

function secretsBelow(written: Written, path: Path): Span[] {
  const entries = written.entries();
  if (entries.length > 0) return entries.flatMap(([key, field]) => secretsBelow(field, [...path, key]));
  return isSecretValue({ kind: 'Secret' }, path) ? [written.valueSpan()] : [];
}

function starred(text: string, spans: readonly Span[]): string {
  const chars = text.split('');
  for (const { start, end } of spans) {
    for (let offset = start; offset < end; offset++) if (/\S/.test(text.charAt(offset))) chars[offset] = '*';
  }
  return chars.join('');
}
