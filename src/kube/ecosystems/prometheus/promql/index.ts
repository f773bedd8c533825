import { remembered } from '../../../../model/collections.ts';
import { faultOf, type TextFault } from '../../../../model/text-fault.ts';
import { GO_STRING } from '../../../go-string.ts';
import { type Doubt, MeaningCheck } from './check.ts';
import { parsePromql } from './parse.ts';

/**
 * `refused` holds for every release, whatever its flags, and `unknown` for those that the gate knows. `logql` is
 * refused too, and meant for Loki. `unread` is what the parser cannot follow.
 */
export type Verdict = Doubt | 'refused' | 'unknown' | 'logql' | 'unread';

const STRING_OR_COMMENT = new RegExp(`${GO_STRING}|#.*`, 'g');
/** A selector with no metric name and then a filter or a parser, or one of the functions that only LogQL has. */
const LOGQL = /(?:^|\()\s*\{[^{}]*\}\s*(?:\[\w+\]\s*)?(?:\|(?!\|)|![=~>]\s*")|\bbytes_(?:rate|over_time)\s*\(\s*\{/;

const UNREAD: TextFault = {
  span: { start: 0, end: 0 },
  message: 'it is too long or too deep for the parser, or has min or max in a duration',
  help: 'Check it with promtool, or split it into recording rules.',
};

const known = new Map<string, ReadonlyMap<Verdict, TextFault>>();

/** The first fault of each sort in a rule's expression. `loadPromql` and `loadRegexEngine` must have finished. */
export function judgePromql(text: string): ReadonlyMap<Verdict, TextFault> {
  return remembered(known, text, judge);
}

function judge(text: string): ReadonlyMap<Verdict, TextFault> {
  const check = new MeaningCheck(text);
  let verdicts: ReadonlyMap<Verdict, TextFault> = check.doubts;
  const fault = faultOf(() => {
    const tree = parsePromql(text);
    if (tree) check.run(tree);
    else verdicts = new Map([['unread', UNREAD]]);
  });
  if (!fault) return verdicts;
  const bare = text.replace(STRING_OR_COMMENT, (found) => (found.startsWith('#') ? '' : '""'));
  if (LOGQL.test(bare)) return new Map([['logql', fault]]);
  return new Map([[fault.mayBeNewer ? 'unknown' : 'refused', fault]]);
}
