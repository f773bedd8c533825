import { posix } from 'node:path';
import ignore from 'ignore';
import { remembered } from '../../model/collections.ts';
import { isAffordable } from '../../trees/gitignore.ts';
import { directoriesOf } from '../../trees/paths.ts';
import type { SourcePlace } from './sources.ts';

/** The YAML files that Flux leaves out of a source which has no `ignore`. */
const BY_DEFAULT = [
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

/** Whether a source's `ignore`, or a `.sourceignore` above a file, keeps it out of the artifact. The last match counts. */
export function ignoredIn({ repository: { root, tree }, ignore: own }: SourcePlace): (file: string) => boolean {
  const byDirectory = new Map<string, IgnoreLine[]>();
  const rulesIn = (directory: string): IgnoreLine[] =>
    remembered(byDirectory, directory, () =>
      linesOf(tree.peek(posix.join(root, directory, '.sourceignore')) ?? '', directory),
    );
  const [first, last] = typeof own === 'string' ? [[], linesOf(own, '.')] : [linesOf(BY_DEFAULT.join('\n'), '.'), []];
  return (file) => {
    const path = posix.relative(root, file);
    if (!ignore.isPathValid(path)) return false;
    const rules = [...first, ...directoriesOf(path).toReversed().flatMap(rulesIn), ...last];
    return rules.findLast(({ matches }) => matches(path))?.excludes ?? false;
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
