import { POLICIES_GROUP } from '../../kube/ecosystems/kyverno/kinds.ts';
import type { Field } from '../../model/field.ts';
import type { FieldSite, Finding } from '../../model/finding.ts';
import { type Path, valueAt } from '../../model/path.ts';
import { groupOf, type Resource } from '../../model/resource.ts';
import { count, cutShort } from '../../model/wording.ts';
import type { Arrival } from './admission.ts';
import type { Caveat } from './caveats.ts';
import type { Breach, Doubt } from './evaluate.ts';
import { notChecked, ruleOfPolicy } from './index.ts';
import { NO_NAMESPACE } from './views.ts';

const LONGEST_MESSAGE = 500;
const TO_NAME_NAMESPACE = `Set metadata.namespace or, for a chart, the target's "namespace" in the config file.`;
const TO_SETTLE_EXEMPTION = `For a firm verdict, name its namespace (for a chart, as the target's "namespace" in the config file), and supply the Namespace under policies if its labels count.`;

export function breachFinding(
  policy: string,
  { object, previous, made }: Arrival,
  breach: Breach,
  caveat?: Caveat,
): Finding {
  const { resource } = made?.owner.field ?? object;
  const plural = made?.controller && `${object.resource.id.kind}s`;
  const request = plural ? `its ${plural}` : previous ? 'this change' : 'this object';
  const { isError, isUnlessExempt, severity, advice } = breach;
  const help = isError
    ? `Supply what the policy ${policy} reads, or make it allow for the absence. ${isOfKyverno(breach.source) ? 'Kyverno' : 'Its failurePolicy'} holds an error against ${request}.`
    : `Make ${request} meet the policy ${policy}.`;
  const subject = plural ? `the ${resource.id.kind}'s ${plural} fail the policy: ` : '';
  const conditions = [...(isUnlessExempt ? ['unless its namespace is exempt'] : []), ...(caveat ? [caveat.text] : [])];
  const cause = caveat?.cause && { at: { ...siteOf(caveat.cause), path: ['kind'] }, message: 'this may change it' };
  return {
    rule: ruleOfPolicy(policy),
    severity: conditions.length > 0 && severity === 'error' ? 'warning' : severity,
    reason: 'forbidden',
    message: `${subject}${oneLine(breach.message)}${conditions.length > 0 ? ` (${conditions.join('; ')})` : ''}`,
    help: [help, advice, isUnlessExempt && TO_SETTLE_EXEMPTION].filter(Boolean).join(' '),
    at: { resource, path: asWritten(resource, made?.sourceOf(breach.path) ?? breach.path) },
    related: [{ at: siteOf(breach.source), message: 'the policy' }, ...(cause ? [cause] : [])],
  };
}

export function doubtFinding(
  policy: string,
  objects: ReadonlySet<Resource>,
  first: Resource,
  { source, reason }: Doubt,
): Finding {
  const toSupply = isOfKyverno(source) ? '' : ' Params and Namespaces that it has can be supplied under policies.';
  return {
    rule: notChecked.id,
    about: ruleOfPolicy(policy),
    reason: 'notFound',
    message: `the policy ${policy} was not checked for ${count(objects.size, 'object')}: ${reason}`,
    help: `The cluster decides.${reason === NO_NAMESPACE ? ` ${TO_NAME_NAMESPACE}` : toSupply}`,
    at: { resource: first, path: ['kind'] },
    related: [{ at: siteOf(source), message: 'the policy' }],
  };
}

/** The server merges a Secret's `stringData` into `data`. */
function asWritten({ id, written }: Resource, path: Path): Path {
  if (path.length === 0) return ['kind'];
  const plain = ['stringData', ...path.slice(1)];
  const isPlain =
    id.kind === 'Secret' && path[0] === 'data' && (valueAt(written, plain) !== undefined || !written.data);
  return isPlain ? plain : path;
}

function isOfKyverno({ resource }: Field<unknown>): boolean {
  return groupOf(resource.id.apiVersion) === POLICIES_GROUP;
}

function oneLine(message: string): string {
  return cutShort(message.replace(/\s+/g, ' ').replace(/\.$/, ''), LONGEST_MESSAGE);
}

function siteOf({ resource, path }: Field<unknown>): FieldSite {
  return { resource, path };
}
