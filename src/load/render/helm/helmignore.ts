import { posix } from 'node:path';
import { Minimatch } from 'minimatch';
import { LONGEST_PATTERN } from '../../patterns.ts';

const AS_GO_MATCHES = { dot: true, nobrace: true, noext: true, noglobstar: true, nonegate: true, nocomment: true };

export type IsIgnored = (path: string, isDirectory: boolean) => boolean;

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
