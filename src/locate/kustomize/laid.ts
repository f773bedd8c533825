import type { FieldSite } from '../../model/finding.ts';
import { isJsonArray } from '../../model/json.ts';
import { type Path, startsWith, valueAt } from '../../model/path.ts';
import type { InlineValues, LaidKustomization } from '../../model/rendering.ts';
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
    const [field = '', index, ...rest] = path;
    const before = own?.at(field).value;
    const added = typeof index === 'number' && isJsonArray(before) ? index - before.length : undefined;
    if (added !== undefined && added < 0) return own?.at(...path);
    const laid = added === undefined ? path : [field, added, ...rest];
    const site = inline.flatMap((one) => siteIn(one, laid)).at(-1);
    const isOwn = own?.at(...path).value === valueAt(whole.value, path);
    const isGiven = site && valueAt(site.resource.written, site.path) !== undefined;
    if (isOwn && !isGiven) return own?.at(...path);
    if (site) return writtenAt(site);
    return typeof own?.at(...path).value === 'object' ? own?.at(...path) : undefined;
  };
  return new Laid(whole, sourceAt, []);
}

function siteIn({ under, at }: InlineValues, path: Path): FieldSite[] {
  if (!startsWith(path, under)) return [];
  return [{ resource: at.resource, path: [...at.path, ...path.slice(under.length)] }];
}
