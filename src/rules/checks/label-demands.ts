import type { NodeSelectorTerm, PodSpec } from '../../kube/generated/core-v1.ts';
import { parseInt64 } from '../../kube/integer.ts';
import { type Labels, meetsRequirement } from '../../kube/label-selector.ts';
import { OS_LABEL } from '../../kube/node-labels.ts';
import { groupBy } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import { quote } from '../../model/wording.ts';
import { requiredNodeTerms } from './affinity-terms.ts';

/** What one field asks of one label. A node's name counts as a label that no other can be called. */
interface Demand {
  readonly field: Field<unknown>;
  readonly key: string;
  readonly operator: string;
  readonly values: readonly string[];
}

interface Obstacle {
  readonly field: Field<unknown>;
  readonly fault: string;
  readonly other?: Field<unknown>;
}

const NODE_NAME = "the node's name";
const PLACING_FIELDS = new Set<unknown>(['nodeName', 'nodeSelector', 'nodeAffinity', 'os']);

/** Why no node can take a Pod, whatever nodes there are. `added` is a node selector that admission merges into its own. */
export function obstacleToNodes(spec: Field<PodSpec>, added?: Field<Labels>): Obstacle | undefined {
  const always = [
    ...(added ? demandsOfLabels(added) : []),
    ...equalTo(spec.at('os').at('name'), OS_LABEL),
    ...(spec.value?.nodeName ? equalTo(spec.at('nodeName'), NODE_NAME) : []),
    ...demandsOfLabels(spec.at('nodeSelector')),
  ];
  const outright = contradictionIn(always);
  const obstacles = outright ? [outright] : requiredNodeTerms(spec).map((term) => obstacleIn(term, always));
  const first = obstacles.find((one) => added && one?.other?.resource === added.resource) ?? obstacles[0];
  if (!first || obstacles.includes(undefined) || [spec, added ?? spec].some(hasUnknownIn)) return undefined;
  return obstacles.length > 1 ? { ...first, fault: `${first.fault}, and no other term can match either` } : first;
}

export function demandsOfLabels(labels: Field<Labels>): Demand[] {
  return labels.entries().flatMap((entry) => equalTo(entry, entry.key));
}

function equalTo(field: Field<string>, key: string): Demand[] {
  return field.value === undefined ? [] : [{ field, key, operator: 'In', values: [field.value] }];
}

/** An unknown value in any term may let that term match. */
function hasUnknownIn({ resource }: Field<unknown>): boolean {
  return resource.unknowns?.some(({ path }) => path.some((step) => PLACING_FIELDS.has(step))) ?? false;
}

function obstacleIn(term: Field<NodeSelectorTerm>, always: readonly Demand[]): Obstacle | undefined {
  const demands = [
    ...term.at('matchExpressions').items().map(demandOf),
    ...term
      .at('matchFields')
      .items()
      .map((field) => ({ ...demandOf(field), key: NODE_NAME })),
  ];
  if (demands.length === 0) return { field: term, fault: 'an empty term matches no node' };
  const odd = demands.find(
    (demand) => isComparison(demand) && demand.values.length === 1 && Number.isNaN(boundOf(demand)),
  );
  if (odd) return { field: odd.field, fault: `${odd.operator} needs an integer, and has ${quote(odd.values.join())}` };
  return contradictionIn([...always, ...demands]);
}

export function demandOf(field: Field<Partial<Omit<Demand, 'field'>>>): Demand {
  const { key = '', operator = '', values = [] } = field.value ?? {};
  return { field, key, operator, values };
}

/** The first demand that cannot hold together with the earlier ones on its label. */
export function contradictionIn(all: readonly Demand[]): Obstacle | undefined {
  for (const demands of groupBy(all.filter(isWellFormed), ({ key }) => key).values()) {
    if (canHold(demands)) continue;
    const index = demands.findIndex((_, last) => !canHold(demands.slice(0, last + 1)));
    const [last, earlier] = [demands[index], demands.slice(0, index)];
    const rival = last && earlier.find((one) => !canHold([one, last]));
    const rivals = rival ? [rival] : earlier;
    if (!last || !rivals[0]) continue;
    const subject = last.key === NODE_NAME ? NODE_NAME : `the label ${quote(last.key)}`;
    const fault = `${subject} must ${[...rivals, last].map(wordingOf).join(', and must also ')}`;
    return { field: last.field, fault, other: rivals[0].field };
  }
  return undefined;
}

/** The server refuses the others. */
function isWellFormed({ operator, values }: Demand): boolean {
  if (operator === 'Gt' || operator === 'Lt') return values.length === 1;
  return (values.length > 0 ? ['In', 'NotIn'] : ['Exists', 'DoesNotExist']).includes(operator);
}

/** Whether some value of one label, or its absence, meets all of these. */
function canHold(demands: readonly Demand[]): boolean {
  if (demands.length < 2 || demands.every((demand) => meetsRequirement(demand, {}))) return true;
  if (demands.some(({ operator }) => operator === 'DoesNotExist')) return false;
  const bounds = (operator: string): number[] => demands.filter((one) => one.operator === operator).map(boundOf);
  const listed = demands.find(({ operator }) => operator === 'In')?.values;
  if (!listed) return Math.min(...bounds('Lt')) - Math.max(...bounds('Gt')) > 1;
  return listed.some((value) => demands.every((demand) => isMetBy(demand, value)));
}

function isMetBy(demand: Demand, value: string): boolean {
  if (!isComparison(demand)) return meetsRequirement(demand, { [demand.key]: value });
  const number = parseInt64(value) ?? Number.NaN;
  return demand.operator === 'Gt' ? number > boundOf(demand) : number < boundOf(demand);
}

function isComparison({ operator }: Demand): boolean {
  return operator === 'Gt' || operator === 'Lt';
}

function boundOf({ values: [value = ''] }: Demand): number {
  return parseInt64(value) ?? Number.NaN;
}

function wordingOf({ operator, values }: Demand): string {
  if (operator === 'Exists') return 'exist';
  if (operator === 'DoesNotExist') return 'not exist';
  if (operator === 'Gt' || operator === 'Lt') return `be ${operator === 'Gt' ? 'above' : 'below'} ${values.join()}`;
  return `${operator === 'In' ? 'be' : 'not be'} ${values.map(quote).join(' or ')}`;
}
