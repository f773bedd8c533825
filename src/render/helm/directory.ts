import { join, posix } from 'node:path';
import { Minimatch } from 'minimatch';
import type { Finding } from '../../model/finding.ts';
import { isWithinBounds } from '../../trees/paths.ts';
import { LONGEST_PATTERN } from '../../trees/patterns.ts';
import { linkNotFollowed } from '../../trees/search.ts';
import { TOO_LARGE } from '../../trees/text.ts';
import type { RenderContext } from '../context.ts';
import { type Allowance, ChartFault, type ChartFile } from './chart-file.ts';

/** What the steps that gather one chart's files share. */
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
export function readDirectory(root: string, context: ChartContext): ChartFile[] {
  const { tree, boundary, findings } = context;
  const isIgnored = helmignore(tree.peek(join(root, '.helmignore')) ?? '');
  const files: ChartFile[] = [];
  const enter = (directory: string, route: string, above: readonly string[]): void => {
    context.allowance.spend(0);
    const entries = tree.list(directory);
    if (!Array.isArray(entries)) throw new ChartFault({ ...entries.finding, at: { file: tree.nameOf(directory) } });
    for (const entry of entries) {
      const [written, path] = [join(directory, entry.name), posix.join(route, entry.name)];
      const isLink = entry.type === 'link';
      const type = isLink ? tree.typeOf(written) : entry.type;
      // What Helm must ignore is left out here, so that the file does not also apply to unpacked dependencies.
      if (isLeftOut(entry.name, path) || isIgnored(path, type === 'directory')) continue;
      const real = (isLink && tree.realPathOf(written)) || written;
      if (!isWithinBounds(real, boundary) || (isLink && tree.isLinkedOutOf(written, boundary)))
        findings.push(linkNotFollowed({ file: tree.nameOf(written) }));
      else if (type === 'directory' && !above.includes(real)) enter(real, path, [...above, real]);
      else if (!type || type === 'file') files.push(readChartFile(real, path, context));
    }
  };
  enter(root, '', [root]);
  return files;
}

/** `node_modules` beside Chart.yaml is an application's. Further down, as in `files/`, it is part of what the chart prints. */
function isLeftOut(name: string, path: string): boolean {
  return name === '.git' || path === 'node_modules' || path === '.helmignore';
}

export function readChartFile(real: string, path: string, { tree, allowance }: ChartContext): ChartFile {
  const origin = tree.nameOf(real);
  const bytes = tree.readBytes(real, allowance.bytesLeft);
  if (bytes === TOO_LARGE) allowance.spend(allowance.bytesLeft + 1);
  if (!Buffer.isBuffer(bytes)) throw new ChartFault({ ...bytes.finding, at: { file: origin } });
  allowance.spend(bytes.length);
  return { path, origin, bytes };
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
