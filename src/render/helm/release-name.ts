import { placeholdersIn } from '../../model/placeholder.ts';
import type { HelmUnit } from '../../read/unit.ts';
import type { ProgramResult } from '../programs.ts';

export const LONGEST_RELEASE_NAME = 53;

/** Helm refuses a variable in a release's name, so a word that no chart prints stands in for each. */
function standInsOf({ release = '', namespace = '' }: HelmUnit): [placeholder: string, word: string][] {
  const placeholders = new Set([release, namespace].flatMap(placeholdersIn));
  return [...placeholders].map((placeholder, index) => [placeholder, `zq${index}jxv`]);
}

export function hasUnknownName(unit: HelmUnit): boolean {
  return standInsOf(unit).length > 0;
}

/** The release's name and namespace, as Helm is given them. */
export function namesForHelm(unit: HelmUnit): { release: string; namespace: string } {
  const { release = 'release-name', namespace = 'default' } = unit;
  const filled = (text: string): string =>
    standInsOf(unit).reduce((all, [placeholder, word]) => all.replaceAll(placeholder, word), text);
  const name = filled(release);
  return {
    // The real value may be shorter than the word.
    release: name === release ? name : name.slice(0, LONGEST_RELEASE_NAME).replace(/[-.]+$/, ''),
    namespace: filled(namespace),
  };
}

/** Puts the variables back into what Helm printed, so that no finding rests on a stand-in. */
export function withVariablesInNames(ran: ProgramResult, unit: HelmUnit): ProgramResult {
  if (ran.status === 'stopped' || !hasUnknownName(unit)) return ran;
  const restored = (text: string): string =>
    standInsOf(unit).reduce((all, [placeholder, word]) => all.replaceAll(word, () => placeholder), text);
  return { ...ran, stdout: restored(ran.stdout), stderr: restored(ran.stderr) };
}
