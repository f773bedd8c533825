import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { Minimatch } from 'minimatch';
import type { Finding } from '../../model/finding.ts';
import { LONGEST_PATTERN } from '../../trees/patterns.ts';
import { linkNotFollowed } from '../../trees/search.ts';
import { readFailure } from '../../trees/text.ts';
import { isLinkedOutOf, isWithinBounds, realPathOf, statOf } from '../../trees/workspace.ts';
import type { RenderContext } from '../job.ts';
import { type Allowance, ChartFault, type ChartFile } from './chart-file.ts';

/** What the putting together of one chart shares. */
export interface ChartContext extends RenderContext {
  readonly helm: string;
  readonly boundary: string;
  readonly allowance: Allowance;
  /** What was left out on the way. */
  readonly findings: Finding[];
  /** The files are only to be compared, so Helm is not asked whether a local dependency's version fits. */
  readonly takesAnyVersion?: boolean;
}

/** The files that Helm would load from a chart's directory, but none from beyond the workspace's bounds. */
export function readDirectory(root: string, assembly: ChartContext): ChartFile[] {
  const { workspace, reader, boundary, findings } = assembly;
  const isIgnored = helmignore(reader.peek(workspace.nameOf(join(root, '.helmignore'))) ?? '');
  const files: ChartFile[] = [];
  const enter = (directory: string, route: string, above: readonly string[]): void => {
    assembly.allowance.spend(0);
    for (const name of attempt('directory', workspace.nameOf(directory), () => readdirSync(directory).sort())) {
      const [written, path] = [join(directory, name), posix.join(route, name)];
      const stats = statOf(written);
      // What Helm must ignore is left out here, so that the file does not also apply to unpacked dependencies.
      if (isLeftOut(name, path) || isIgnored(path, stats?.isDirectory() ?? false)) continue;
      const real = realPathOf(written) ?? written;
      const isLink = !stats || real !== written;
      if (!isWithinBounds(real, boundary) || (isLink && isLinkedOutOf(written, boundary)))
        findings.push(linkNotFollowed({ file: workspace.nameOf(written) }));
      else if (stats?.isDirectory() && !above.includes(real)) enter(real, path, [...above, real]);
      else if (!stats || stats.isFile()) files.push(readFile(real, path, assembly));
    }
  };
  enter(root, '', [root]);
  return files;
}

/** `node_modules` beside Chart.yaml is an application's. Further down, as in `files/`, it is part of what the chart prints. */
function isLeftOut(name: string, path: string): boolean {
  return name === '.git' || path === 'node_modules' || path === '.helmignore';
}

export function readFile(real: string, path: string, { workspace, allowance }: ChartContext): ChartFile {
  const origin = workspace.nameOf(real);
  allowance.spend(attempt('file', origin, () => statSync(real).size));
  return { path, origin, bytes: attempt('file', origin, () => readFileSync(real)) };
}

function attempt<T>(what: 'file' | 'directory', file: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new ChartFault({ ...readFailure(what, error), at: { file } });
  }
}

const AS_GO_MATCHES = { dot: true, nobrace: true, noext: true, noglobstar: true, nonegate: true, nocomment: true };

type IsIgnored = (path: string, isDirectory: boolean) => boolean;

/** Not `.gitignore`'s rules: any line can leave a path out, and a line with `!` leaves out all that it does not match. */
export function helmignore(text: string): IsIgnored {
  const lines = [...text.split('\n').map((line) => line.trim()), 'templates/.?*'];
  const rules = lines
    .filter((line) => line !== '' && line.length <= LONGEST_PATTERN && !line.startsWith('#'))
    .map(ruleOf);
  return (path, isDirectory) => rules.some((rule) => rule(path, isDirectory));
}

function ruleOf(line: string): IsIgnored {
  const pattern = line.replace(/^!/, '').replace(/\/$/, '');
  const glob = new Minimatch(pattern.replace(/^\//, ''), AS_GO_MATCHES);
  return (path, isDirectory) => {
    const matches =
      (isDirectory || !line.endsWith('/')) && glob.match(pattern.includes('/') ? path : posix.basename(path));
    return matches !== line.startsWith('!');
  };
}
