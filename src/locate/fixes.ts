import { remembered } from '../model/collections.ts';
import type { Remedy } from '../model/finding.ts';
import { type FieldSite, type Finding, isFieldSite } from '../model/finding.ts';
import { isJsonObject, type Json } from '../model/json.ts';
import type { ExcerptLine, Fix, Location } from '../model/outcome.ts';
import { valueAt } from '../model/path.ts';
import type { Project } from '../model/project.ts';
import { STDIN } from '../model/resource.ts';
import { isSecretValue } from '../model/secrecy.ts';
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
  private readonly project: Pick<Project, 'sources' | 'renderings'>;
  private readonly files: SourceFiles;
  private readonly helm: HelmTracer;
  private readonly literals = new Map<string, ReadonlyMap<number, Literal>>();
  private readonly secretLines = new Map<string, boolean>();
  private actionWords: ReadonlySet<string> | undefined;

  constructor(project: Pick<Project, 'sources' | 'renderings'>, files: SourceFiles, helm: HelmTracer) {
    this.project = project;
    this.files = files;
    this.helm = helm;
  }

  /** `excerpt` is what may be shown of the location. */
  fixFor({ at, remedy }: Finding, location: Location, excerpt: readonly ExcerptLine[]): Fix | undefined {
    const { file, line, column, endColumn, precision } = location;
    if (!remedy || !isFieldSite(at) || precision !== 'exact' || file === STDIN) return undefined;
    const lineText = this.files.lineAt(location);
    const isMasked = excerpt.find((shown) => shown.line === line)?.text !== lineText;
    // A whole file can be one line, with any number of findings on it.
    const mayShowSecret = remembered(
      this.secretLines,
      `${line}:${file}`,
      () => lineText.includes('{') && mentionsSecret(lineText),
    );
    if (isMasked || mayShowSecret || isInInnerSecret(at) || isTaken(at, remedy)) return undefined;
    const edit = editOf(lineText.slice(column - 1, endColumn - 1), at, remedy);
    return edit && this.standsAlone(at, remedy, location)
      ? { ...edit, file, line, column, endColumn, lineText }
      : undefined;
  }

  private standsAlone(site: FieldSite, remedy: Remedy, location: Location): boolean {
    const type = this.project.renderings.get(site.resource.origin.file)?.type;
    // Patches find their object by these two.
    if (type === 'kustomize' && !site.isKey && site.path.length === 1 && isIdentity(site.path[0])) return false;
    if (type === 'helm' && this.helm.isTemplate(location.file)) {
      const text = this.files.lineAt(location);
      const isWhole =
        OPENS_SCALAR.test(text.slice(0, location.column - 1).slice(-80)) &&
        CLOSES_SCALAR.test(text.slice(location.endColumn - 1));
      return isWhole && this.literalAt(this.files.locate(site)) !== undefined;
    }
    const literal = this.literalAt(location);
    if (!literal || Boolean(literal.siblings) !== Boolean(site.isKey)) return false;
    if (remedy.type === 'quote') return !(type === 'helm' && this.isInAction(this.keyBefore(location)));
    return !literal.siblings?.has(remedy.to) && !(type === 'helm' && this.isInAction(remedy.from));
  }

  /** Quotes change what a template makes of the key's value: `"false"` is true to `if`. */
  private keyBefore(location: Location): string {
    const before = this.files.lineAt(location).slice(0, location.column - 1);
    return LAST_KEY.exec(before.slice(-LONGEST_KEY))?.[1] ?? '';
  }

  private literalAt(location: Location): Literal | undefined {
    const { file } = location;
    const text = this.project.sources.get(file) ?? '';
    const { start, end } = this.files.spanOf(location);
    const document = this.files.documentAt(file, start);
    if (!document) return undefined;
    const literal = remembered(this.literals, `${document.start}:${file}`, () => literalsIn(text, document)).get(start);
    return literal?.end === end ? literal : undefined;
  }

  /** A template that names a key of the values, or compares with a value, relies on its spelling. */
  private isInAction(word: string): boolean {
    this.actionWords ??= new Set(
      [...this.project.sources]
        .filter(([file]) => this.helm.isTemplate(file))
        .flatMap(([, text]) => text.split('{{').slice(1))
        .flatMap((rest) => rest.split('}}', 1)[0]?.match(/\w+|(?<=")[\w./-]+(?=")/g) ?? []),
    );
    return this.actionWords.has(word);
  }
}

function isIdentity(key: string | number | undefined): boolean {
  return key === 'apiVersion' || key === 'kind';
}

function editOf(source: string, site: FieldSite, remedy: Remedy): Pick<Fix, 'title' | 'replacement'> | undefined {
  if (remedy.type === 'quote') {
    const isLiteral = NUMBER_OR_BOOLEAN.test(source) && readsAs(source, valueAt(site.resource.written, site.path));
    return isLiteral ? { title: `Put ${source} in quotes`, replacement: `"${source}"` } : undefined;
  }
  const { from, to } = remedy;
  const mark = ['', '"', "'"].find((candidate) => source === candidate + from + candidate);
  if (mark === undefined || !WORD.test(to)) return undefined;
  const around = mark || (readsAsString(to) ? '' : '"');
  const title = site.isKey ? `Rename ${quote(from)} to ${quote(to)}` : `Replace ${quote(from)} with ${quote(to)}`;
  return { title, replacement: around + to + around };
}

function readsAs(text: string, value: Json | undefined): boolean {
  // No manifest that was read holds `.inf` or `.nan`, and reading one is a fault.
  if (readsAsString(text) || /\.(?:inf|nan)$/i.test(text)) return false;
  return plainValue(text, 0, 0) === value;
}

function isTaken({ resource, path, isKey }: FieldSite, remedy: Remedy): boolean {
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
