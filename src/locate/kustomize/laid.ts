import type { FieldSite } from '../../model/finding.ts';
import { type Path, startsWith, valueAt } from '../../model/path.ts';
import { type InlineValues, type LaidKustomization, pathBeforeLaying } from '../../model/rendering.ts';
import type { Span } from '../../model/resource.ts';
import { type Text, Written } from './written.ts';

type SourceAt = (path: Path) => Written | undefined;

const NOWHERE: Span = { start: 0, end: 0 };

/** A value of a kustomization that no file holds whole. Its file is empty where no line is known to give it. */
class Laid extends Written {
  private readonly whole: LaidKustomization;
  private readonly sourceAt: SourceAt;

  constructor(whole: LaidKustomization, sourceAt: SourceAt, path: Path) {
    const document = { file: '', text: '', toFile: () => NOWHERE, positionOf: () => ({ value: NOWHERE, depth: 0 }) };
    super(document, path, valueAt(whole.value, path));
    this.whole = whole;
    this.sourceAt = sourceAt;
  }

  override get file(): string {
    return this.sourceAt(this.path)?.file ?? '';
  }

  override get directory(): string {
    return this.whole.directory;
  }

  override at(...steps: Path): Written {
    return new Laid(this.whole, this.sourceAt, [...this.path, ...steps]);
  }

  override span(isKey?: boolean): Span {
    return this.sourceAt(this.path)?.span(isKey) ?? NOWHERE;
  }

  override inlineText(): Text {
    const source = this.sourceAt(this.path);
    if (source?.text === this.text) return source.inlineText();
    return { file: this.file, text: this.text, toFile: () => this.span() };
  }
}

/** The kustomization as it was built, with each value placed in its own file or in the object that deploys it. */
export function laidKustomization(
  whole: LaidKustomization,
  own: Written | undefined,
  inline: readonly InlineValues[],
  writtenAt: (site: FieldSite) => Written | undefined,
): Written {
  const sourceAt: SourceAt = (path) => {
    const site = inline.flatMap((one) => siteIn(one, path)).at(-1);
    if (site) return writtenAt(site);
    const ownPath = pathBeforeLaying(own?.value, whole.value, path);
    if (ownPath) return own?.at(...ownPath);
    // A map that holds keys from both sides.
    const within = inline.find(({ under }) => startsWith(under, path));
    return within && writtenAt({ resource: within.at.resource, path: within.at.path.slice(0, -1) });
  };
  return new Laid(whole, sourceAt, []);
}

function siteIn({ under, at: { resource, path: given } }: InlineValues, path: Path): FieldSite[] {
  if (!startsWith(path, under)) return [];
  // One string, such as an image of Argo CD's, may stand for a whole entry.
  const isWhole = typeof valueAt(resource.written, given) !== 'object';
  return [{ resource, path: isWhole ? given : [...given, ...path.slice(under.length)] }];
}
