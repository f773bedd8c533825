// What the names of files and directories suggest. That counts only where nothing is known to deploy them.

/** The usual names of environments. Those in one row mean the same. */
const ENVIRONMENTS: readonly (readonly string[])[] = [
  ['dev', 'develop', 'development'],
  ['local'],
  ['test', 'testing'],
  ['qa'],
  ['uat'],
  ['sit'],
  ['int', 'integration'],
  ['acc', 'acceptance'],
  ['stage', 'staging', 'stg'],
  ['preprod'],
  ['nonprod'],
  ['preview'],
  ['sandbox'],
  ['demo'],
  ['prod', 'production', 'prd', 'live'],
];
const MEANINGS: ReadonlyMap<string, string | undefined> = new Map(
  ENVIRONMENTS.flatMap((names) => names.map((name) => [name, names[0]])),
);
/** In a longer name, such as `local-storage` or `test-pod`, these seldom mean an environment. */
const EVERYDAY_WORD = /^(?:local|test|int|integration|acc|preview|sandbox|demo|live)$/;
const SAMPLE = /^(?:.*\/)?(?:docs?|examples?|samples?)\/(?:[^/]+\/)?|^.*[._-](?:example|sample|template)\.\w+$/;
const FIXTURE = /(?:^|\/)(?:tests|e2e|fixtures|testdata)\//;
const VERSION = /\d+(?:\.\d+)+(?:-(?:alpha|beta|rc)\.?\d*)?/g;
/** Further down, a plain `archive` may be the name of an application. */
const ARCHIVE = /^archived?\/|(?:^|\/)[._](?:archived?|attic|deprecated|graveyard|old|retired)\//;

/** `prod` for `production` or `prd2`. */
export function environmentNamed(word: string): string | undefined {
  return MEANINGS.get(word.replace(/\d+$/, ''));
}

/** Whether a file's name says that it only shows what to apply. */
export function isSample(file: string): boolean {
  return SAMPLE.test(file);
}

/** Whether a file shows what to apply, or serves a test. */
export function isSampleOrFixture(file: string): boolean {
  return isSample(file) || FIXTURE.test(file);
}

/** Whether two files are named alike but for a version, as the releases of an operator are. */
export function areOtherVersions(one: string, other: string): boolean {
  return one !== other && one.replace(VERSION, '') === other.replace(VERSION, '');
}

/** Whether a path from the top of the repository is in a directory for what is no longer used. */
export function isArchived(path: string): boolean {
  return ARCHIVE.test(path);
}

/** Whether one file belongs to a sample that the other is no part of. */
export function areInOtherSamples(one: string, other: string): boolean {
  return SAMPLE.exec(one)?.[0] !== SAMPLE.exec(other)?.[0];
}

/** Whether each path names an environment below the directory that they share, and not the same. */
export function areInOtherEnvironments(one: string, other: string): boolean {
  const [left, right] = [one.split('/'), other.split('/')];
  const fork = left.findIndex((step, index) => step !== right[index]);
  const [own, others] = [environmentsIn(left.slice(fork)), environmentsIn(right.slice(fork))];
  return fork >= 0 && own.length > 0 && others.length > 0 && !own.some((name) => others.includes(name));
}

function environmentsIn(steps: readonly string[]): string[] {
  return steps.flatMap((step) => {
    const words = step.toLowerCase().split(/[-._]/);
    return words.flatMap((word) =>
      words.length > 1 && EVERYDAY_WORD.test(word) ? [] : (environmentNamed(word) ?? []),
    );
  });
}
