import { quote } from '../model/wording.ts';
import { nearestRule } from '../rules/names.ts';
import { didYouMean } from './options-setting.ts';

export function describeUnknownRule(name: string, known: readonly string[]): string {
  return `unknown rule ${quote(name)}; ${didYouMean(nearestRule(name, known)) ?? '`manifest-gate rules` lists them all'}`;
}
