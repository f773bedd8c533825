import { posix } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { remembered } from '../../model/collections.ts';
import { isAffordable } from '../../trees/gitignore.ts';
import { directoriesOf } from '../../trees/paths.ts';
import type { SourcePlace } from './sources.ts';

const GIT_FILES = ['.git/', '.gitignore', '.gitmodules', '.gitattributes'];
/** What Flux leaves out of a source that has no pattern of its own, in `ignore` or in any `.sourceignore`. */
const DEFAULT_FILES = [
  ...['jpg', 'jpeg', 'gif', 'png', 'wmv', 'flv', 'tar.gz', 'zip'].map((extension) => `*.${extension}`),
  '.github/',
  '.circleci/',
  '.travis.yml',
  '.gitlab-ci.yml',
  'appveyor.yml',
  '.drone.yml',
  'cloudbuild.yaml',
  'codeship-services.yml',
  'codeship-steps.yml',
  '.goreleaser.yml',
  '.sops.yaml',
  '.flux.yaml',
];

const matchers = new Map<readonly string[], Ignore>();

/** Whether a source's `ignore`, or a `.sourceignore` above a file, keeps it out of the artifact. The last match counts. */
export function ignoredIn({ repository, ignore: own, sparseCheckout = [] }: SourcePlace): (file: string) => boolean {
  const { root, tree } = repository;
  const byDirectory = new Map<string, IgnoreLine[]>();
  const rulesIn = (directory: string): IgnoreLine[] =>
    remembered(byDirectory, directory, () =>
      linesOf(tree.peek(posix.join(root, directory, '.sourceignore')) ?? '', directory),
    );
  const last = typeof own === 'string' ? linesOf(own, '.') : [];
  const hasPatterns = (): boolean =>
    last.length > 0 ||
    (repository.filesBelow('.') ?? []).some(
      (path) => posix.basename(path) === '.sourceignore' && rulesIn(posix.dirname(path)).length > 0,
    );
  const isCheckedOut = (path: string): boolean =>
    sparseCheckout.length === 0 || sparseCheckout.some((one) => `/${path}`.startsWith(posix.join('/', one)));
  return (file) => {
    const path = posix.relative(root, file);
    if (!ignore.isPathValid(path)) return false;
    if (!isCheckedOut(path)) return true;
    const rules = [...directoriesOf(path).toReversed().flatMap(rulesIn), ...last];
    const matched = rules.findLast(({ matches }) => matches(path));
    return matched?.excludes ?? (isAmong(GIT_FILES, path) || (isAmong(DEFAULT_FILES, path) && !hasPatterns()));
  };
}

interface IgnoreLine {
  readonly excludes: boolean;
  matches(path: string): boolean;
}

/** Each line is matched by itself, since Flux, unlike git, can take a file back from a directory that it left out. */
function linesOf(text: string, directory: string): IgnoreLine[] {
  const lines = text.split(/\r?\n/).filter((line) => /^[^#]/.test(line) && line.trim() !== '' && isAffordable(line));
  return lines.map((line) => {
    const pattern = ignore({ ignoreCase: false }).add(line.replace(/^!/, ''));
    return { excludes: !line.startsWith('!'), matches: (path) => pattern.ignores(posix.relative(directory, path)) };
  });
}

function isAmong(patterns: readonly string[], path: string): boolean {
  return remembered(matchers, patterns, () => ignore({ ignoreCase: false }).add(patterns)).ignores(path);
}
