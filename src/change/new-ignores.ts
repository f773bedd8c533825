import { LineIndex } from '../locate/lines.ts';
import { remembered, Tally } from '../model/collections.ts';
import type { Project } from '../model/project.ts';
import type { Ignore } from '../verdict/ignores.ts';
import { splitDocuments } from '../yaml/split.ts';

interface CommentedProject {
  readonly project: Project;
  readonly ignores: readonly Ignore[];
}

/** A file is read as text and not as objects, since a comment may stand in a template, a patch or a values file. */
interface Outline {
  readonly lines: LineIndex;
  /** The kind and name of each line's document. */
  readonly ownerByLine: readonly string[];
  readonly owners: ReadonlySet<string>;
}

/** The comments that the base does not have for the same rule, on the same key of the same object. */
export function newIgnores(before: CommentedProject, after: CommentedProject): Ignore[] {
  const [base, head] = [outlinesOf(before.project), outlinesOf(after.project)];
  const spare = new Tally();
  for (const ignore of before.ignores) {
    const { file } = ignore.at;
    const { owner, key } = describeIgnore(ignore, base(file));
    // A comment may follow its object to another file, but not go to a namesake in another environment.
    spare.add(head(file)?.owners.has(owner) ? `${file}\n${key}` : key);
  }
  return after.ignores.filter((ignore) => {
    const { file } = ignore.at;
    const { owner, key } = describeIgnore(ignore, head(file));
    return !spare.claim(`${file}\n${key}`) && (base(file)?.owners.has(owner) || !spare.claim(key));
  });
}

function describeIgnore({ pattern, line }: Ignore, outline: Outline | undefined): { owner: string; key: string } {
  const owner = outline?.ownerByLine[line] ?? '';
  const [field = ''] = outline?.lines.textOf(line).split(/:(?:\s|$)|\s#/, 1) ?? [];
  return { owner, key: [pattern, owner, field.trim()].join('\n') };
}

function outlinesOf({ sources }: Project): (file: string) => Outline | undefined {
  const known = new Map<string, Outline>();
  return (file) => (sources.has(file) ? remembered(known, file, () => outlineOf(sources.get(file) ?? '')) : undefined);
}

function outlineOf(text: string): Outline {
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
