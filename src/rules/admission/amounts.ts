import type { Side } from '../../kube/admission/limit-defaults.ts';
import type { Container, PodSpec } from '../../kube/generated/core-v1.ts';
import { formatQuantity, MILLI, nanosOf, parseQuantity, UNIT } from '../../kube/quantity.ts';
import { highestScoring, remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import { isJsonArray, objectOrEmpty } from '../../model/json.ts';
import { startsWith } from '../../model/path.ts';
import type { Resource } from '../../model/resource.ts';

export const NOUNS: Readonly<Record<Side, string>> = { requests: 'request', limits: 'limit' };

/** An unknown value at one of these may hold, or decide on, any amount. */
const HOLDS_AMOUNTS: ReadonlySet<unknown> = new Set(
  `activeDeadlineSeconds allocateLoadBalancerNodePorts containers default defaultRequest hard initContainers limits max min
  overhead podFixed requests resources restartPolicy spec`.split(/\s+/),
);

const misspelt = new WeakMap<Resource, ReadonlySet<string>>();

/** Whether a placeholder, ciphertext or a bound that is no quantity may stand for an amount of that resource in the field. */
export function mayHideAmount({ resource, path: root }: Field<unknown>, name: string): boolean {
  if (remembered(misspelt, resource, misspeltBoundsIn).has(name)) return true;
  return (resource.unknowns ?? []).some(({ path, isKey }) => {
    const [last, parent] = [path.at(-1), path.at(-2)];
    const isInPlace = (isKey || typeof last === 'number') && HOLDS_AMOUNTS.has(parent);
    return startsWith(path, root) && (last === name || HOLDS_AMOUNTS.has(last) || isInPlace);
  });
}

/** The resources for which a quota or a LimitRange has something like `4GB`, which has a finding of its own. */
function misspeltBoundsIn({ written }: Resource): Set<string> {
  const { hard, limits } = objectOrEmpty(written.spec);
  const lists = [hard, ...(isJsonArray(limits) ? limits : []).flatMap((item) => Object.values(objectOrEmpty(item)))];
  const amounts = lists.flatMap((list) => Object.entries(objectOrEmpty(list)));
  return new Set(
    amounts.flatMap(([name, text]) => (typeof text === 'string' && !parseQuantity(text.trim()) ? name : [])),
  );
}

export function admittedContainers(spec: Field<PodSpec>): Field<Container>[] {
  return [...spec.at('initContainers').items(), ...spec.at('containers').items()];
}

export function amountIn(owner: Field<Pick<Container, 'resources'>>, side: Side, name: string): Field<string> {
  return owner.at('resources').at(side).at(name);
}

/** The line that sets an amount. A request that is not written follows the limit. */
export function sourceOf(owner: Field<Pick<Container, 'resources'>>, side: Side, name: string): Field<string> {
  const [amount, limit] = [amountIn(owner, side, name), amountIn(owner, 'limits', name)];
  return !amount.isWritten && limit.isWritten ? limit : amount;
}

/** The line that adds most to a Pod's total, or else the place where one is lacking. */
export function mainSourceOf(spec: Field<PodSpec>, side: Side, name: string): Field<unknown> {
  const own = sourceOf(spec, side, name);
  if (own.isWritten) return own;
  const sources = [...spec.at('containers').items(), ...spec.at('initContainers').items()].map((container) =>
    sourceOf(container, side, name),
  );
  const written = sources.filter(({ isWritten }) => isWritten);
  return highestScoring(written, ({ value }) => Number(nanosOf(value))) ?? sources[0] ?? spec;
}

/** As people write it: cpu and counts have no suffix but `m`. */
export function formatAmount(name: string, nanos: bigint): string {
  if (/memory|storage$|hugepages-/.test(name)) return formatQuantity(nanos);
  return nanos % UNIT === 0n ? String(nanos / UNIT) : `${nanos / MILLI}m`;
}
