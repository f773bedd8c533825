import { createHash } from 'node:crypto';
import { stringifyJson } from '../model/json.ts';
import type { PlaceholderValues } from '../read/substitute.ts';
import type { ProgramUnit } from '../read/unit.ts';
import { git, repositoryRoot } from '../trees/git.ts';
import type { Host } from '../trees/host.ts';

const WORD = /[\p{L}\p{N}]+/gu;
const JSON_ESCAPE = /\\+(?:u[0-9a-f]{4}|[nrt])/g;
/** The gate itself writes these into a kustomization, for the settings of Flux and Argo CD. */
const OWN_WORDS = `absent annotations AnnotationsTransformer apiVersion builtin common commonAnnotations components copy
  create digest false fieldSpecs flux images includeSelectors includeTemplates kind labels LabelTransformer metadata name
  namePrefix nameSuffix newName newTag null objects op pairs patch patches PatchTransformer path replicas count target test
  transformers true value 0 1 2 3 4 5 6 7 8 9`;

/** The files of the checked-out commit and of the base, known by content. A decrypted or edited file is not among them. */
export class Commits {
  private readonly host: Host;
  private readonly revisions: readonly string[];
  private listed: { readonly ids: ReadonlySet<string>; readonly paths: string } | undefined;

  constructor(host: Host, base?: string) {
    this.host = host;
    this.revisions = base ? ['HEAD', base] : ['HEAD'];
  }

  get paths(): string {
    return this.list().paths;
  }

  has(bytes: Buffer): boolean {
    const { ids } = this.list();
    const [any] = ids;
    const isListed = (content: Buffer): boolean =>
      ids.has(
        createHash(any?.length === 64 ? 'sha256' : 'sha1')
          .update(`blob ${content.length}\0`)
          .update(content)
          .digest('hex'),
      );
    // A checkout may have turned LF into CRLF.
    return isListed(bytes) || isListed(Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1'));
  }

  private list(): NonNullable<Commits['listed']> {
    if (this.listed) return this.listed;
    const root = repositoryRoot(this.host.cwd);
    const listings = this.revisions.map((commit) => root && git(['ls-tree', '-r', '-z', commit], root, this.host));
    const entries = [...listings.join('').matchAll(/\d+ blob (\w+)\t([^\0]+)\0/g)];
    this.listed = { ids: new Set(entries.map(([, id = '']) => id)), paths: entries.map(([, , path]) => path).join() };
    return this.listed;
  }
}

/**
 * Tells, for one tree, whether a render follows from committed bytes alone. A unit's settings come by many ways, such
 * as a ConfigMap, a generator's file or a flag, so each of their words must be found in what is known to be committed.
 */
export class CommittedInputs {
  private readonly commits: Commits;
  private readonly variables: readonly string[];
  /** Files and output that are yet to be read. A run with plain manifests alone never reads them. */
  private readonly pending: { readonly name: string; readonly content: Buffer | string; readonly isOutput: boolean }[] =
    [];
  private readonly names = new Set<string>();
  private words: Set<string> | undefined;

  constructor(commits: Commits, variables: PlaceholderValues = {}) {
    this.commits = commits;
    this.variables = Object.values(variables).filter(Boolean);
  }

  /** Takes note of a file that may give a unit its settings. */
  addFile(name: string, content: Buffer | string): void {
    this.pending.push({ name, content, isOutput: false });
  }

  /** The same for the output of a render that follows from committed bytes. */
  addOutput(name: string, content: string): void {
    this.pending.push({ name, content, isOutput: true });
  }

  covers(unit: ProgramUnit, files: readonly Buffer[]): boolean {
    if (!files.every((bytes) => this.commits.has(bytes))) return false;
    const own = unit.type === 'helm' ? [unit.set, unit.release, unit.apiVersions] : [unit.fields, unit.resources];
    const settings = stringifyJson([unit.namespace, ...own].flatMap((setting) => (setting ? [setting] : [])));
    if (settings === '[]') return true;
    const known = this.knownWords();
    const words = wordsIn(settings);
    // A variable's value may come from the environment, and be a common word.
    const holds = (value: string): boolean => wordsIn(stringifyJson(value)).every((word) => words.includes(word));
    return (
      (unit.inline ?? []).every(({ at }) => this.names.has(at.resource.origin.file)) &&
      words.every((word) => known.has(word)) &&
      !this.variables.some(holds)
    );
  }

  private knownWords(): ReadonlySet<string> {
    this.words ??= new Set(wordsIn(`${OWN_WORDS} ${this.commits.paths}`));
    for (const { name, content, isOutput } of this.pending.splice(0)) {
      if (!isOutput && !this.commits.has(Buffer.from(content))) continue;
      this.names.add(name);
      for (const word of wordsIn(content.toString())) this.words.add(word);
    }
    return this.words;
  }
}

function wordsIn(text: string): string[] {
  return text.replace(JSON_ESCAPE, ' ').match(WORD) ?? [];
}
