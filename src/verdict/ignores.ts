import type { HelmTracer } from '../locate/helm/tracer.ts';
import { commentsInPatches } from '../locate/kustomize/tracer.ts';
import { LineIndex } from '../locate/lines.ts';
import type { Locator } from '../locate/locator.ts';
import { remembered } from '../model/collections.ts';
import type { Finding, TextSite } from '../model/finding.ts';
import type { Location, Trust } from '../model/outcome.ts';
import type { Project } from '../model/project.ts';
import type { Sources } from '../model/resource.ts';
import { quote } from '../model/wording.ts';
import { noLongerChecked, notDeployed, uncheckedChange } from '../rules/gate/changes.ts';
import { invalidIgnore, unusedIgnore } from '../rules/gate/ignores.ts';
import { FAMILY_PATTERNS, familyPattern, nearestRule, RULE_IDS } from '../rules/names.ts';
import { isPolicyRule } from '../rules/policy/index.ts';
import { commentsIn } from '../yaml/comments.ts';

const MARKER = 'manifest-gate:';
const DIRECTIVE = /(?:^|\s)#\s*manifest-gate:([^#]*)/;
const IGNORE = /^ignore\s+(?!--)(\S.*?)(?:\s--(\s.*)?)?$/;
const SYNTAX_HELP = 'Write it as "# manifest-gate: ignore RULE -- reason".';
/** These are silent once the change is merged, so a comment for one would fall unused at once. */
const OF_A_CHANGE: ReadonlySet<string> = new Set([noLongerChecked.id, uncheckedChange.id, notDeployed.id]);

export interface Ignore {
  /** The same each time that the project is read. */
  readonly id: string;
  /** A rule id or `family/*`. */
  readonly pattern: string;
  readonly at: TextSite;
  /** The line that it silences. */
  readonly line: number;
  readonly hasReason: boolean;
  isUsed: boolean;
}

/** Whether a comment that the change adds silences anything before it is merged. */
export function countsAtOnce({ hasReason }: Ignore, trust: Trust): boolean {
  return trust === 'head' || (trust === 'facts' && hasReason);
}

export function ignoresIn({ sources, renderings }: Project, locator: Locator, isTrusted?: IsTrusted): Ignores {
  return new Ignores(new Map([...sources].filter(([file]) => !renderings.has(file))), locator.helm, isTrusted);
}

/** A comment that is not trusted silences nothing. */
export type IsTrusted = (ignore: Ignore) => boolean;

/** The ignore comments of a project, and which of them have silenced something. */
class Ignores {
  private readonly byLine = new Map<string, Ignore[]>();
  private readonly answers = new Map<string, boolean>();
  private readonly malformed: Finding[] = [];
  private readonly helm: HelmTracer;
  private readonly isTrusted: IsTrusted;

  constructor(sources: Sources, helm: HelmTracer, isTrusted: IsTrusted = () => true) {
    this.isTrusted = isTrusted;
    this.helm = helm;
    for (const [file, text] of sources) {
      if (text.includes(MARKER)) this.read(file, helm.commentedText(file));
    }
  }

  get all(): Ignore[] {
    return [...this.byLine.values()].flat();
  }

  silences(rule: string, { file, line }: Location): boolean {
    const ofLine = this.byLine.get(`${line}:${file}`);
    if (!ofLine) return false;
    return remembered(this.answers, `${rule} ${line}:${file}`, () => {
      const matching = ofLine.filter(({ pattern }) => pattern === rule || pattern === familyPattern(rule));
      for (const ignore of matching) ignore.isUsed = true;
      return matching.some(this.isTrusted);
    });
  }

  /** Comments that are malformed or have silenced nothing, though their line was rendered. Ask last. */
  faults(): Finding[] {
    const unused = this.all.filter(
      ({ isUsed, pattern, at, line }) => !isUsed && !OF_A_CHANGE.has(pattern) && !this.helm.isDormant(at.file, line),
    );
    return [...this.malformed, ...unused.map(describeUnused)];
  }

  private read(file: string, text: string): void {
    const lines = new LineIndex(text);
    const silencedLine = silencedLinesIn(lines);
    for (const span of [...commentsIn(text), ...commentsInPatches(file, text)]) {
      const directive = DIRECTIVE.exec(text.slice(span.start, span.end))?.[1];
      if (directive === undefined) continue;
      const line = silencedLine(lines.positionOf(span.start).line);
      const key = `${line}:${file}`;
      const ofLine = this.byLine.get(key) ?? [];
      for (const ignore of this.parse(directive.trim(), { file, span }, line)) ofLine.push(ignore);
      this.byLine.set(key, ofLine);
    }
  }

  private parse(directive: string, at: TextSite, line: number): Ignore[] {
    const refuse = (message: string, help: string): [] => {
      this.malformed.push({ rule: invalidIgnore.id, reason: 'invalid', message, help, at });
      return [];
    };
    const [, rules, reason = ''] = IGNORE.exec(directive) ?? [];
    const patterns = rules?.split(',');
    const hasReason = /[\p{L}\p{N}]/u.test(reason);
    if (!patterns) return refuse('this comment names no rule to ignore, so it silences nothing', SYNTAX_HELP);
    const known = [...RULE_IDS, ...FAMILY_PATTERNS];
    return patterns.flatMap((written) => {
      const pattern = written.trim();
      if (known.includes(pattern) || isPolicyRule(pattern))
        return [{ id: [at.file, at.span?.start, pattern].join('\n'), pattern, at, line, hasReason, isUsed: false }];
      const meant = nearestRule(pattern, known);
      return refuse(`there is no rule ${quote(pattern)} to ignore`, meant ? `Did you mean "${meant}"?` : SYNTAX_HELP);
    });
  }
}

/** A comment silences its own line or, where it stands alone, the next line that is no comment. */
function silencedLinesIn(lines: LineIndex): (commentLine: number) => number {
  let [first, line] = [0, 0];
  return (commentLine) => {
    // The comments of one block share an answer.
    if (commentLine < first || commentLine > line) [first, line] = [commentLine, commentLine];
    while (lines.textOf(line).trimStart().startsWith('#')) line++;
    return line;
  };
}

function describeUnused({ pattern, at }: Ignore): Finding {
  return {
    rule: unusedIgnore.id,
    reason: 'notFound',
    message: `there is no finding of ${pattern} here to ignore`,
    help: 'Remove the comment, or move it onto the line of the finding or directly above it.',
    at,
  };
}
