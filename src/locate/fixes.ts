import { remembered } from '../model/collections.ts';
import { type FieldSite, type Finding, isFieldSite, type Remedy } from '../model/finding.ts';
import { isJsonObject, type Json } from '../model/json.ts';
import type { ExcerptLine, Fix, Location } from '../model/outcome.ts';
import { valueAt } from '../model/path.ts';
import type { Renderings } from '../model/rendering.ts';
import { STDIN } from '../model/resource.ts';
import { isSecretValue } from '../model/secrets.ts';
import { quote } from '../model/wording.ts';
import { type Literal, literalsIn } from '../yaml/literals.ts';
import { plainValue, readsAsString } from '../yaml/scalars.ts';
import type { HelmTracer } from './helm/tracer.ts';
import { mentionsSecret } from './mask.ts';
import type { SourceFiles } from './source-files.ts';

/** Text that needs no escape between any quotes. */
const WORD = /^\w[\w./-]*$/;
const NUMBER_OR_BOOLEAN = /^[\w.+-]+$/;
const LAST_KEY = /([\w./-]+)["']?:\s*$/;
const LONGEST_KEY = 330;
const OPENS_SCALAR = /(?:^|[:-] |[[{,])\s*$/;
const CLOSES_SCALAR = /^\s*(?:$|[:,\]}]|\s#)/;

/** Turns a finding's remedy into an edit, where the user's text is that very key or value and serves nothing else. */
export class Fixes {
  private readonly renderings: Renderings;
  private readonly files: SourceFiles;
  private readonly helm: HelmTracer;
  private readonly literals = new Map<string, ReadonlyMap<number, Literal>>();
  private readonly secretLines = new Map<string, boolean>();
  private actionWords: ReadonlySet<string> | undefined;

  constructor(files: SourceFiles, renderings: Renderings, helm: HelmTracer) {
    this.files = files;
    this.renderings = renderings;
    this.helm = helm;
  }

  /** `excerpt` is the masked text around the location. A masked line gets no fix, since a fix shows its line. */
  fixFor({ at, remedy, unread }: Finding, location: Location, excerpt: readonly ExcerptLine[]): Fix | undefined {
    const { file, line, column, endColumn, precision } = location;
    if (!remedy || !(unread || isFieldSite(at)) || precision !== 'exact' || file === STDIN) return undefined;
    const lineText = this.files.lineAt(location);
    const isMasked = excerpt.find((shown) => shown.line === line)?.text !== lineText;
    // A whole file can be one line, with any number of findings on it.
    const mayShowSecret = remembered(
      this.secretLines,
      `${line}:${file}`,
      () => lineText.includes('{') && mentionsSecret(lineText),
    );
    if (isMasked || mayShowSecret) return undefined;
    const field = isFieldSite(at) ? at : undefined;
    if (field && (isInInnerSecret(field) || isKeyTaken(field, remedy))) return undefined;
    const edit = editOf(lineText.slice(column - 1, endColumn - 1), field, remedy);
    const isSafe = edit && (field ? this.isSafeToEdit(field, remedy, location) : this.literalAt(location)?.siblings);
    return isSafe ? { ...edit, file, line, column, endColumn, lineText } : undefined;
  }

  private isSafeToEdit(site: FieldSite, remedy: Remedy, location: Location): boolean {
    const rendering = this.renderings.get(site.resource.origin.file);
    const type = rendering?.input ? 'helm' : rendering?.type;
    // Patches find their object by its apiVersion and kind.
    const isTypeMeta = !site.isKey && site.path.length === 1 && ['apiVersion', 'kind'].includes(String(site.path[0]));
    if ((type === 'kustomize' || rendering?.input) && isTypeMeta) return false;
    const text = this.files.lineAt(location);
    const before = text.slice(0, location.column - 1).slice(-LONGEST_KEY);
    if (type === 'helm' && this.helm.isTemplate(location.file)) {
      const isWhole = OPENS_SCALAR.test(before.slice(-80)) && CLOSES_SCALAR.test(text.slice(location.endColumn - 1));
      return isWhole && this.literalAt(this.files.locate(site)) !== undefined;
    }
    const literal = this.literalAt(location);
    if (!literal || Boolean(literal.siblings) !== Boolean(site.isKey)) return false;
    // Quotes change what a template makes of the key's value: `"false"` is true to `if`.
    if (remedy.type === 'quote') return !(type === 'helm' && this.isInAction(LAST_KEY.exec(before)?.[1] ?? ''));
    return !literal.siblings?.has(remedy.to) && !(type === 'helm' && this.isInAction(remedy.from));
  }

  private literalAt(location: Location): Literal | undefined {
    const { file } = location;
    const text = this.files.textOf(file);
    const { start, end } = this.files.spanOf(location);
    const document = this.files.documentAt(file, start);
    if (!document) return undefined;
    const literal = remembered(this.literals, `${document.start}:${file}`, () => literalsIn(text, document)).get(start);
    return literal?.end === end ? literal : undefined;
  }

  /** A template that names a key of the values, or compares with a value, relies on its spelling. */
  private isInAction(word: string): boolean {
    this.actionWords ??= new Set(
      [...this.files.sources]
        .filter(([file]) => this.helm.isTemplate(file))
        .flatMap(([, text]) => text.split('{{').slice(1))
        .flatMap((rest) => rest.split('}}', 1)[0]?.match(/\w+|(?<=")[\w./-]+(?=")/g) ?? []),
    );
    return this.actionWords.has(word);
  }
}

/** Without a site, the text is a key of a values file. */
function editOf(
  source: string,
  site: FieldSite | undefined,
  remedy: Remedy,
): Pick<Fix, 'title' | 'replacement'> | undefined {
  if (remedy.type === 'quote') {
    const isLiteral =
      site && NUMBER_OR_BOOLEAN.test(source) && readsAs(source, valueAt(site.resource.written, site.path));
    return isLiteral ? { title: `Put ${source} in quotes`, replacement: `"${source}"` } : undefined;
  }
  const { from, to } = remedy;
  const quoteMark = ['', '"', "'"].find((candidate) => source === candidate + from + candidate);
  if (quoteMark === undefined || !WORD.test(to)) return undefined;
  const around = quoteMark || (readsAsString(to) ? '' : '"');
  const title =
    !site || site.isKey ? `Rename ${quote(from)} to ${quote(to)}` : `Replace ${quote(from)} with ${quote(to)}`;
  return { title, replacement: around + to + around };
}

function readsAs(text: string, value: Json | undefined): boolean {
  // `plainValue` throws for `.inf` and `.nan`, which no manifest that was read can hold.
  if (readsAsString(text) || /\.(?:inf|nan)$/i.test(text)) return false;
  return plainValue(text, 0, 0) === value;
}

function isKeyTaken({ resource, path, isKey }: FieldSite, remedy: Remedy): boolean {
  if (!isKey || remedy.type !== 'replace') return false;
  return valueAt(resource.written, [...path.slice(0, -1), remedy.to]) !== undefined;
}

/** A custom resource may carry a whole Secret, which an excerpt masks only where its text gives it away. */
function isInInnerSecret({ resource, path }: FieldSite): boolean {
  return path.some((_, depth) => {
    const above = depth > 0 && valueAt(resource.written, path.slice(0, depth));
    return (
      isJsonObject(above) && typeof above.kind === 'string' && isSecretValue({ kind: above.kind }, path.slice(depth))
    );
  });
}
