import { remembered } from '../../../../model/collections.ts';
import { faultOf, type TextFault } from '../../../../model/text-fault.ts';
import { GO_STRING } from '../../../go-string.ts';
import { type Doubt, MeaningCheck } from './check.ts';
import { parsePromql } from './parse.ts';

/** `refused` holds for every release, whatever its flags. `logql` is refused too, and meant for Loki. */
export type Verdict = Doubt | 'refused' | 'logql';

const STRING_OR_COMMENT = new RegExp(`${GO_STRING}|#.*`, 'g');
/** A selector with no metric name and then a filter or a parser, or one of the functions that only LogQL has. */
const LOGQL = /(?:^|\()\s*\{[^{}]*\}\s*(?:\[\w+\]\s*)?(?:\|(?!\|)|![=~>]\s*")|\bbytes_(?:rate|over_time)\s*\(\s*\{/;

const known = new Map<string, ReadonlyMap<Verdict, TextFault>>();

/** The first fault of each sort in a rule's expression. `loadPromql` and `loadRegexEngine` must have finished. */
export function judgePromql(text: string): ReadonlyMap<Verdict, TextFault> {
  return remembered(known, text, judge);
}

function judge(text: string): ReadonlyMap<Verdict, TextFault> {
  const check = new MeaningCheck(text);
  const fault = faultOf(() => {
    const tree = parsePromql(text);
    if (tree) check.run(tree);
  });
  if (!fault) return check.doubts;
  const bare = text.replace(STRING_OR_COMMENT, (found) => (found.startsWith('#') ? '' : '""'));
  return new Map([[LOGQL.test(bare) ? 'logql' : 'refused', fault]]);
}
