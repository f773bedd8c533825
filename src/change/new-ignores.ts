import { LineIndex } from '../locate/lines.ts';
import { remembered } from '../model/collections.ts';
import type { Project } from '../model/project.ts';
import type { Ignore } from '../verdict/ignores.ts';
import { splitDocuments } from '../yaml/split.ts';
import { Tally } from './age.ts';

interface Commented {
  readonly project: Project;
  readonly ignores: readonly Ignore[];
}

interface Described {
  readonly ignore: Ignore;
  readonly owner: string;
  readonly key: string;
}

/** The comments that the base does not have for the same rule, on the same key of the same object. */
export function newIgnores(before: Commented, after: Commented): Ignore[] {
  const [base, head] = [new Outlines(before.project), new Outlines(after.project)];
  const spare = new Tally();
  for (const { ignore, owner, key } of before.ignores.map((one) => base.describe(one))) {
    // A comment may follow its object to another file, but not go to a namesake in another environment.
    spare.add(head.holds(ignore.at.file, owner) ? `${ignore.at.file}\n${key}` : key);
  }
  return after.ignores
    .map((ignore) => head.describe(ignore))
    .filter(
      ({ ignore: { at }, owner, key }) =>
        !spare.claim(`${at.file}\n${key}`) && (base.holds(at.file, owner) || !spare.claim(key)),
    )
    .map(({ ignore }) => ignore);
}

interface Outline {
  readonly lines: LineIndex;
  /** The kind and name of each line's document. */
  readonly ownerByLine: readonly string[];
  readonly owners: ReadonlySet<string>;
}

/** Reads text and not objects, since a comment may stand in a template, a patch or a values file. */
class Outlines {
  private readonly project: Project;
  private readonly outlines = new Map<string, Outline>();

  constructor(project: Project) {
    this.project = project;
  }

  describe(ignore: Ignore): Described {
    const { lines, ownerByLine } = this.outlineOf(ignore.at.file);
    const owner = ownerByLine[ignore.line] ?? '';
    const [field = ''] = lines.textOf(ignore.line).split(/:(?:\s|$)|\s#/, 1);
    return { ignore, owner, key: [ignore.pattern, owner, field.trim()].join('\n') };
  }

  holds(file: string, owner: string): boolean {
    return this.project.sources.has(file) && this.outlineOf(file).owners.has(owner);
  }

  private outlineOf(file: string): Outline {
    return remembered(this.outlines, file, () => outline(this.project.sources.get(file) ?? ''));
  }
}

function outline(text: string): Outline {
  const lines = new LineIndex(text);
  const ownerByLine: string[] = [];
  const owners = splitDocuments(text).map(({ span: { start, end } }) => {
    const document = text.slice(start, end);
    const owner = [/^kind:[ \t]*(\S+)/m, /^metadata:.*\n(?:(?:[ \t#].*)?\n)*?[ \t]+name:([^#\r\n]*)/m]
      .map((pattern) => pattern.exec(document.replaceAll('\r', ''))?.[1]?.trim())
      .join(' ');
    const last = lines.positionOf(end).line;
    for (let line = lines.positionOf(start).line; line <= last; line++) ownerByLine[line] = owner;
    return owner;
  });
  return { lines, ownerByLine, owners: new Set(owners) };
}
