import type { PodAffinityTerm } from '../../../kube/generated/core-v1.ts';
import type { LabelSelector } from '../../../kube/generated/meta-v1.ts';
import { qualifiedName } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { named } from '../../checks/describe.ts';
import { checkUnique } from '../../checks/lists.ts';
import { checkFormat } from '../../checks/strings.ts';

/**
 * How often the selector must name one of `matchLabelKeys` for the server to refuse it. Where the server merges those
 * keys into a Pod's selector, it validates afterwards, and so has to allow one mention.
 */
type Clash = 'once' | 'twice';

/** The keys of the Pod's own labels that narrow the selector of an affinity term or a spread constraint. */
export function checkLabelKeys(term: Field<PodAffinityTerm>, clash: Clash, context: Context): void {
  const selector = term.at('labelSelector');
  const matching = term.at('matchLabelKeys');
  const mismatching = term.at('mismatchLabelKeys');
  const used = [matching, mismatching].find(({ value }) => value?.length);
  if (!used) return;
  if (!selector.isSet) {
    const help = 'Add a labelSelector. An empty one, {}, starts from all Pods.';
    context.report.forbidden(used, `${used.label} needs a labelSelector`, help, {
      field: selector,
      message: 'no labelSelector here',
    });
  }
  for (const key of [...matching.items(), ...mismatching.items()])
    checkFormat(key, qualifiedName, context, 'label key');
  checkNotOpposed(matching, mismatching, context);
  checkNotSelected(matching, selector, clash, context);
}

function checkNotOpposed(
  matching: Field<readonly string[]>,
  mismatching: Field<readonly string[]>,
  { report }: Context,
): void {
  const opposed = new Map(mismatching.items().map((key) => [key.value, key]));
  for (const key of matching.items()) {
    const other = opposed.get(key.value);
    if (!other) continue;
    const message = `${named(key, 'label key')} is in both matchLabelKeys and mismatchLabelKeys`;
    report.invalid(key, message, 'Remove it from one of them.', { field: other, message: 'also listed here' });
  }
}

function checkNotSelected(
  keys: Field<readonly string[]>,
  selector: Field<LabelSelector>,
  clash: Clash,
  context: Context,
): void {
  const mentions = mentionsByKey(selector);
  const merged: Field<string>[] = [];
  for (const key of keys.items()) {
    const { first, times = 0 } = mentions.get(key.value) ?? {};
    if (!first || (clash === 'twice' && times < 2)) continue;
    if (first.isWritten) {
      context.report.invalid(
        key,
        `${named(key, 'label key')} is in both matchLabelKeys and labelSelector`,
        "Remove it from one of them: matchLabelKeys adds it to the selector, with the Pod's own value.",
        { field: first, message: 'the selector names it here' },
      );
    } else {
      merged.push(key);
    }
  }
  // Only merging put these in the selector, once for each time that they are listed.
  checkUnique(merged, context, 'label key');
}

interface Mentions {
  readonly first: Field<unknown>;
  readonly times: number;
}

function mentionsByKey(selector: Field<LabelSelector>): Map<string | undefined, Mentions> {
  const labels = selector
    .at('matchLabels')
    .entries()
    .map((label) => label.asKey());
  const expressions = selector
    .at('matchExpressions')
    .items()
    .map((requirement) => requirement.at('key'));
  const mentions = new Map<string | undefined, Mentions>();
  for (const key of [...labels, ...expressions]) {
    const { first = key, times = 0 } = mentions.get(key.value) ?? {};
    mentions.set(key.value, { first, times: times + 1 });
  }
  return mentions;
}
