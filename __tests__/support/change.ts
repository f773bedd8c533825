import { gateIn } from './gate.ts';
import { commitAll, git, workspace, writeFiles } from './workspace.ts';

/** The outcome for a change from one set of files to another, in which a null stands for no file. */
export async function judgeChange(before, after, given = {}) {
  const directory = workspace(before);
  commitAll(directory);
  git(directory, 'rm', '-qr', '.');
  writeFiles(directory, Object.fromEntries(Object.entries(after).filter(([, text]) => text !== null)));
  return (await gateIn(directory, { base: 'HEAD', ...given })).outcome;
}

/** The findings of the `update` family. */
export function ofUpdates({ diagnostics }) {
  return diagnostics.filter(({ rule }) => rule.startsWith('update/'));
}
