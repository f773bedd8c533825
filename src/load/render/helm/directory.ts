import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Finding } from '../../../model/finding.ts';
import { isLinkedOutOf } from '../../files/links.ts';
import { linkNotFollowed } from '../../files/search.ts';
import { unreadable } from '../../files/text.ts';
import { isWithinBounds, realPathOf, statOf } from '../../files/workspace.ts';
import type { Workshop } from '../job.ts';
import { type Allowance, ChartFault, type ChartFile } from './chart-file.ts';
import { helmignore } from './helmignore.ts';

/** What the putting together of one chart shares. */
export interface Assembly extends Workshop {
  readonly helm: string;
  readonly boundary: string;
  readonly allowance: Allowance;
  /** What was left out on the way. */
  readonly findings: Finding[];
  /** The files are only to be compared, so Helm is not asked whether a local dependency's version fits. */
  readonly takesAnyVersion?: boolean;
}

/** The files that Helm would load from a chart's directory, but none from beyond the workspace's bounds. */
export function readDirectory(root: string, assembly: Assembly): ChartFile[] {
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

export function readFile(real: string, path: string, { workspace, allowance }: Assembly): ChartFile {
  const origin = workspace.nameOf(real);
  allowance.spend(attempt('file', origin, () => statSync(real).size));
  return { path, origin, bytes: attempt('file', origin, () => readFileSync(real)) };
}

function attempt<T>(what: 'file' | 'directory', file: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new ChartFault({ ...unreadable(what, error), at: { file } });
  }
}
