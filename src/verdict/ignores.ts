import { commentsInPatches } from '../locate/kustomize/tracer.ts';
import { LineIndex } from '../locate/lines.ts';
import type { Locator } from '../locate/locator.ts';
import { remembered } from '../model/collections.ts';
import { type Finding, INTERNAL_ERROR, type TextSite } from '../model/finding.ts';
import type { Location, Placement, Trust } from '../model/outcome.ts';
import type { Project } from '../model/project.ts';
import { isRemoteFile } from '../model/remote.ts';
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
/** These rules are silent once the change is merged, so a comment for one would fall unused at once. */
const OF_A_CHANGE: ReadonlySet<string> = new Set([noLongerChecked.id, uncheckedChange.id, notDeployed.id]);

export interface Ignore {
  /** A rule id or `family/*`. */
  readonly pattern: string;
  readonly at: TextSite;
  /** The line that the comment silences. */
  readonly line: number;
  readonly hasReason: boolean;
  /** The change adds it, and it silences nothing until it is merged. */
  isDeferred?: boolean;
  isUsed?: boolean;
}

/** Holds back those of a change's new comments that may not count before it is merged. */
export function deferUntrusted(added: readonly Ignore[], trust: Trust): void {
  for (const ignore of added) ignore.isDeferred = trust === 'base' || (trust === 'facts' && !ignore.hasReason);
}

/** The ignore comments of a project, and which of them have silenced something. */
export class Ignores {
  /** How many findings the comments have kept out of the report. */
  silenced = 0;
  private readonly byLine = new Map<string, Ignore[]>();
  private readonly answers = new Map<string, boolean>();
  private readonly malformed: Finding[] = [];
  private readonly locator: Locator;

  constructor({ sources, renderings }: Project, locator: Locator) {
    this.locator = locator;
    for (const [file, text] of sources) {
      if (!renderings.has(file) && !isRemoteFile(file) && text.includes(MARKER))
        this.read(file, locator.helm.commentedText(file));
    }
  }

  get all(): Ignore[] {
    return [...this.byLine.values()].flat();
  }

  /** Whether a comment on any of a finding's lines silences it. Each one that names its rule is then used. */
  silences(rule: string, placement: Placement): boolean {
    const lines = [placement, ...placement.related].filter(({ location }) => this.silencesLine(rule, location));
    return lines.length > 0 && rule !== INTERNAL_ERROR;
  }

  private silencesLine(rule: string, { file, line, precision }: Location): boolean {
    // What a change does to a whole file has no line, so a comment on any line answers it.
    const isOfFile = precision === 'file' && OF_A_CHANGE.has(rule);
    const ofLine = isOfFile ? this.all.filter(({ at }) => at.file === file) : this.byLine.get(`${line}:${file}`);
    if (!ofLine) return false;
    return remembered(this.answers, `${rule} ${isOfFile || line}:${file}`, () => {
      const matching = ofLine.filter(({ pattern }) => pattern === rule || pattern === familyPattern(rule));
      for (const ignore of matching) ignore.isUsed = true;
      return matching.some(({ isDeferred }) => !isDeferred);
    });
  }

  /**
   * Comments that are malformed or have silenced nothing, though their line was rendered. `unseen` are the
   * findings that `silences` was not asked about.
   */
  faults(unseen: readonly Finding[] = []): Finding[] {
    for (const finding of unseen) this.silences(finding.rule, this.locator.place(finding.at, finding));
    const unused = this.all.filter(
      ({ isUsed, pattern, at, line }) =>
        !isUsed && !OF_A_CHANGE.has(pattern) && !this.locator.helm.isDormant(at.file, line),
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
      if (known.includes(pattern) || isPolicyRule(pattern)) return [{ pattern, at, line, hasReason }];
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
